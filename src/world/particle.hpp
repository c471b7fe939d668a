#pragma once

#include "bodies/pose.hpp"
#include "grid/planes.hpp"
#include "id_set.hpp"

namespace scree {

inline constexpr std::size_t most_particles = std::size_t{1} << 17;
inline constexpr float fastest_particle = 16;  // cells a tick

// A particle is a cell that flies outside the grid, on a true arc, until it strikes something. In the grid,
// cells that are thrown together block each other. A particle of gas is a cinder instead: it gives off that
// gas as it flies and where it lands, until its ticks run out. Files store these bytes as they are.
struct Particle {
    static Particle of(const Cell& cell, Point at, Vec velocity) {
        return {Vec::of(at),
                velocity.no_longer_than(fastest_particle),
                cell.energy,
                cell.colour,
                {cell.bytes[MaterialPlane], cell.bytes[OfPlane]},
                cell.bytes[ShadePlane],
                cell.bytes[LifePlane],
                cell.bytes[BurnPlane],
                cell.part};
    }
    [[nodiscard]] Cell cell() const {
        return {{substance.id, shade, 0, 0, life, burn, substance.of}, energy, part, colour};
    }
    friend bool operator==(const Particle&, const Particle&) = default;

    Vec at;
    Vec velocity;  // cells a tick
    Energy energy = 0;
    Colour colour = 0;
    Substance substance;
    std::uint8_t shade = 0;
    std::uint8_t life = 0;
    std::uint8_t burn = 0;
    std::uint8_t part = 0;
    std::uint16_t ticks = 0;
};
static_assert(sizeof(Particle) == 32, "a particle has no padding");

}  // namespace scree
