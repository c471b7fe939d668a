#include "thermals.hpp"

#include <cmath>

#include "limits.hpp"
#include "material_table.hpp"

namespace scree {
namespace {

// A cell is taken as a cubic centimetre.
constexpr double energy_per_joule = 8192;
// Capacities are clamped, in joules a degree. Gases hold far more than real ones, or they would carry no heat
// at all.
constexpr double least_capacity = 0.25;
constexpr double most_capacity = 6;
constexpr double most_latent = 6e8;
// A chain of changes is no longer than this, even if the data loops.
constexpr int most_phases = 4;

double capacity_of(const Material& material) {
    return std::clamp(material.density * material.heat_capacity / 1e6, least_capacity, most_capacity) *
           energy_per_joule;
}

// Returns the share of a temperature difference that crosses a face in a tick; above a quarter, temperatures
// would oscillate. Real conductivities span too many decades to watch, so this takes their fourth root.
double diffusivity_of(const Material& material) {
    if (material.state == State::Empty) return 0.035;
    if (material.state == State::Gas) return material.conductivity > 0 ? 0.12 : 0;
    return 0.24 * std::sqrt(std::sqrt(std::min(material.conductivity / 400, 1.0)));
}

// Latent heat uses the colder phase's density, so that a change costs the same both ways.
Energy latent_of(const PhaseChange& change, const Material& colder) {
    return static_cast<Energy>(
        std::min(change.latent * colder.density / 1000 * energy_per_joule, most_latent));
}

Thermal thermal_of(const Material& material) {
    Thermal thermal;
    thermal.capacity = capacity_of(material);
    thermal.warmth_per_energy = static_cast<float>(1 / thermal.capacity);
    thermal.conductance = static_cast<float>(thermal.capacity * diffusivity_of(material));
    thermal.most_conductance = std::min(2 * thermal.conductance, static_cast<float>(thermal.capacity * 0.24));
    thermal.coolest = static_cast<float>(limits::temperature.least - room_temperature);
    thermal.warmest = static_cast<float>(limits::temperature.most - room_temperature);
    thermal.least = thermal.energy_at(thermal.coolest);
    thermal.most = thermal.energy_at(thermal.warmest);
    thermal.steady = material.steady;
    return thermal;
}

// A melt that gave up its heat as fast as a solid would set before it had run anywhere.
void insulate_as_melt(Thermal& thermal) {
    thermal.conductance /= 16;
    thermal.most_conductance = 2 * thermal.conductance;
}

void set_cooled(Thermal& thermal, const PhaseChange& change, std::optional<Substance> into,
                const Material& colder) {
    thermal.cooled = into;
    thermal.coolest = static_cast<float>(change.at - room_temperature);
    thermal.least = thermal.energy_at(thermal.coolest) - latent_of(change, colder) - 1;
}

}  // namespace

Energy Thermal::energy_at(double warmth) const {
    return static_cast<Energy>(std::llround(warmth * capacity));
}

Thermal Thermal::shifted(float degrees) const {
    Thermal moved = *this;
    if (degrees == 0) return moved;
    if (boils) {
        moved.warmest = std::max(warmest + degrees, coolest + 1);
        moved.most += energy_at(moved.warmest - warmest);
    }
    if (condenses) {
        moved.coolest =
            std::max(coolest + degrees, static_cast<float>(limits::temperature.least - room_temperature));
        moved.least += energy_at(moved.coolest - coolest);
    }
    return moved;
}

Thermals::Thermals(const MaterialTable& materials) : entries_(512) {
    for (std::size_t index = 0; index < materials.size(); ++index) {
        const auto id = static_cast<MaterialId>(index);
        const Material& material = materials[id];
        if (material.remembers) remembers_.insert(id);
        Thermal& thermal = entries_[id] = thermal_of(material);
        Thermal& melt = entries_[256 + index] = thermal;
        melt.steady = false;
        insulate_as_melt(melt);
        if (material.remembers) insulate_as_melt(thermal);
        const MaterialIndex& all = materials.index();
        if (material.cooled) {
            const ListedSubstance into = all.substance_of(material.cooled->into);
            set_cooled(thermal, *material.cooled, materials.find(into, thermal.lacking_cooled), all[into.id]);
            thermal.condenses = material.state == State::Gas && all[into.id].state == State::Liquid;
        }
        if (material.heated) {
            const ListedSubstance into = all.heated_form(materials.entry_of(id));
            thermal.heated = materials.find(into, thermal.lacking_heated);
            thermal.boils = material.state == State::Liquid && all[into.id].state == State::Gas;
            thermal.warmest = static_cast<float>(material.heated->at - room_temperature);
            thermal.most = thermal.energy_at(thermal.warmest) + latent_of(*material.heated, material) + 1;
            set_cooled(melt, *material.heated, Substance{id}, material);
        }
        if (thermal.boils || thermal.condenses) volatiles_.insert(id);
        if (thermal.coolest > 0 || thermal.warmest < 0 || material.remembers) unstable_.insert(id);
    }
    unstable_or_volatile_ = unstable_;
    unstable_or_volatile_.insert(volatiles_);
    // Air's conductance is capped, or a falling drop, which meets fresh air on every tick, would be cold
    // before it landed.
    entries_[empty_id].most_conductance = entries_[empty_id].conductance;
    // An empty cell's warmth is measured from the ambient temperature, which may be anything.
    entries_[empty_id].coolest = -entries_[empty_id].warmest - 300;
    entries_[empty_id].warmest += 300;
}

Energy Thermals::energy(Substance substance, double celsius, double ambient, float shift) const {
    const double warmth =
        std::clamp(celsius, limits::temperature.least, limits::temperature.most) - room_temperature;
    Thermal thermal = (*this)[substance].shifted(shift);
    if (substance.id == empty_id) return thermal.energy_at(warmth + room_temperature - ambient);
    std::int64_t carried = 0;
    for (int phase = 0; phase < most_phases; ++phase) {
        const bool heats = thermal.heated && warmth > thermal.warmest;
        if (!heats && !(thermal.cooled && warmth < thermal.coolest)) break;
        const Substance next = heats ? *thermal.heated : *thermal.cooled;
        const Thermal after = (*this)[next].shifted(shift);
        carried += (heats ? thermal.most : thermal.least) -
                   std::int64_t{after.energy_at(heats ? thermal.warmest : thermal.coolest)};
        thermal = after;
    }
    return static_cast<Energy>(
        std::clamp<std::int64_t>(carried + thermal.energy_at(warmth), -most_energy, most_energy));
}

double Thermals::temperature_in_any_phase(Substance substance, Energy energy, double ambient,
                                          float shift) const {
    const Substance first = substance;
    for (int phase = 0; phase < most_phases && change_phase(substance, energy, shift);) ++phase;
    return celsius_of(first, (*this)[substance].shifted(shift).warmth(energy), ambient);
}

bool Thermals::change_phase(Substance& substance, Energy& energy, float shift) const {
    if (shift == 0 && energy > (*this)[substance].least && energy < (*this)[substance].most) return false;
    const Thermal thermal = (*this)[substance].shifted(shift);
    const bool heats = thermal.heated && energy >= thermal.most;
    if (!heats && !(thermal.cooled && energy <= thermal.least)) return false;
    substance = heats ? *thermal.heated : *thermal.cooled;
    const std::int64_t spare = std::int64_t{energy} - (heats ? thermal.most : thermal.least);
    const std::int64_t after =
        (*this)[substance].energy_at(heats ? thermal.warmest : thermal.coolest) + spare;
    energy = static_cast<Energy>(std::clamp<std::int64_t>(after, -most_energy, most_energy));
    return true;
}

}  // namespace scree
