#pragma once

#include <array>

#include "marks.hpp"
#include "world.hpp"

namespace scree {

// Speeds are in sixteenths of a cell a tick.
inline constexpr int one_cell = 16;
inline constexpr int top_speed = 127;
inline constexpr int slow_speed = 18;   // the top speed of what flutters or oozes
inline constexpr int longest_move = 8;  // cells, along each axis
static_assert(longest_move + look_ahead + 1 <= reach);

constexpr int sign_of(int value) {
    return value < 0 ? -1 : 1;
}

// What gravity does during one tick.
struct Pull {
    int start = 0;  // the speed at which a fall begins
    int start_across = 0;
    int gain = 0;  // added to the speed of whatever is in flight
    int gain_across = 0;
    int top_speed_across = 0;
    int flutter = 0;        // a mask: the most that a lone grain gains besides
    int sink_chance = 0;    // out of 256, through a thin liquid
    int mingle_chance = 0;  // out of 256, of a step sideways under a liquid
};

// These are the cells that the motion rules work on: the world's own, or else a transposed copy of them.
struct MotionSurface {
    Grid& grid;
    Marks::View marks;  // They are clear at the start.
    Activity& activity;
    TileSet& with_extras;
    Frame frame;
    bool is_transposed = false;
};

// All that the motion rules see during one tick.
struct Field {
    // A powder or liquid that would run down even a flat floor.
    static constexpr std::uint16_t rolls = 0xffff;

    Field(const World& world, const MotionSurface& surface);

    // Cells have no position finer than the grid. A speed becomes whole cells by a rounding that changes each
    // tick and is the same everywhere, so that what moves together stays together.
    [[nodiscard]] int cells_at(int speed) const { return (speed + rounding) / one_cell; }

    // A random byte for each cell of a line, by its place: chance that a vector can load.
    [[nodiscard]] const std::uint8_t* luck_of(int line) const;

    // Chance goes by a cell's place in the world itself.
    [[nodiscard]] Point in_the_world(Point at) const { return is_transposed ? Point{at.y, at.x} : at; }

    // The swirl that carries gases: each part is -64 to 64.
    [[nodiscard]] Point eddy(Point at) const;

    Cells cells;
    Marks::View marks;
    const MaterialTable& materials;
    Activity& activity;
    TileSet& with_extras;
    bool is_transposed;
    Dice dice;
    Frame frame;
    Pull pull;
    int rounding;
    bool rightward;  // this tick's scan direction

    // In bytes from a cell.
    std::ptrdiff_t across;
    std::ptrdiff_t down;
    std::ptrdiff_t across_speed;
    std::ptrdiff_t down_speed;
    int sign;  // of a downward speed, as it is stored
    MaterialId first_heavy;
    MaterialId first_solid;
    bool any_liquid;
    bool any_slow;
    double ambient;

    // By side, then material: how far the line below must jut out for a cell to rest, in 1/256 of a cell.
    std::array<std::array<std::uint16_t, 256>, 2> ledges{};
    // By material: how far downhill a cell must be able to go to climb out of a flat surface, or 0.
    std::array<std::uint8_t, 256> climbs{};
    // By side: where the rounding of those lengths starts. It never changes, so a pile can sleep.
    std::array<int, 2> ledge_phase{};

private:
    std::array<unsigned, 4> eddy_phase_{};
};

}  // namespace scree
