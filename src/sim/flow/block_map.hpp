#pragma once

#include <functional>

#include "cell_bits.hpp"
#include "world.hpp"

namespace scree {

inline constexpr std::array<std::size_t, 2> both_axes{0, 1};

// Each mask has a bit for every cell of a block, row by row.
struct BlockCells {
    std::uint16_t passable = 0;  // These are fluids, and the grains and creatures that float in them.
    std::uint16_t air = 0;       // These are empty or gas.
    std::uint16_t still = 0;     // These are liquid with no speed of its own.
    std::uint16_t flying = 0;
    std::uint16_t gas = 0;

    [[nodiscard]] unsigned fluid() const { return air | still | flying; }
    [[nodiscard]] unsigned afloat() const { return passable & ~fluid(); }
    friend bool operator==(const BlockCells&, const BlockCells&) = default;
};

// Counts a block's members.
struct BlockCounts {
    std::uint8_t air = 0;
    std::uint8_t still = 0;
    std::uint8_t flying = 0;
    std::uint8_t gas = 0;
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

// Sees the cells as the flow does. A block's members are its largest connected group of passable cells, and
// any cells of its neighbours that a wall has cut off on its side. So no wall is too thin. All of this
// follows from the cells alone.
class BlockMap {
public:
    explicit BlockMap(Size world);

    // Begins a tick, in which the cells of these tiles may have changed. The map then holds near liquid.
    void begin(const World& world, const TileSet& changed);
    // Makes it hold for the blocks of other cells too.
    void extend_to(const World& world, Rect area);
    // Returns the tiles that have flowing liquid.
    [[nodiscard]] const TileSet& wet_tiles() const { return wet_tiles_; }
    // Returns whether the world has any gas, grain or creature that a current could carry.
    [[nodiscard]] bool may_have_specks(const World& world) const {
        return world.present.meets(sets_.gas) || world.present.meets(sets_.afloat);
    }
    // Returns a number that tells the block's room and openings.
    [[nodiscard]] int outline_of(int block) const;

    // Returns whether the block holds bubbles, floating grains or more than one liquid.
    [[nodiscard]] bool is_speckled(int block) const {
        return liquids[block].is_mixed || (cells[block].gas | cells[block].afloat()) != 0;
    }
    // Returns whether a wall stands in the block and leaves all four of its sides open, as in a sponge.
    [[nodiscard]] bool has_island(int block) const {
        return cells[block].passable != 0xffff && std::ranges::all_of(both_axes, [&](std::size_t axis) {
                   return apertures[axis][block] > 0 && apertures[axis][block + layout.step(axis)] > 0;
               });
    }

    // Returns the block that the cell is a member of, or 0.
    [[nodiscard]] int owner_of(Point cell) const;
    // Calls visit(cell) for those of a block's members that are in the mask which `pick` takes from
    // BlockCells.
    template <class Pick, class Visit>
    void for_each_member(int block, Pick pick, Visit visit) const {
        const Point corner = layout.place(block) * block_side;
        for_each_bit(regions_[block] & std::invoke(pick, cells[block]), corner, visit);
        if (!counts[block].has_borrowed) return;
        for (std::size_t way = 0; way < ways.size(); ++way) {
            const int lender = block - offset_of(ways[way]);
            for_each_bit(lent_[lender][way] & std::invoke(pick, cells[lender]),
                         corner - ways[way] * block_side, visit);
        }
    }
    // Calls visit(neighbour, axis, face, sign) for each open side. The sign is that of the way out.
    template <class Visit>
    void for_each_side(int block, Visit visit) const {
        for (const std::size_t axis : both_axes) {
            const int step = layout.step(axis);
            if (apertures[axis][block] > 0) visit(block - step, axis, block, -1.F);
            if (apertures[axis][block + step] > 0) visit(block + step, axis, block + step, 1.F);
        }
    }

    // The flow reports here each member that it changes from one kind to another.
    using Kind = std::uint16_t BlockCells::*;
    void change(int block, Point cell, Kind from, Kind to);

    BlockLayout layout;
    CellBits passable;
    CellBits air;
    CellBits still;
    Zeroed<BlockCells> cells;
    Zeroed<BlockCounts> counts;
    Zeroed<BlockLiquid> liquids;
    // These give the share of the left and the top face along which members touch.
    std::array<Zeroed<float>, 2> apertures;

private:
    static constexpr std::array<Point, 4> ways{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

    template <class Visit>
    static void for_each_bit(unsigned bits, Point corner, Visit& visit) {
        for (; bits != 0; bits &= bits - 1) {
            const int bit = std::countr_zero(bits);
            visit(corner + Point{bit % block_side, bit / block_side});
        }
    }
    [[nodiscard]] int offset_of(Point way) const { return way.x + way.y * layout.stride; }

    void set_edges(const World& world);
    [[nodiscard]] Lanes outdoors_from(Point first) const;
    void survey(const World& world, Tile tile);
    void set_cells(int block, const BlockCells& found);
    void weigh(const World& world, int block, MaterialId only_liquid);
    void link_up();
    void join(int block);
    void count(int block);

    struct Sets {
        IdSet gas;
        IdSet fluid;
        IdSet afloat;  // Grains, thick liquids and creatures are passable while they are not at rest.
    };

    std::shared_ptr<const MaterialTable> materials_;
    Sets sets_;
    TileSet wet_tiles_;
    TileSet outdated_;
    Rect indoors_;  // Beyond it is the open air.
    Zeroed<std::uint16_t> regions_;
    Zeroed<std::array<std::uint16_t, 4>> lent_;  // The neighbour in each of `ways` has these cells.
    BlockSet unjoined_;
    BlockSet uncounted_;
};

}  // namespace scree
