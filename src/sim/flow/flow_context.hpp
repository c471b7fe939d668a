#pragma once

#include "band.hpp"
#include "lean_cells.hpp"
#include "threads/slices.hpp"

namespace scree {

// Holds all that the stages of the flow pass see during one tick.
struct FlowContext {
    FlowContext(World& whole, BlockMap& blocks, Band& moving, ThreadPool& workers)
        : world(whole),
          flow(whole.flow),
          materials(whole.materials()),
          cells(whole.grid.cells()),
          lean(whole),
          threads(workers),
          map(blocks),
          band(moving),
          dice(whole.dice(Purpose::Flow)),
          gravity(Vec{static_cast<float>(whole.settings().gravity.x),
                      static_cast<float>(whole.settings().gravity.y)} *
                  flow_gravity),
          speeds{flow.plane(FlowLeft), flow.plane(FlowTop)},
          pressure(flow.plane(FlowPressure)),
          credit(flow.plane(FlowCredit)) {}

    [[nodiscard]] Point corner_of(int block) const { return map.layout.place(block) * block_side; }
    [[nodiscard]] Rect cells_of(int block) const {
        return Rect::at(corner_of(block), {block_side, block_side});
    }
    // Returns the speed along one axis at a cell that lies `place` cells from the block's corner. It comes
    // from the block's own faces alone, so nothing is felt through a wall.
    [[nodiscard]] float speed_in(int block, std::size_t axis, int place) const {
        const float* const face = speeds[axis] + block;
        const float share = std::clamp((static_cast<float>(place) + 0.5F) / block_side, 0.F, 1.F);
        return face[0] + share * (face[map.layout.step(axis)] - face[0]);
    }
    [[nodiscard]] Vec velocity_in(int block, Point from_corner) const {
        return {speed_in(block, 0, from_corner.x), speed_in(block, 1, from_corner.y)};
    }
    [[nodiscard]] Vec velocity_in(int block) const {
        return Vec{speeds[0][block] + speeds[0][block + 1],
                   speeds[1][block] + speeds[1][block + map.layout.stride]} *
               0.5F;
    }
    // Returns the greatest speed on the block's faces along one axis.
    [[nodiscard]] float fastest_in(int block, std::size_t axis) const {
        return std::max(std::abs(speeds[axis][block]), std::abs(speeds[axis][block + map.layout.step(axis)]));
    }
    [[nodiscard]] Substance substance_at(Point cell) const { return lean.substance_at(cell); }
    // Shares the band's wet runs among the threads.
    [[nodiscard]] Slices<const BlockRun> wet_slices() const {
        return {threads, band.wet_runs, static_cast<std::size_t>(band.wet_blocks / Band::blocks_a_slice)};
    }

    World& world;
    Flow& flow;
    const MaterialTable& materials;
    const Cells cells;
    const LeanCells lean;
    ThreadPool& threads;
    BlockMap& map;
    Band& band;
    const Dice dice;
    const Vec gravity;
    const std::array<float*, 2> speeds;
    float* const pressure;
    float* const credit;
};

constexpr float part_along(Vec vector, std::size_t axis) {
    return axis == 0 ? vector.x : vector.y;
}

constexpr float within_flow_limit(float speed) {
    return std::min(std::max(speed, -fastest_flow), fastest_flow);
}

// Interpolates a plane bilinearly, at an offset of under four blocks along the two steps.
template <class ValueAt>
float sample_between(ValueAt value_at, Vec offset, int first_step, int second_step) {
    constexpr int bias = 4;  // This lets a cast round down.
    const Point whole{static_cast<int>(offset.x + bias), static_cast<int>(offset.y + bias)};
    const Vec part = offset + Vec{bias, bias} - Vec::of(whole);
    const int from = (whole.x - bias) * first_step + (whole.y - bias) * second_step;
    const auto between = [](float a, float b, float share) { return a + share * (b - a); };
    const auto along = [&](int first) {
        return between(value_at(first), value_at(first + first_step), part.x);
    };
    return between(along(from), along(from + second_step), part.y);
}

// Rounds a speed to whole cells. `dither` is from 0 to 1, and opposite speeds round alike.
inline int cells_moved(float speed, float dither) {
    return speed < 0 ? -static_cast<int>(dither - speed) : static_cast<int>(dither + speed);
}

// Returns a number from 0 to 1 from the low 16 bits.
constexpr float fraction_of(std::uint64_t roll) {
    return static_cast<float>(roll & 0xffffU) / 0x10000;
}

}  // namespace scree
