#pragma once

#include <functional>

#include "block_planes.hpp"
#include "cell_bits.hpp"
#include "grid/scans.hpp"
#include "world.hpp"

namespace scree {

inline constexpr std::array<std::size_t, 2> both_axes{0, 1};

// Sees the cells as the flow does. A block's members are its largest connected group of passable cells, and
// any cells of its neighbours that a wall has cut off on its side. So no wall is too thin. All of this
// follows from the cells alone.
class BlockMap {
public:
    explicit BlockMap(Size world);

    // Begins a tick, in which the cells of these tiles may have changed. The map then holds near liquid.
    void begin(const World& world, const TileSet& changed, ThreadPool& pool);
    // Makes it hold for the blocks of other cells too.
    void extend_to(const World& world, Rect area);
    // Returns whether there is nothing but air in the tile, and in all those between it and the sky.
    [[nodiscard]] bool is_under_the_sky(const World& world, Tile tile);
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

    // Returns whether `blocks_at_once` blocks, and all that touch them, are full of one liquid at rest.
    [[nodiscard]] bool is_deep(int first) const {
        const std::uint16_t kind = liquids.kinds[first] & 0xffU;
        BlockLanes odd{};
        for (const int step : {0, -1, 1, -layout.stride, layout.stride})
            odd |= ~lanes_from(cells.still, first + step) | (lanes_from(liquids.kinds, first + step) ^ kind);
        return !any_lane(odd);
    }
    // Calls deep(run) for the deep stretches of a run, and other(block) for the rest, in order.
    template <class Deep, class Other>
    void split_by_depth(BlockRun run, Deep deep, Other other) const {
        for (int block = run.first; block < run.last;) {
            const int first = block;
            while (block + blocks_at_once <= run.last && is_deep(block)) block += blocks_at_once;
            if (block > first) deep(BlockRun{first, block});
            for (const int end = std::min(block + blocks_at_once / 2, run.last); block < end; ++block)
                other(block);
        }
    }
    // Returns the block that the cell is a member of, or 0.
    [[nodiscard]] int owner_of(Point cell) const {
        const int block = layout.index(block_of(cell));
        const unsigned bit = Room::bit_of(cell);
        if ((regions_[block] & bit) != 0) return block;
        for (std::size_t way = 0; way < ways.size(); ++way) {
            if ((lent_[way][block] & bit) != 0) return block + offset_of(ways[way]);
        }
        return 0;
    }
    // Returns the members that lie within the block itself.
    [[nodiscard]] unsigned region_of(int block) const { return regions_[block]; }
    // Calls visit(cell) for those of a block's members that are in the mask which `pick` takes from
    // BlockCells.
    template <class Pick, class Visit>
    void for_each_member(int block, Pick pick, Visit visit) const {
        const Point corner = layout.place(block) * block_side;
        for_each_bit(regions_[block] & std::invoke(pick, cells[block]), corner, visit);
        if (!counts[block].has_borrowed) return;
        for (std::size_t way = 0; way < ways.size(); ++way) {
            const int lender = block - offset_of(ways[way]);
            for_each_bit(lent_[way][lender] & std::invoke(pick, cells[lender]),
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
    CellPlanes cells;
    CountPlanes counts;
    LiquidPlanes liquids;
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
    void bring_up_to_date(const World& world, std::span<const Tile> tiles);

    // block_survey.cpp
    struct TileMasks {
        TileCells passable, air, still, flying, gas;
    };
    TileMasks read_tile(const World& world, Tile tile);
    void survey(const World& world, Tile tile);
    void weigh(const World& world, Tile tile, TileCells liquid);
    void join(Tile tile);
    void count(Tile tile);

    struct Sets {
        IdSet gas;
        IdSet fluid;
        IdSet afloat;  // Grains, thick liquids and creatures are passable while they are not at rest.
    };

    std::shared_ptr<const MaterialTable> materials_;
    Sets sets_;
    TileSet wet_tiles_;
    TileSet airy_;  // These hold nothing but air.
    TileSet outdated_;
    Rect indoors_;      // Beyond it is the open air.
    TileSet unlinked_;  // Their apertures and counts may be out of date.
    BlockPlane regions_;
    std::array<BlockPlane, 4> lent_;  // The neighbour in each of `ways` has these cells.
    ThreadPool* pool_ = nullptr;
};

}  // namespace scree
