#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace scree {

// A plane holds one byte for every cell. The values index `plane_list`.
enum Plane : std::uint8_t {
    MaterialPlane,
    ShadePlane,
    // Signed, in sixteenths of a cell a tick.
    VelocityXPlane,
    VelocityYPlane,
};

struct PlaneInfo {
    std::string_view name;  // in files
    std::uint8_t blank;     // in an empty cell, and where a file lacks the plane
    bool travels;           // moves with the cell
    bool holds_materials;   // its values are material ids, which files replace with names
};

// Moving, painting, hashing and snapshots all read this list, so none can forget a plane.
inline constexpr std::array plane_list{
    PlaneInfo{.name = "material", .blank = 0, .travels = true, .holds_materials = true},
    PlaneInfo{.name = "shade", .blank = 0, .travels = true, .holds_materials = false},
    PlaneInfo{.name = "velocity x", .blank = 0, .travels = true, .holds_materials = false},
    PlaneInfo{.name = "velocity y", .blank = 0, .travels = true, .holds_materials = false},
};
inline constexpr std::size_t plane_count = plane_list.size();

// Calls visit(plane) for each plane that travels, unrolled at compile time.
template <class Visit, std::size_t Index = 0>
[[gnu::always_inline]] constexpr void for_travelling_planes(const Visit& visit) {
    if constexpr (Index < plane_count) {
        if constexpr (plane_list[Index].travels) visit(Index);
        for_travelling_planes<Visit, Index + 1>(visit);
    }
}

// All that is known of one cell.
using Cell = std::array<std::uint8_t, plane_count>;

inline constexpr Cell blank_cell = [] {
    Cell cell{};
    for (std::size_t plane = 0; plane < plane_count; ++plane) cell[plane] = plane_list[plane].blank;
    return cell;
}();

}  // namespace scree
