#pragma once

#include "block_lanes.hpp"
#include "id_set.hpp"

// What the flow knows of each block is kept as a plane for each field, so that vectors can work it out.
namespace scree {

// Each mask has a bit for every cell of a block, row by row.
struct BlockCells {
    std::uint16_t passable = 0;  // These are fluids, and the grains and creatures that float in them.
    std::uint16_t air = 0;       // These are empty or gas.
    std::uint16_t still = 0;     // These are liquid with no speed of its own.
    std::uint16_t flying = 0;
    std::uint16_t gas = 0;

    [[nodiscard]] unsigned fluid() const { return air | still | flying; }
    [[nodiscard]] unsigned afloat() const { return passable & ~fluid(); }
};

// Counts a block's members.
struct BlockCounts {
    std::uint16_t air = 0;
    std::uint16_t still = 0;
    std::uint16_t flying = 0;
    std::uint16_t gas = 0;
    bool has_borrowed = false;  // Some members lie in the blocks around it.

    [[nodiscard]] int liquid() const { return still + flying; }
    [[nodiscard]] int room() const { return air + liquid(); }
};

// Describes the liquid in a block.
struct BlockLiquid {
    float density = 0;  // Water has 1.
    float drag = 0;     // Viscosity takes this share of the speed in a tick.
    MaterialId id = empty_id;
    bool is_mixed = false;
};

struct CellPlanes {
    explicit CellPlanes(int count) : passable(count), air(count), still(count), flying(count), gas(count) {}
    BlockCells operator[](int block) const {
        return {passable[block], air[block], still[block], flying[block], gas[block]};
    }

    BlockPlane passable, air, still, flying, gas;
};

struct CountPlanes {
    explicit CountPlanes(int count) : air(count), still(count), flying(count), gas(count), borrowed(count) {}
    BlockCounts operator[](int block) const {
        return {air[block], still[block], flying[block], gas[block], borrowed[block] != 0};
    }

    BlockPlane air, still, flying, gas, borrowed;
};

struct LiquidPlanes {
    static constexpr std::uint16_t mixed = 0x100;

    explicit LiquidPlanes(int count) : density(count), drag(count), kinds(count) {}
    BlockLiquid operator[](int block) const {
        return {density[block], drag[block], static_cast<MaterialId>(kinds[block]), kinds[block] >= mixed};
    }

    Zeroed<float> density, drag;
    BlockPlane kinds;  // Each is an id, and perhaps `mixed`.
};

}  // namespace scree
