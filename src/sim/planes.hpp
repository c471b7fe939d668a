#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "scree/material.hpp"

namespace scree {

// The values index `plane_list`. Every plane travels with its cell, and is 0 in an empty one at rest.
enum Plane : std::uint8_t {
    MaterialPlane,
    ShadePlane,
    // Signed, in sixteenths of a cell a tick.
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

// Heat beyond what the cell holds at room temperature; in an empty cell, at the ambient one.
using Energy = std::int32_t;

struct PlaneInfo {
    std::string_view name;  // in files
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
// A world that only moves uses the first few.
inline constexpr std::size_t motion_planes = LifePlane;
inline constexpr std::size_t byte_planes = HeatPlane;

// The bytes that a cell has in the planes before each, and lastly in all.
inline constexpr auto bytes_before = [] {
    std::array<int, plane_count + 1> sums{};
    for (std::size_t plane = 0; plane < plane_count; ++plane)
        sums[plane + 1] = sums[plane] + plane_list[plane].bytes;
    return sums;
}();

// All that is known of one cell.
struct Cell {
    std::array<std::uint8_t, byte_planes> bytes{};
    Energy energy = 0;
    std::uint8_t part = 0;
    Colour colour = 0;

    // The last plane in which it is not blank.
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
