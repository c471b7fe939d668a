#pragma once

#include <array>

#include "grid/marks.hpp"
#include "grid/speed.hpp"

namespace scree {

inline constexpr int longest_move = 8;  // cells, along each axis
static_assert(longest_move + look_ahead + 1 <= reach);

// Holds what gravity does during one tick. Speeds are in sixteenths of a cell a tick.
struct Pull {
    int start = 0;  // the speed at which a fall begins
    int start_across = 0;
    int gain = 0;  // added to the speed of whatever is in flight
    int gain_across = 0;
    int top_speed_across = 0;
    int flutter = 0;        // a bit mask for a lone grain's random extra speed
    int sink_chance = 0;    // out of 256, through a thin liquid
    int mingle_chance = 0;  // out of 256, of a step sideways under a liquid
};

// Names the cells that the motion rules work on: the world's own, or else a transposed copy of them.
struct MotionSurface {
    Grid& grid;
    Marks::View marks;  // clear at the start
    Activity& activity;
    TileSet& with_extras;
    Frame frame;
    bool is_transposed = false;
};

// Holds all that the motion rules see during one tick.
struct MotionContext {
    // This value in `ledges` marks a powder or liquid that would run down even a flat floor.
    static constexpr std::uint16_t rolls = 0xffff;

    MotionContext(const World& world, const MotionSurface& surface, const CellSet* pooled);

    // Cells have no position finer than the grid. A speed becomes whole cells by a rounding that changes each
    // tick and is the same everywhere, so that what moves together stays together.
    [[nodiscard]] int cells_at(int speed) const { return (speed + rounding) / one_cell; }

    // Returns a random byte for each cell of a line, by place, laid out so that a vector can load them.
    [[nodiscard]] const std::uint8_t* luck_of(int line) const;

    // Undoes any transposition, since chance goes by a cell's place in the real world.
    [[nodiscard]] Point in_the_world(Point at) const { return is_transposed ? Point{at.y, at.x} : at; }

    // Returns the swirl that carries gases. Each component is -64 to 64.
    [[nodiscard]] Point eddy(Point at) const;

    // Returns whether the flow has charge of the cell, which then moves only if another displaces it.
    [[nodiscard]] bool is_carried(Point at) const {
        return carried != nullptr && carried->contains({frame.place_of(at), frame.line_of(at)});
    }
    // Returns the speed, across and along gravity, of a cell that the flow carries down fast, or else 0.
    [[nodiscard]] Point fall_of_flow(Point at) const;

    Cells cells;
    Marks::View marks;
    const CellSet* carried;
    const MaterialTable& materials;
    Activity& activity;
    TileSet& with_extras;
    bool is_transposed;
    Dice dice;
    Frame frame;
    Pull pull;
    int rounding;
    bool rightward;  // this tick's scan direction

    // These are offsets in bytes from a cell.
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

    // Says, by side and then material, how far the line below must jut out for a cell to rest, in 1/256 of a
    // cell.
    std::array<std::array<std::uint16_t, 256>, 2> ledges{};
    // Says, by material, how far downhill a cell must be able to go to climb out of a flat surface, or 0.
    std::array<std::uint8_t, 256> climbs{};
    // Says, by side, where the rounding of `ledges` starts. It never changes, so a pile can sleep.
    std::array<int, 2> ledge_phase{};

private:
    const World& world_;
    std::array<unsigned, 4> eddy_phase_{};
};

}  // namespace scree
