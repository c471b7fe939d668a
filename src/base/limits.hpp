#pragma once

#include <cstddef>
#include <cstdint>

#include "scree/geometry.hpp"

// A world cannot go past these; docs/command-line.md lists the same figures.
namespace scree::limits {

inline constexpr int world_side = 8192;
inline constexpr std::int64_t world_cells = std::int64_t{1} << 25;
inline constexpr std::size_t name_length = 64;  // code points
inline constexpr std::int64_t cells_drawn_per_tick = std::int64_t{1} << 28;
// Seeds, ticks and counters stop at the largest whole number that every JSON reader keeps exactly.
inline constexpr std::uint64_t counter = (std::uint64_t{1} << 53) - 1;
inline constexpr double gravity = 4;
inline constexpr int neck_seconds = 86'400;
inline constexpr int threads = 256;
inline constexpr int coordinate = 1'000'000;
inline constexpr int radius = 4096;
inline constexpr std::size_t materials = 255;  // in a world at once
inline constexpr std::size_t catalogue = 2047;
inline constexpr std::size_t own_materials = 255;
inline constexpr std::size_t actors = 4000;
inline constexpr std::size_t signs = 1000;
inline constexpr std::size_t sign_length = 500;  // code points
inline constexpr std::int64_t cells_pasted_per_file = std::int64_t{1} << 26;
// A `define` command rebuilds the world, so it counts as this many pasted cells.
inline constexpr std::int64_t cells_of_a_definition = std::int64_t{1} << 21;
inline constexpr int carry = 256;  // cells, along each axis
inline constexpr std::size_t bodies = 1000;
inline constexpr std::size_t body_cells = 65'536;
inline constexpr int body_side = 1024;  // cells
inline constexpr std::size_t cells_in_bodies = 262'144;
inline constexpr std::size_t joints = 1000;
inline constexpr std::size_t masses = 4096;
inline constexpr std::int64_t machine_work = 100'000;  // cells a tick, in a world of the usual size
inline constexpr std::size_t script_bytes = std::size_t{256} << 10;
// A script's work is counted in Lua's instructions.
inline constexpr std::int64_t script_work = 10'000'000;  // each tick
inline constexpr std::int64_t script_work_to_start = 200'000'000;
inline constexpr std::size_t script_memory = std::size_t{64} << 20;  // bytes
inline constexpr std::size_t script_string = std::size_t{64} << 10;  // bytes
inline constexpr std::size_t script_state = std::size_t{1} << 20;    // bytes, as JSON
inline constexpr std::size_t widgets = 256;
inline constexpr int flask = 400;  // cells
inline constexpr int bombs = 999;

struct Range {
    double least;
    double most;

    [[nodiscard]] constexpr bool holds(double value) const { return value >= least && value <= most; }
};
inline constexpr Range density{0.001, 100'000};  // kg/m^3
inline constexpr Range repose{10, 80};           // degrees
inline constexpr Range viscosity{0, 0.99};
inline constexpr Range temperature{-273, 10'000};  // degrees Celsius
inline constexpr Range warming{-10'273, 10'273};
inline constexpr Range conductivity{0, 5000};      // W/(m K)
inline constexpr Range heat_capacity{10, 20'000};  // J/(kg K)
inline constexpr Range latent{0, 20'000};          // kJ/kg
inline constexpr Range chance{0, 1};
inline constexpr Range speed{-8, 8};       // cells a tick
inline constexpr Range throwing{-16, 16};  // cells a tick; only a body goes faster than `speed`
inline constexpr Range attraction{0, 4};
inline constexpr Range mass{-1e8, 1e8};     // cells of stone
inline constexpr Range stiffness{0.1, 15};  // swings a second
inline constexpr Range gearing{-20, 20};
inline constexpr Range spin{-4, 4};      // turns a second
inline constexpr Range rope{1, 12'000};  // cells
inline constexpr Range pressure{-1000, 1000};
inline constexpr Range blast{0, 1000};
inline constexpr Range swelling{-1, 64};  // cells
inline constexpr Range scatter{0, 1000};  // cells
inline constexpr Range bounce{0, 0.95};
inline constexpr Range jolt{0, 8};           // cells a tick
inline constexpr Range strength{1, 10'000};  // At the maximum, a solid can be neither broken nor pushed.
inline constexpr Range ticks{0, 1'000'000};
inline constexpr Range growth_height{1, 63};  // cells
inline constexpr Range spread_radius{0, 6};   // cells
inline constexpr std::size_t reactions = 32;  // per material
inline constexpr std::size_t rules = 32;
inline constexpr std::size_t tags = 32;

// Returns the size, or throws Error if no world can have it.
Size checked_world_size(Size size);
// These throw an Error that gives the range, for a value outside it.
void check_spin(double turns_a_second);
void check_temperature(double degrees);

}  // namespace scree::limits
