#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "energy.hpp"
#include "id_set.hpp"
#include "limits.hpp"
#include "material_index.hpp"

namespace scree {

class MaterialTable;

inline constexpr double room_temperature = 20;  // degrees Celsius
// The cap on energy leaves room to add a tick's flow without overflow.
inline constexpr Energy most_energy = 1'300'000'000;

// Says how one substance holds and passes heat. Warmth is degrees above room temperature.
struct Thermal {
    // Warmth stands still at either end of this range while latent heat goes in or out.
    float coolest = 0;
    float warmest = 0;
    float warmth_per_energy = 0;
    // Conductance is energy a tick for each degree of difference. The first applies between two cells of this
    // substance, and the second caps the flow to any other.
    float conductance = 0;
    float most_conductance = 0;
    // At these energies the substance changes phase, or stops if it has no other phase.
    Energy least = 0;
    Energy most = 0;
    bool steady = false;
    bool boils = false;
    bool condenses = false;

    double capacity = 0;  // energy a degree
    std::optional<Substance> cooled;
    std::optional<Substance> heated;
    // The table lacks these phases, so the substance stops short of them for now.
    Entry lacking_cooled = 0;
    Entry lacking_heated = 0;

    [[nodiscard]] float warmth(Energy energy) const {
        return std::min(std::max(static_cast<float>(energy) * warmth_per_energy, coolest), warmest);
    }
    // Returns a copy whose boiling point is moved by `degrees`.
    [[nodiscard]] Thermal shifted(float degrees) const;
    // Returns the energy at that warmth, without latent heat.
    [[nodiscard]] Energy energy_at(double warmth) const;
};

// Returns the degrees by which a pressure, in whole units, moves a boiling point. The first two units do
// nothing, since the steam of an open kettle makes that much.
constexpr float boiling_shift(int pressure) {
    return static_cast<float>(std::clamp(pressure > 0 ? std::max(pressure - 2, 0) : 4 * pressure, -90, 250));
}

// Holds the thermal properties of a material table.
class Thermals {
public:
    Thermals() = default;
    explicit Thermals(const MaterialTable& materials);

    [[nodiscard]] const Thermal& operator[](Substance substance) const {
        return entries_[substance.of != empty_id && remembers_.contains(substance.id) ? 256U + substance.of
                                                                                      : substance.id];
    }

    // Returns the energy for a temperature; `shift` moves boiling points by that many degrees. Past a change
    // of phase, the energy is enough for the cell to have that temperature once it has changed.
    [[nodiscard]] Energy energy(Substance substance, double celsius, double ambient, float shift = 0) const;
    [[nodiscard]] double temperature(Substance substance, Energy energy, double ambient,
                                     float shift = 0) const {
        const Thermal& thermal = (*this)[substance];
        if (shift != 0 || energy <= thermal.least || energy >= thermal.most)
            return temperature_in_any_phase(substance, energy, ambient, shift);
        return celsius_of(substance, thermal.warmth(energy), ambient);
    }
    // Makes the change of phase that the energy calls for, if any, keeping what is left over.
    bool change_phase(Substance& substance, Energy& energy, float shift = 0) const;
    [[nodiscard]] const IdSet& melts() const { return remembers_; }
    // Returns the liquids that boil and the gases that condense.
    [[nodiscard]] const IdSet& volatiles() const { return volatiles_; }
    // Returns the materials that are not simply at room temperature when they hold no energy.
    [[nodiscard]] const IdSet& unstable_in_a_room() const { return unstable_; }
    // Returns the materials that are unstable in a room or volatile.
    [[nodiscard]] const IdSet& unstable_under_pressure() const { return unstable_or_volatile_; }

private:
    static double celsius_of(Substance substance, float warmth, double ambient) {
        return std::clamp((substance.id == empty_id ? ambient : room_temperature) + warmth,
                          limits::temperature.least, limits::temperature.most);
    }
    [[nodiscard]] double temperature_in_any_phase(Substance substance, Energy energy, double ambient,
                                                  float shift) const;

    // The first 256 entries are by material. The rest are melts, indexed by what they are of.
    std::vector<Thermal> entries_;
    IdSet remembers_;
    IdSet unstable_;
    IdSet volatiles_;
    IdSet unstable_or_volatile_;
};

}  // namespace scree
