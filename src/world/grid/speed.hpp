#pragma once

#include "world.hpp"

// These helpers are for passes that change a loose cell's speed. Speeds are along the grid's own axes.
namespace scree {

// Speeds are in sixteenths of a cell a tick.
inline constexpr int one_cell = 16;
inline constexpr int top_speed = 127;
inline constexpr int slow_speed = 18;  // What flutters or oozes goes no faster.

constexpr int sign_of(int value) {
    return value < 0 ? -1 : 1;
}

inline Point speed_of(const Cells& cells, Point at) {
    return {static_cast<std::int8_t>(*cells.in(VelocityXPlane, cells.at(at))),
            static_cast<std::int8_t>(*cells.in(VelocityYPlane, cells.at(at)))};
}

// Returns cells a tick, whether the cell has a speed of its own or moves with a flow.
inline Vec velocity_of_cell(const World& world, Point at) {
    const auto part = [&](Plane plane) {
        return static_cast<float>(static_cast<std::int8_t>(world.grid.row(plane, at.y)[at.x]));
    };
    const Vec own = Vec{part(VelocityXPlane), part(VelocityYPlane)} * (1.F / one_cell);
    const bool flows =
        own == Vec{} && world.materials().flowing().contains(world.material_at(at)) && world.flow.carries(at);
    return flows ? world.flow.velocity_at(at) : own;
}

// Divides by 256 with stochastic rounding, so that small pushes add up.
constexpr int dithered(std::int64_t parts, std::uint64_t roll) {
    const auto size = static_cast<int>(std::min<std::int64_t>(
        ((parts < 0 ? -parts : parts) + static_cast<int>(roll & 255U)) / 256, 2 * top_speed));
    return parts < 0 ? -size : size;
}

inline void push_cell(World& world, Point at, Point gain) {
    if (gain == Point{}) return;
    const Cells cells = world.grid.cells();
    const Frame& frame = world.frame();
    const Point before = speed_of(cells, at);
    Point speed = before + gain;
    // A speed of zero along gravity would mean that the cell had landed.
    if (!world.has_field() && frame.line_of(speed) == 0 && frame.line_of(before) != 0)
        speed = speed + frame.down;
    const int most = std::max({std::abs(speed.x), std::abs(speed.y), top_speed});
    *cells.in(VelocityXPlane, cells.at(at)) = static_cast<std::uint8_t>(speed.x * top_speed / most);
    *cells.in(VelocityYPlane, cells.at(at)) = static_cast<std::uint8_t>(speed.y * top_speed / most);
    world.activity.wake_motion(Rect::of(at));
}

inline std::uint8_t stored_speed(double cells_a_tick) {
    return static_cast<std::uint8_t>(
        std::lround(std::clamp<double>(cells_a_tick * one_cell, -top_speed, top_speed)));
}

}  // namespace scree
