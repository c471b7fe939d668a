#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "energy.hpp"
#include "scree/material.hpp"

namespace scree {

// The values index `plane_list`. Every plane travels with its cell, and is 0 in an empty one at rest.
enum Plane : std::uint8_t {
    MaterialPlane,
    ShadePlane,
    // Velocities are signed, in sixteenths of a cell a tick.
    VelocityXPlane,
    VelocityYPlane,
    LifePlane,  // age, thirst, heading or rate, as the material's behaviour has it
    BurnPlane,  // 0, or how far it has burnt
    OfPlane,
    HeatPlane,    // an Energy
    ChargePlane,  // see wiring.hpp
    LeasePlane,   // see supply.hpp
    PartPlane,    // see parts.hpp
    ColourPlane,  // 0, or a decoration's Colour
};

struct PlaneInfo {
    std::string_view name;  // as files spell it
    int bytes = 1;
    bool holds_materials = false;  // its values are material ids, which files replace with names
};

// Hashes, snapshots and keyframes all read this list, so none can forget a plane. Its type is spelt out,
// since GCC 12 would read a deduced array from memory on every use.
inline constexpr std::array<PlaneInfo, 12> plane_list{
    PlaneInfo{.name = "material", .holds_materials = true},
    PlaneInfo{.name = "shade"},
    PlaneInfo{.name = "velocity x"},
    PlaneInfo{.name = "velocity y"},
    PlaneInfo{.name = "life"},
    PlaneInfo{.name = "burn"},
    PlaneInfo{.name = "of", .holds_materials = true},
    PlaneInfo{.name = "heat", .bytes = sizeof(Energy)},
    PlaneInfo{.name = "charge"},
    PlaneInfo{.name = "lease"},
    PlaneInfo{.name = "part"},
    PlaneInfo{.name = "colour", .bytes = sizeof(Colour)},
};
inline constexpr std::size_t plane_count = plane_list.size();
// A world that has only motion uses just the first few planes.
inline constexpr std::size_t motion_planes = LifePlane;
inline constexpr std::size_t byte_planes = HeatPlane;

// Each entry sums a cell's bytes in the planes before that one. The last entry is the total.
inline constexpr auto bytes_before = [] {
    std::array<int, plane_count + 1> sums{};
    for (std::size_t plane = 0; plane < plane_count; ++plane)
        sums[plane + 1] = sums[plane] + plane_list[plane].bytes;
    return sums;
}();

// Holds the values of one cell, outside the grid.
struct Cell {
    std::array<std::uint8_t, byte_planes> bytes{};
    Energy energy = 0;
    std::uint8_t part = 0;
    Colour colour = 0;

    // Returns the last plane that the cell needs to be in use.
    [[nodiscard]] constexpr Plane last_plane() const {
        if (colour != 0) return ColourPlane;
        if (part != 0) return PartPlane;
        return energy != 0 || (bytes[LifePlane] | bytes[BurnPlane] | bytes[OfPlane]) != 0 ? HeatPlane
                                                                                          : VelocityYPlane;
    }
};
static_assert(ColourPlane + 1 == plane_count, "Cell and Cells name each plane from heat on");

inline constexpr Cell blank_cell;

}  // namespace scree
