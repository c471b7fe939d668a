// Works out the map's blocks from the cells, a tile at a time. Threads may take different tiles.
#include "block_map.hpp"
#include "densities.hpp"

namespace scree {
namespace {

constexpr BlockLanes lane_numbers{0, 1, 2, 3, 4, 5, 6, 7};
constexpr std::size_t groups_a_row = tile_blocks.width / blocks_at_once;

// Holds a mask for each block of a tile, row by row.
using TileLanes = std::array<BlockLanes, groups_a_row * tile_blocks.height>;

TileLanes by_blocks(const TileCells& found) {
    using Words = std::uint64_t __attribute__((vector_size(sizeof(BlockLanes))));
    using Bytes = std::uint8_t __attribute__((vector_size(sizeof(BlockLanes))));
    constexpr Lanes nibbles = 0x0f0f'0f0f'0f0f'0f0f;
    TileLanes lanes;
    for (std::size_t row = 0; row < tile_blocks.height; ++row) {
        const Lanes* const rows = &found.rows[row * block_side];
        const Words upper{rows[0], rows[2]};
        const Words lower{rows[1], rows[3]};
        // Each byte now has half a block: the top halves in the first word, and the bottom ones in the
        // second.
        const auto even = std::bit_cast<Bytes>((upper & nibbles) | (lower & nibbles) << 4);
        const auto odd = std::bit_cast<Bytes>((upper >> 4 & nibbles) | (lower & ~nibbles));
        const Bytes tops =
            __builtin_shufflevector(even, odd, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
        const Bytes bottoms =
            __builtin_shufflevector(even, odd, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
        lanes[row * groups_a_row] = std::bit_cast<BlockLanes>(
            __builtin_shufflevector(tops, bottoms, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
        lanes[row * groups_a_row + 1] = std::bit_cast<BlockLanes>(__builtin_shufflevector(
            tops, bottoms, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31));
    }
    return lanes;
}

// Calls visit(first block, its place, index in TileLanes) for the tile's groups of blocks within the world.
template <class Visit>
void for_each_group(const BlockLayout& layout, Tile tile, Visit visit) {
    const Rect blocks = blocks_of(tile.cells()).clipped(layout.blocks);
    for (Point place = blocks.first(); place.y < blocks.bottom; ++place.y) {
        auto index = static_cast<std::size_t>(place.y - blocks.top) * groups_a_row;
        for (place.x = blocks.left; place.x < blocks.right; place.x += blocks_at_once)
            visit(layout.index(place), place, index++);
    }
}

// The processor cannot follow so many rows, so those of a tile further on are asked for by hand.
template <class... Planes>
void prefetch_ahead(const BlockLayout& layout, Tile tile, const Planes&... planes) {
    int block = layout.index(block_of(tile.cells().first())) + 2 * tile_blocks.width;
    for (int row = 0; row < tile_blocks.height; ++row, block += layout.stride)
        (__builtin_prefetch(&planes[block]), ...);
}

BlockLanes regions_of(BlockLanes passable, BlockLanes fluid) {
    // A smaller group cannot be a block's own. It would have a pressure too noisy to let its pool sleep.
    constexpr std::uint16_t fewest_members = 4;
    const BlockLanes is_whole = where(passable == whole_block);
    BlockLanes best = is_whole & where(count_bits(fluid) >= fewest_members);
    BlockLanes most = BlockLanes{} + (fewest_members - 1);
    for (BlockLanes rest = passable & ~is_whole; any_lane(rest);) {
        const BlockLanes group = flooded(rest & -rest, rest);
        const BlockLanes size = count_bits(group & fluid);
        best = size > most ? group : best;
        most = size > most ? size : most;
        rest &= ~group;
        rest &= where(count_bits(rest & fluid) > most);
    }
    return best;
}

float drag_of(const Material& material) {
    return static_cast<float>(1.2 * material.viscosity * material.viscosity * material.viscosity);
}

std::array<float, blocks_at_once> as_floats(BlockLanes lanes) {
    const auto numbers = std::bit_cast<std::array<std::uint16_t, blocks_at_once>>(lanes);
    std::array<float, blocks_at_once> floats;
    std::ranges::copy(numbers, floats.begin());
    return floats;
}

}  // namespace

BlockMap::TileMasks BlockMap::read_tile(const World& world, Tile tile) {
    const TileCells liquid = cells_among(world, tile, world.materials().flowing());
    TileMasks found{
        .passable = cells_among(world, tile, sets_.afloat),
        .air = cells_among(world, tile, world.materials().open()),
        .still = liquid,
        .flying = {},
        .gas = world.present.meets(sets_.gas) ? cells_among(world, tile, sets_.gas) : TileCells{}};
    const bool has_grains = !found.passable.empty();
    TileCells moving;
    if (has_grains || !liquid.empty()) {
        moving = cells_with_bits(world, tile, VelocityXPlane, 255);
        std::ranges::transform(moving.rows, cells_with_bits(world, tile, VelocityYPlane, 255).rows,
                               moving.rows.begin(), std::bit_or{});
    }
    // A grain is a wall once it rests on something.
    const RowsAround fluid = has_grains ? rows_around(world, tile, sets_.fluid) : RowsAround{};
    const Point down = world.frame().down;
    for (std::size_t row = 0; row < tile_height; ++row) {
        const Point start = liquid.corner + Point{0, static_cast<int>(row)};
        const Lanes below = down.x > 0   ? fluid[row + 1] >> 1U
                            : down.x < 0 ? fluid[row + 1] << 1U
                                         : fluid[down.y > 0 ? row + 2 : row];
        const Lanes outdoors = outdoors_from(start);
        Lanes& open = found.passable.rows[row];
        open = (open & (moving.rows[row] | below)) | found.air.rows[row] | liquid.rows[row] | outdoors;
        found.still.rows[row] &= ~moving.rows[row];
        found.flying.rows[row] = liquid.rows[row] & moving.rows[row];
        passable.put(start, open);
        air.put(start, found.air.rows[row] | outdoors);
        still.put(start, found.still.rows[row]);
    }
    return found;
}

void BlockMap::survey(const World& world, Tile tile) {
    prefetch_ahead(layout, tile, cells.passable, cells.air, cells.still, cells.flying, cells.gas, regions_,
                   liquids.kinds, liquids.density, liquids.drag);
    TileMasks found = read_tile(world, tile);
    std::ranges::count(found.air.rows, ~Lanes{0}) == tile_height ? airy_.insert(tile) : airy_.erase(tile);
    const std::array masks{by_blocks(found.passable), by_blocks(found.air), by_blocks(found.still),
                           by_blocks(found.flying), by_blocks(found.gas)};
    for_each_group(layout, tile, [&](int first, Point place, std::size_t index) {
        const BlockLanes inside =
            where(lane_numbers < static_cast<std::uint16_t>(layout.blocks.right - place.x));
        const auto fluid = [&] {
            return lanes_from(cells.air, first) | lanes_from(cells.still, first) |
                   lanes_from(cells.flying, first);
        };
        const BlockLanes open = masks.front()[index] & inside;
        const BlockLanes open_before = lanes_from(cells.passable, first);
        const BlockLanes fluid_before = fluid();
        BlockLanes changed{};
        for (auto mask = masks.begin(); BlockPlane* const plane : {&cells.passable, &cells.air, &cells.still,
                                                                   &cells.flying, &cells.gas}) {
            const BlockLanes now = (*mask++)[index] & inside;
            changed |= now ^ lanes_from(*plane, first);
            put_lanes(*plane, first, now);
        }
        if (!any_lane(changed)) return;
        unlinked_.insert(tile);
        const BlockLanes reshaped = (open ^ open_before) | (fluid() ^ fluid_before);
        if (any_lane(reshaped))
            put_lanes(regions_, first, regions_of(open, fluid()) | (lanes_from(regions_, first) & ~inside));
        // A block's shape bears on what its neighbours lend, and so on the counts of theirs.
        const BlockLanes reaching = reshaped | (changed & open & ~lanes_from(regions_, first));
        if (!any_lane(reaching)) return;
        const Rect blocks{place.x - ((reaching[0] | reaching[1]) != 0 ? 1 : 0), place.y - 2,
                          place.x + blocks_at_once + ((reaching[6] | reaching[7]) != 0 ? 1 : 0), place.y + 3};
        unlinked_.insert(Rect::between(blocks.first() * block_side, blocks.last() * block_side));
    });
    std::ranges::transform(found.still.rows, found.flying.rows, found.still.rows.begin(), std::bit_or{});
    weigh(world, tile, found.still);
}

// A tile holds few liquids, so each is counted in all its blocks at once.
void BlockMap::weigh(const World& world, Tile tile, TileCells liquid) {
    const auto members_from = [&](int first) {
        return lanes_from(regions_, first) &
               (lanes_from(cells.still, first) | lanes_from(cells.flying, first));
    };
    TileLanes kinds{};
    TileLanes last_cells{};
    std::array<std::array<float, blocks_at_once>, kinds.size()> densities{};
    std::array<std::array<float, blocks_at_once>, kinds.size()> drags{};
    for (std::size_t row = 0; row < tile_height; ++row) {
        while (liquid.rows[row] != 0) {
            const MaterialId id = world.material_at(
                liquid.corner + Point{std::countr_zero(liquid.rows[row]), static_cast<int>(row)});
            IdSet only;
            only.insert(id);
            const TileCells alike = cells_among(world, tile, only);
            std::ranges::transform(liquid.rows, alike.rows, liquid.rows.begin(), std::bit_xor{});
            const TileLanes masks = by_blocks(alike);
            const float density = world.materials().physics(id).density / density_of_water;
            const float drag = drag_of(world.materials()[id]);
            for_each_group(layout, tile, [&](int first, Point /*place*/, std::size_t index) {
                const BlockLanes members = members_from(first);
                const BlockLanes own = masks[index] & members;
                // A block goes by the liquid of its last cell.
                kinds[index] = own > last_cells[index] ? (where(own != members) & LiquidPlanes::mixed) | id
                                                       : kinds[index];
                last_cells[index] |= own;
                const auto sizes = as_floats(count_bits(own));
                for (std::size_t lane = 0; lane < blocks_at_once; ++lane) {
                    densities[index][lane] += sizes[lane] * density;
                    drags[index][lane] += sizes[lane] * drag;
                }
            });
        }
    }
    for_each_group(layout, tile, [&](int first, Point /*place*/, std::size_t index) {
        const auto sizes = as_floats(count_bits(last_cells[index]));
        for (std::size_t lane = 0; lane < blocks_at_once; ++lane) {
            const float size = std::max(sizes[lane], 1.F);
            // Any lighter, and the pressure would throw a liquid about faster than the solver can follow.
            const float density = std::min(std::max(densities[index][lane] / size, 0.2F), 25.F);
            densities[index][lane] = sizes[lane] == 0 ? 1 : density;
            drags[index][lane] /= size;
        }
        std::ranges::copy(densities[index], &liquids.density[first]);
        std::ranges::copy(drags[index], &liquids.drag[first]);
        put_lanes(liquids.kinds, first, kinds[index]);
    });
}

// A tile at an edge also joins the ring of blocks beyond it.
void BlockMap::join(Tile tile) {
    prefetch_ahead(layout, tile, cells.passable, regions_, apertures[0], apertures[1], lent_[0], lent_[1],
                   lent_[2], lent_[3]);
    Rect blocks = blocks_of(tile.cells());
    if (blocks.left == 0) blocks.left -= blocks_at_once;
    if (blocks.top == 0) --blocks.top;
    if (blocks.right >= layout.blocks.right) blocks.right = layout.blocks.right + 1;
    if (blocks.bottom >= layout.blocks.bottom) blocks.bottom = layout.blocks.bottom + 1;
    for (Point place = blocks.first(); place.y < blocks.bottom; ++place.y) {
        for (place.x = blocks.left; place.x < blocks.right; place.x += blocks_at_once) {
            const int first = layout.index(place);
            const BlockLanes own = lanes_from(regions_, first);
            BlockLanes cut_off = lanes_from(cells.passable, first) & ~own;
#pragma GCC unroll 4
            for (std::size_t way = 0; way < ways.size(); ++way) {
                const int neighbour = first + offset_of(ways[way]);
                const BlockLanes border = touching(lanes_from(regions_, neighbour), ways[way]);
                const BlockLanes lent =
                    flooded(border & cut_off & where(lanes_from(cells.passable, neighbour) != 0), cut_off);
                cut_off &= ~lent;
                put_lanes(lent_[way], first, lent);
                if (way % 2 != 0) continue;
                auto shares = as_floats(count_bits(border & own));
                for (float& share : shares) share /= block_side;
                std::ranges::copy(shares, &apertures[way / 2][first]);
            }
        }
    }
}

void BlockMap::count(Tile tile) {
    prefetch_ahead(layout, tile, cells.air, cells.still, cells.flying, cells.gas, counts.air, counts.still,
                   counts.flying, counts.gas, counts.borrowed);
    for_each_group(layout, tile, [&](int first, Point /*place*/, std::size_t /*index*/) {
        std::array<BlockLanes, 4> sums{};
        const auto add = [&](BlockLanes members, int holder) {
            for (auto sum = sums.begin();
                 const BlockPlane* const plane : {&cells.air, &cells.still, &cells.flying, &cells.gas})
                *sum++ += count_bits(members & lanes_from(*plane, holder));
        };
        add(lanes_from(regions_, first), first);
        BlockLanes borrowed{};
        for (std::size_t way = 0; way < ways.size(); ++way) {
            const int lender = first - offset_of(ways[way]);
            const BlockLanes lent = lanes_from(lent_[way], lender);
            borrowed |= lent;
            if (any_lane(lent)) add(lent, lender);
        }
        for (auto sum = sums.begin();
             BlockPlane* const plane : {&counts.air, &counts.still, &counts.flying, &counts.gas})
            put_lanes(*plane, first, *sum++);
        put_lanes(counts.borrowed, first, borrowed);
    });
}

}  // namespace scree
