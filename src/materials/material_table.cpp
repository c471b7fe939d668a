#include "material_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "limits.hpp"
#include "scree/error.hpp"
#include "text.hpp"
#include "trigonometry.hpp"

namespace scree {
namespace {

// Compost and mud bear a house, but ash, straw, snow and lava do not.
constexpr double least_bedding_viscosity = 0.6;
constexpr double least_bedding_density = 600;  // kg/m^3

Physics physics_of(const Material& material, MaterialId lighter_below) {
    Physics physics{.state = material.state, .lighter_below = lighter_below};
    if (material.state == State::Liquid || material.state == State::Gas) {
        const double ease = 1 - material.viscosity;
        physics.fluidity = static_cast<std::uint16_t>(std::max(1L, std::lround(256 * ease * ease)));
    }
    if (material.state == State::Powder) {
        physics.steepest =
            static_cast<std::int16_t>(std::lround(1024 * tangent(material.repose * std::numbers::pi / 180)));
    } else if (material.state == State::Gas) {
        const double lift = 320 * (density_of_air - material.density) / (density_of_air + material.density);
        physics.buoyancy = static_cast<std::int16_t>(std::clamp(lift, -64.0, 64.0));
    }
    physics.windage = static_cast<std::uint8_t>(std::clamp(16000 / material.density, 1.0, 96.0));
    physics.bounce = static_cast<std::uint8_t>(256 * material.bounce);
    physics.density = static_cast<float>(material.density);
    physics.slow = material.flutters || physics.fluidity < thin_fluidity / 2;
    return physics;
}

}  // namespace

MaterialTable::MaterialTable(std::shared_ptr<const MaterialIndex> index, EntrySet members,
                             const EntrySet& provided_for)
    : index_(std::move(index)), members_(members.set(0)), ids_(index_->size()) {
    const auto is_solid_member = [&](Entry entry) {
        return members_[entry] && (*index_)[entry].state == State::Solid;
    };
    if (std::ranges::none_of(index_->by_weight(), is_solid_member)) members_.set(index_->edge());
    std::ranges::copy_if(index_->by_weight(), std::back_inserter(entries_),
                         [&](Entry entry) { return members_[entry]; });
    if (size() > limits::materials + 1)
        throw Error(fmt::format("too many materials: a world holds {} at once", limits::materials));
    by_id_.fill(&(*index_)[0]);
    for (std::size_t id = 0; id < size(); ++id) {
        ids_[entries_[id]] = static_cast<MaterialId>(id);
        by_id_[id] = &(*index_)[entries_[id]];
    }
    provided_for_ = ids_for(provided_for);

    for (std::size_t number = 0; number < size(); ++number) {
        const Material& material = *by_id_[number];
        const auto id = static_cast<MaterialId>(number);
        const bool ties = number > 0 && weight_of(*by_id_[number - 1]) == weight_of(material);
        physics_[id] = physics_of(material, ties ? physics_[number - 1].lighter_below : id);
        const bool tied_above = number + 1 < size() && weight_of(*by_id_[number + 1]) == weight_of(material);
        if (material.state == State::Liquid) {
            liquids_.insert(id);
            if (material.viscosity <= thickest_flowing && !material.flutters) flowing_.insert(id);
            if (!tied_above && physics_[id].fluidity >= thin_fluidity) thin_liquids_.insert(id);
        }
        if (material.state <= State::Gas) open_.insert(id);
        if (material.state == State::Gas) first_heavy_ = static_cast<MaterialId>(id + 1);
        if (material.state != State::Solid) first_solid_ = static_cast<MaterialId>(id + 1);
        if (physics_[id].slow) slow_.insert(id);
        if (physics_[id].bounce != 0) bouncy_.insert(id);
        if (material.state == State::Solid && material.strength >= limits::strength.most)
            unbreakable_.insert(id);
        if ((material.state == State::Powder && material.density >= least_bedding_density) ||
            (material.state == State::Liquid && material.viscosity >= least_bedding_viscosity))
            bedding_.insert(id);
    }
    edge_ = members_[index_->edge()] ? id_for(index_->edge()) : first_solid_;
    thermals_ = Thermals(*this);
    chemistry_ = Chemistry(*this);
    wiring_ = Wiring(*this);
    rules_ = RuleBook(*this);
    for (std::size_t number = first_solid_; number < size(); ++number) {
        const auto id = static_cast<MaterialId>(number);
        if (!chemistry_.tags().creature.contains(id)) rigid_.insert(id);
    }
}

double MaterialTable::weakest_among(const IdSet& ids) const {
    double weakest = limits::strength.most;
    for (std::size_t id = first_solid_; id < size(); ++id) {
        if (ids.contains(static_cast<MaterialId>(id))) weakest = std::min(weakest, by_id_[id]->strength);
    }
    return weakest;
}

IdSet MaterialTable::ids_for(const EntrySet& entries) const {
    IdSet ids;
    for (const Entry entry : entries_) {
        if (entries[entry]) ids.insert(ids_[entry]);
    }
    return ids;
}

std::optional<Substance> MaterialTable::find(ListedSubstance substance, Entry& lacking) const {
    if (members_[substance.id] && members_[substance.of])
        return Substance{ids_[substance.id], ids_[substance.of]};
    lacking = members_[substance.id] ? substance.of : substance.id;
    return std::nullopt;
}

std::optional<MaterialId> MaterialTable::find(std::string_view name) const {
    const std::optional<Entry> entry = index_->find(name);
    return entry && members_[*entry] ? std::optional(ids_[*entry]) : std::nullopt;
}

MaterialId MaterialTable::id_of(std::string_view name) const {
    const Entry entry = index_->id_of(name);
    if (!members_[entry]) throw Error(fmt::format("the world has no {}", in_quotes(name)));
    return ids_[entry];
}

Substance MaterialTable::substance_of(std::string_view name) const {
    const ListedSubstance listed = index_->substance_of(name);
    return {id_of((*index_)[listed.id].name), id_of((*index_)[listed.of].name)};
}

}  // namespace scree
