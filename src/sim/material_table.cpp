#include "material_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "limits.hpp"
#include "scree/error.hpp"
#include "text.hpp"

namespace scree {
namespace {

std::pair<State, double> weight_of(const Material& material) {
    return {material.state == State::Powder ? State::Liquid : material.state, material.density};
}

Material nothing() {
    Material empty;
    empty.name = "empty";
    empty.state = State::Empty;
    empty.colours = {0xff000000};
    return empty;
}

}  // namespace

MaterialTable::MaterialTable(Catalogue catalogue) : catalogue_(std::move(catalogue)), by_id_(catalogue_) {
    if (catalogue_.size() > limits::materials) {
        throw Error(fmt::format("too many materials: a world holds {} at most", limits::materials));
    }
    for (const Material& material : catalogue_) {
        if (material.state == State::Empty || material.colours.empty() || !std::isfinite(material.density)) {
            throw Error(fmt::format("{} needs a state, a density and a colour", in_quotes(material.name)));
        }
    }
    by_id_.push_back(nothing());
    std::ranges::stable_sort(by_id_, {}, weight_of);
    if (by_id_.back().state != State::Solid) throw Error("a world needs a solid material for its edges");

    for (std::size_t index = 0; index < by_id_.size(); ++index) {
        const Material& material = by_id_[index];
        const auto id = static_cast<MaterialId>(index);
        if (!ids_.emplace(folded(material.name), id).second) {
            throw Error(fmt::format("two materials are called {}", in_quotes(material.name)));
        }
        const bool ties = index > 0 && weight_of(by_id_[index - 1]) == weight_of(material);
        physics_[id] = {.state = material.state,
                        .lighter_below = ties ? physics_[index - 1].lighter_below : id};
        if (material.state == State::Gas) first_heavy_ = static_cast<MaterialId>(id + 1);
        if (material.state != State::Solid) first_solid_ = static_cast<MaterialId>(id + 1);
    }
}

MaterialId MaterialTable::id_of(std::string_view name) const {
    if (const auto found = ids_.find(folded(name)); found != ids_.end()) return found->second;
    std::vector<std::string_view> known;
    for (const Material& material : by_id_) known.emplace_back(material.name);
    throw Error(fmt::format("unknown material {}; did you mean {}?", in_quotes(name),
                            in_quotes(nearest(name, known))));
}

}  // namespace scree
