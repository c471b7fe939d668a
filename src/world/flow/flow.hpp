#pragma once

#include <array>
#include <cstring>
#include <vector>

#include "block_set.hpp"
#include "bodies/pose.hpp"
#include "id_set.hpp"

namespace scree {

// These are in cells and ticks. The flow falls as fast as grains do.
inline constexpr float flow_gravity = 0.25F;
inline constexpr float fastest_flow = 8;
// A unit of the air pass's pressure presses this hard on a pool.
inline constexpr float pressure_of_air = 0.3F;

// Each flow plane holds a number for every block.
enum FlowPlane : std::uint8_t {
    // The grid is staggered: these speeds cross the block's left and top faces, in cells a tick.
    FlowLeft,
    FlowTop,
    FlowPressure,  // A pressure of 1 is that under 16 cells of water.
    FlowCredit,    // The block is owed this many cells of liquid, since cells come only whole.
    // This is the block's share of its pocket's air, in cells at normal pressure. Unless the block is
    // Gauged, it counts only what there is beyond the open cells' own.
    FlowGas,
    FlowFoam,   // The liquid is white with bubbles, from 0 to 1. It changes only the look.
    FlowSwell,  // Heat has added this much to the pressure of the air in the block's vessel.
};
inline constexpr std::size_t flow_plane_count = FlowSwell + 1;
// A plane's values lie within these bounds, either side of zero.
inline constexpr std::array<float, flow_plane_count> flow_bounds{fastest_flow, fastest_flow, 1e4F, 5, 1e4F, 1,
                                                                 1e3F};

// Holds the rest of a block's state.
struct FlowMarks {
    enum Flag : std::uint8_t {
        Awake = 1,    // The block is in a moving pool, or near one.
        Carried = 2,  // Its liquid at rest moves with the flow.
        Gauged = 4,   // FlowGas holds all of its air.
        Trapped = 8,  // Its pool sleeps, and trapped air or suction holds the liquid here off its level.
        Urged = 16,   // The leveller asks for its pool to be woken.
        Refused = 32  // The flow has left its pool to the leveller.
    };

    [[nodiscard]] bool has(unsigned any_of) const { return (flags & any_of) != 0; }
    void set(Flag flag, bool on = true) {
        flags = static_cast<std::uint8_t>(on ? flags | flag : flags & ~flag);
    }
    // Loops over many blocks take the marks as one word, with the flags in its lowest byte.
    [[nodiscard]] std::uint32_t word() const {
        std::uint32_t bits = 0;
        std::memcpy(&bits, this, sizeof(bits));
        return bits;
    }
    friend bool operator==(const FlowMarks&, const FlowMarks&) = default;

    std::uint8_t flags = 0;
    std::uint8_t calm = 0;  // The pool has been calm for so many ticks.
    // A Trapped block remembers its shape, and wakes its pool when that changes. An Awake one remembers how
    // far its pool has lately run down, in thousandths of what counts as progress.
    std::int16_t memory = 0;
};

// A body moves by whole cells, so its pool must hold what it covers for a moment, or lend what it bares.
struct StoredLiquid {
    Point at;  // This cell is in the pool.
    Substance liquid;
    int cells = 0;  // A loan is negative.
};
inline constexpr std::size_t most_stores = 4096;
void add_to_store(std::vector<StoredLiquid>& store, const StoredLiquid& more);

// Holds the state of a world's liquids in bulk. docs/developers/flow.md gives the method.
class Flow {
public:
    explicit Flow(Size world);

    [[nodiscard]] float* plane(std::size_t which) { return &planes_[offset_of(which)]; }
    [[nodiscard]] const float* plane(std::size_t which) const { return &planes_[offset_of(which)]; }
    [[nodiscard]] int block_at(Point cell) const { return layout.index(block_of(cell)); }
    [[nodiscard]] const FlowMarks& marks_at(Point cell) const { return marks[block_at(cell)]; }
    [[nodiscard]] bool carries(Point cell) const { return marks_at(cell).has(FlowMarks::Carried); }
    // Returns cells a tick, interpolated between the faces of the cell's block.
    [[nodiscard]] Vec velocity_at(Point cell) const;

    void mark(int block, FlowMarks::Flag flag) {
        marks[block].set(flag);
        used.insert(block);
    }
    // Keeps of each block's marks the bits that `kept` has, and adds those of `added`.
    void rewrite_marks(BlockRun run, FlowMarks kept, FlowMarks added);
    // Moves the flow through the cell's block toward `velocity` by `share` of the way, and wakes its pool.
    // Threads may do so at once in Awake blocks of different tiles.
    void steer(Point cell, Vec velocity, float share);
    // Clears all that a block holds of its liquid and its pocket.
    void forget(int block);
    // Wakes the pools that trapped air or suction holds.
    void unsettle();
    // Clears all but the store.
    void stop();

    BlockLayout layout;
    Zeroed<FlowMarks> marks;
    BlockSet used;  // This has every block with any state, and perhaps some more.
    std::vector<StoredLiquid> store;

private:
    [[nodiscard]] std::ptrdiff_t offset_of(std::size_t which) const {
        return static_cast<std::ptrdiff_t>(which) * layout.count;
    }

    Zeroed<float> planes_;
};

}  // namespace scree
