// The air is solved by explicit steps on a staggered grid: pressures lie in blocks, and flows on their faces.
// The compiler vectorises these plain loops for each instruction set that Highway builds.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "air/solver.cpp"
#include <hwy/foreach_target.h>  // must precede highway.h
//
#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include "solver.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

// The scheme is stable while 8 / stiffness + 16 / smoothing + 8 * fastest_carry / 256 is below 4.
constexpr int stiffness = 4;       // sound goes half a block a step
constexpr int smoothing = 32;      // damps ripples a block or two long, which would travel at the wrong speed
constexpr int fastest_carry = 40;  // in 1/256 of a block a step
constexpr int drag = 256;
// Flow above `gale` meets extra drag, so a shock wave dies far sooner than a wind does.
constexpr int gale = 4 * flow_of_unit_wind;
constexpr int shock_drag = 16;
// Friction is subtracted from every flow, so that the air comes to an exact rest.
constexpr int friction = 8;
// A blast's pressure fades slowly, or it would suck its own crater full again. The decay is exponential, with
// a linear tail.
constexpr int fading_steps = 384;
constexpr int least_fading = air_unit / 64;

using BlockRow = std::array<std::int32_t, tile_blocks.width>;

// Returns the next flow through a face, by upwind advection from the faces before, after and beside it.
HWY_INLINE int next_flow(int flow, int before, int after, int left, int right, int across, int push) {
    const auto carried = [&](int by, int from_behind, int from_ahead) HWY_ATTR {
        const int speed = std::min(std::abs(by) / 128, fastest_carry);
        return speed * ((by > 0 ? from_behind : from_ahead) - flow);
    };
    int next = flow + push + (carried(flow, before, after) + carried(across, left, right)) / 256;
    const int whole = std::abs(next);
    const int loss = whole / drag + std::max(whole - gale, 0) / shock_drag + friction;
    const int size = std::min(std::max(whole - loss, 0), most_flow);
    return next < 0 ? -size : size;
}

}  // namespace

void accelerate_air(Air& air, Tile tile) {
    const std::ptrdiff_t row = air.stride();
    for (Point first = block_of(tile.cells().first()); first.y < (tile.row + 1) * tile_blocks.height;
         ++first.y) {
        const std::int32_t* const p = air.at(AirPressure, first);
        const std::int32_t* const u = air.at(AirRight, first);
        const std::int32_t* const v = air.at(AirDown, first);
        for (const std::int32_t* const plane : {p, u, v}) hwy::Prefetch(plane + 2 * tile_blocks.width);
        BlockRow faces;
        std::copy_n(&air.faces[air.index(first)], faces.size(), faces.begin());
        BlockRow right;
        BlockRow down;
        for (std::size_t x = 0; x < right.size(); ++x) {
            const auto i = static_cast<std::ptrdiff_t>(x);
            const auto outflow = [&](std::ptrdiff_t at)
                                     HWY_ATTR { return u[at] - u[at - 1] + v[at] - v[at - row]; };
            const auto push = [&](std::ptrdiff_t to) HWY_ATTR {
                return (p[i] - p[to]) / stiffness + (outflow(to) - outflow(i)) / smoothing;
            };
            right[x] = next_flow(u[i], u[i - 1], u[i + 1], u[i - row], u[i + row],
                                 (v[i] + v[i + 1] + v[i - row] + v[i + 1 - row]) / 4, push(i + 1)) &
                       -(faces[x] & Air::joins_right);
            down[x] = next_flow(v[i], v[i - row], v[i + row], v[i - 1], v[i + 1],
                                (u[i] + u[i + row] + u[i - 1] + u[i - 1 + row]) / 4, push(i + row)) &
                      -((faces[x] & Air::joins_down) / Air::joins_down);
        }
        std::ranges::copy(right, air.at(Air::next_right, first));
        std::ranges::copy(down, air.at(Air::next_down, first));
    }
}

air_solver::Outcome move_tile_air(Air& air, Tile tile, bool open_edges) {
    const std::ptrdiff_t row = air.stride();
    const int vents = open_edges ? Air::meets_edge : 0;
    int changes = 0;
    int unit_changes = 0;
    int still_fading = 0;
    int most_pressure = 0;
    int strongest = 0;
    for (Point first = block_of(tile.cells().first()); first.y < (tile.row + 1) * tile_blocks.height;
         ++first.y) {
        const std::int32_t* const u = air.at(Air::next_right, first);
        const std::int32_t* const v = air.at(Air::next_down, first);
        const std::int32_t* const old_u = air.at(AirRight, first);
        const std::int32_t* const old_v = air.at(AirDown, first);
        const std::int32_t* const p = air.at(AirPressure, first);
        const std::int32_t* const owed = air.at(AirFading, first);
        for (const std::int32_t* const plane : {u, v, old_u, old_v, p, owed})
            hwy::Prefetch(plane + 2 * tile_blocks.width);
        BlockRow faces;
        std::copy_n(&air.faces[air.index(first)], faces.size(), faces.begin());
        BlockRow pressure;
        BlockRow fading;
        for (std::size_t x = 0; x < pressure.size(); ++x) {
            const auto i = static_cast<std::ptrdiff_t>(x);
            const int faded =
                owed[i] / fading_steps +
                std::min(std::max(owed[i] - owed[i] / fading_steps, -least_fading), least_fading);
            int next = p[i] - (u[i] - u[i - 1] + v[i] - v[i - row]) - faded;
            // Halving the pressure at an open edge lets a wave leave with almost no echo.
            next = (faces[x] & vents) != 0 ? next / 2 : next;
            pressure[x] = std::min(std::max(next, -most_air), most_air);
            fading[x] = owed[i] - faded;
            changes |= (pressure[x] ^ p[i]) | (u[i] ^ old_u[i]) | (v[i] ^ old_v[i]) | faded;
            unit_changes |= pressure[x] / air_unit ^ p[i] / air_unit;
            still_fading |= fading[x];
            most_pressure = std::max(most_pressure, std::abs(pressure[x]));
            strongest = std::max(strongest, std::max(std::max(std::abs(u[i]), std::abs(u[i - 1])),
                                                     std::max(std::abs(v[i]), std::abs(v[i - row]))));
        }
        std::ranges::copy(pressure, air.at(AirPressure, first));
        std::ranges::copy(fading, air.at(AirFading, first));
        std::copy_n(u, pressure.size(), air.at(AirRight, first));
        std::copy_n(v, pressure.size(), air.at(AirDown, first));
    }
    return {changes != 0, unit_changes != 0, (changes | still_fading | strongest) != 0, most_pressure,
            strongest};
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(accelerate_air);
HWY_EXPORT(move_tile_air);

void air_solver::accelerate(Air& air, Tile tile) {
    HWY_DYNAMIC_DISPATCH(accelerate_air)(air, tile);
}

air_solver::Outcome air_solver::move_air(Air& air, Tile tile, bool open_edges) {
    return HWY_DYNAMIC_DISPATCH(move_tile_air)(air, tile, open_edges);
}

}  // namespace scree
#endif
