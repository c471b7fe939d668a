#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace scree {

// The values index `plane_list`. Every plane travels with its cell, and is 0 in an empty one at rest.
enum Plane : std::uint8_t {
    MaterialPlane,
    ShadePlane,
    // Signed, in sixteenths of a cell a tick.
    VelocityXPlane,
    VelocityYPlane,
    LifePlane,  // age, thirst or heading, as the material's behaviour has it
    BurnPlane,  // 0, or how far it has burnt
    OfPlane,
    HeatPlane,  // an Energy
};

// Heat beyond what the cell holds at room temperature; in an empty cell, at the ambient one.
using Energy = std::int32_t;

struct PlaneInfo {
    std::string_view name;  // in files
    int bytes = 1;
    bool holds_materials = false;  // its values are material ids, which files replace with names
};

// Painting, hashing and snapshots all read this list, so none can forget a plane.
inline constexpr std::array plane_list{
    PlaneInfo{.name = "material", .holds_materials = true},
    PlaneInfo{.name = "shade"},
    PlaneInfo{.name = "velocity x"},
    PlaneInfo{.name = "velocity y"},
    PlaneInfo{.name = "life"},
    PlaneInfo{.name = "burn"},
    PlaneInfo{.name = "of", .holds_materials = true},
    PlaneInfo{.name = "heat", .bytes = sizeof(Energy)},
};
inline constexpr std::size_t plane_count = plane_list.size();
// A world that only moves uses the first few.
inline constexpr std::size_t motion_planes = LifePlane;
inline constexpr std::size_t byte_planes = HeatPlane;
static_assert(byte_planes + 1 == plane_count);

// All that is known of one cell.
struct Cell {
    std::array<std::uint8_t, byte_planes> bytes{};
    Energy energy = 0;

    [[nodiscard]] constexpr bool needs_all_planes() const {
        return energy != 0 || (bytes[LifePlane] | bytes[BurnPlane] | bytes[OfPlane]) != 0;
    }
};

inline constexpr Cell blank_cell;

}  // namespace scree
