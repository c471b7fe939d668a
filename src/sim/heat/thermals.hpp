#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "id_set.hpp"
#include "planes.hpp"

namespace scree {

class MaterialTable;

inline constexpr double room_temperature = 20;  // degrees Celsius
// Leaves room to add a tick's flow.
inline constexpr Energy most_energy = 1'300'000'000;

// How one substance holds and passes heat. Warmth is degrees above room temperature.
struct Thermal {
    // Warmth stands still at either end of this range while latent heat goes in or out.
    float coolest = 0;
    float warmest = 0;
    float warmth_per_energy = 0;
    // Energy a tick for each degree of difference: between two cells of it, and at most with any other.
    float conductance = 0;
    float most_conductance = 0;
    // It changes phase on reaching these, or else goes no further.
    Energy least = 0;
    Energy most = 0;
    bool steady = false;

    double capacity = 0;  // energy a degree
    std::optional<Substance> cooled;
    std::optional<Substance> heated;

    [[nodiscard]] float warmth(Energy energy) const {
        return std::min(std::max(static_cast<float>(energy) * warmth_per_energy, coolest), warmest);
    }
    // Without latent heat.
    [[nodiscard]] Energy energy_at(double warmth) const;
};

// The thermal side of a material table.
class Thermals {
public:
    Thermals() = default;
    explicit Thermals(const MaterialTable& materials);

    [[nodiscard]] const Thermal& operator[](Substance substance) const {
        return entries_[substance.of != empty_id && remembers_.contains(substance.id) ? 256U + substance.of
                                                                                      : substance.id];
    }

    // For a temperature past a change of phase, enough to be that hot or cold once it has changed.
    [[nodiscard]] Energy energy(Substance substance, double celsius, double ambient) const;
    [[nodiscard]] double temperature(Substance substance, Energy energy, double ambient) const;
    // Makes the change of phase that the energy calls for, if any, keeping what is left over.
    bool change_phase(Substance& substance, Energy& energy) const;
    // The materials that are not simply at room temperature when they hold no energy.
    [[nodiscard]] const IdSet& unstable_in_a_room() const { return unstable_; }

private:
    std::vector<Thermal> entries_;  // by material, then for melts by what they are of
    IdSet remembers_;
    IdSet unstable_;
};

}  // namespace scree
