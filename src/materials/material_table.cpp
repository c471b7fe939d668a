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

std::pair<State, double> weight_of(const Material& material) {
    return {material.state == State::Powder ? State::Liquid : material.state, material.density};
}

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
    physics.density = static_cast<float>(material.density);
    physics.slow = material.flutters || physics.fluidity < thin_fluidity / 2;
    return physics;
}

bool is_sound(const Material& material) {
    using namespace limits;
    const auto sound_change = [](const std::optional<PhaseChange>& change) {
        return !change || (temperature.holds(change->at) && latent.holds(change->latent));
    };
    const auto sound_reaction = [](const Reaction& reaction) {
        return chance.holds(reaction.chance) && warming.holds(reaction.heat) && blast.holds(reaction.blast);
    };
    const Burning burns = material.burns.value_or(Burning{});
    const Growth grows = material.grows.value_or(Growth{});
    return material.state != State::Empty && !material.colours.empty() && density.holds(material.density) &&
           repose.holds(material.repose) && viscosity.holds(material.viscosity) &&
           temperature.holds(material.temperature.value_or(0)) && conductivity.holds(material.conductivity) &&
           heat_capacity.holds(material.heat_capacity) && sound_change(material.heated) &&
           sound_change(material.cooled) && ticks.holds(material.lifetime) &&
           std::ranges::all_of(material.reactions, sound_reaction) && ticks.holds(burns.ticks) &&
           temperature.holds(burns.temperature) && spread_radius.holds(burns.burst) &&
           blast.holds(burns.blast) && jolt.holds(burns.jolt) && strength.holds(material.strength) &&
           growth_height.holds(grows.height) && spread_radius.holds(grows.crown_radius) &&
           std::ranges::all_of(std::array{material.residue, material.pace, burns.spread, burns.flames,
                                          burns.residue, grows.branching},
                               [](double value) { return chance.holds(value); });
}

// Players may have filled every id before the latecomer came, so it makes way where there is no room.
Catalogue fitted(Catalogue materials) {
    if (materials.size() > limits::materials)
        std::erase_if(materials, [](const Material& material) { return material.name == latecomer; });
    return materials;
}

Material nothing() {
    Material empty;
    empty.name = "empty";
    empty.state = State::Empty;
    empty.colours = {0xff000000};
    return empty;
}

}  // namespace

MaterialTable::MaterialTable(Catalogue catalogue)
    : catalogue_(fitted(std::move(catalogue))), by_id_(catalogue_) {
    if (catalogue_.size() > limits::materials) {
        throw Error(fmt::format("too many materials: a world holds {} at most", limits::materials));
    }
    for (const Material& material : catalogue_) {
        if (!is_sound(material)) {
            throw Error(
                fmt::format("{} needs a state, a colour, and numbers in range", in_quotes(material.name)));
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
        physics_[id] = physics_of(material, ties ? physics_[index - 1].lighter_below : id);
        const bool tied_above =
            index + 1 < by_id_.size() && weight_of(by_id_[index + 1]) == weight_of(material);
        if (material.state == State::Liquid) {
            liquids_.insert(id);
            if (material.viscosity <= thickest_flowing && !material.flutters) flowing_.insert(id);
            if (!tied_above && physics_[id].fluidity >= thin_fluidity) thin_liquids_.insert(id);
        }
        if (material.state <= State::Gas) open_.insert(id);
        if (material.state == State::Gas) first_heavy_ = static_cast<MaterialId>(id + 1);
        if (material.state != State::Solid) first_solid_ = static_cast<MaterialId>(id + 1);
        if (physics_[id].slow) slow_.insert(id);
        if (material.state == State::Solid && material.strength >= limits::strength.most)
            unbreakable_.insert(id);
        if ((material.state == State::Powder && material.density >= least_bedding_density) ||
            (material.state == State::Liquid && material.viscosity >= least_bedding_viscosity))
            bedding_.insert(id);
    }
    thermals_ = Thermals(*this);
    chemistry_ = Chemistry(*this);
    wiring_ = Wiring(*this);
    rules_ = RuleBook(*this);
    for (std::size_t index = first_solid_; index < by_id_.size(); ++index) {
        const auto id = static_cast<MaterialId>(index);
        if (!chemistry_.tags().creature.contains(id)) rigid_.insert(id);
    }
}

Catalogue with_definitions(Catalogue materials, const Catalogue& more) {
    for (const Material& material : more) {
        const auto clash = std::ranges::find(materials, material.name, &Material::name);
        (clash == materials.end() ? materials.emplace_back() : *clash) = material;
    }
    return materials;
}

double MaterialTable::weakest_among(const IdSet& ids) const {
    double weakest = limits::strength.most;
    for (std::size_t id = first_solid_; id < by_id_.size(); ++id) {
        if (ids.contains(static_cast<MaterialId>(id))) weakest = std::min(weakest, by_id_[id].strength);
    }
    return weakest;
}

bool MaterialTable::has(std::string_view name) const {
    return ids_.contains(folded(name));
}

Substance MaterialTable::substance_of(std::string_view name) const {
    constexpr std::string_view molten = "molten ";
    const std::string plain = folded(name);
    if (!has(plain) && plain.starts_with(molten)) {
        const MaterialId solid = id_of(plain.substr(molten.size()));
        const std::optional<PhaseChange>& melting = by_id_[solid].heated;
        if (melting && by_id_[id_of(melting->into)].remembers) return {id_of(melting->into), solid};
    }
    const MaterialId id = id_of(name);
    return {id, by_id_[id].of.empty() ? empty_id : id_of(by_id_[id].of)};
}

MaterialId MaterialTable::id_of(std::string_view name) const {
    if (const auto found = ids_.find(folded(name)); found != ids_.end()) return found->second;
    if (folded(name) == latecomer && has(stand_in_for_latecomer)) return id_of(stand_in_for_latecomer);
    std::vector<std::string_view> known;
    for (const Material& material : by_id_) known.emplace_back(material.name);
    throw Error(fmt::format("unknown material {}; did you mean {}?", in_quotes(name),
                            in_quotes(nearest(name, known))));
}

}  // namespace scree
