#include "block_map.hpp"

#include "grid/scans.hpp"

namespace scree {
namespace {

constexpr unsigned whole_block = 0xffff;
constexpr unsigned first_column = 0x1111;
// A smaller group cannot be a block's own. It would have a pressure too noisy to let its pool sleep.
constexpr int fewest_members = 4;

// The build does not assume an instruction for this, and a call would cost more.
constexpr int count_bits(unsigned bits) {
    bits -= bits >> 1U & 0x5555U;
    bits = (bits & 0x3333U) + (bits >> 2U & 0x3333U);
    bits = (bits + (bits >> 4U)) & 0x0f0fU;
    return static_cast<int>((bits + (bits >> 8U)) & 31U);
}

// Returns the cells of `within` that are connected to `seed`.
unsigned flooded(unsigned seed, unsigned within) {
    for (unsigned before = 0; before != seed;) {
        before = seed;
        seed |= (seed << 1U & ~first_column) | (seed & ~first_column) >> 1U | seed << 4U | seed >> 4U;
        seed &= within;
    }
    return seed;
}

unsigned region_of(const BlockCells& cells) {
    const unsigned fluid = cells.fluid();
    if (fluid == whole_block) return whole_block;
    unsigned best = 0;
    int most = fewest_members - 1;
    for (unsigned rest = cells.passable; rest != 0;) {
        const unsigned group = flooded(rest & (0U - rest), rest);
        rest &= ~group;
        if (const int size = count_bits(group & fluid); size > most)
            std::tie(best, most) = std::pair{group, size};
    }
    return best;
}

std::uint16_t block_mask(const TileCells& found, std::size_t top, int left) {
    const auto nibble = [&](std::size_t row) { return (found.rows[top + row] >> left & 15U) << (4 * row); };
    return static_cast<std::uint16_t>(nibble(0) | nibble(1) | nibble(2) | nibble(3));
}

template <class Test>
IdSet ids_where(const MaterialTable& materials, Test test) {
    IdSet ids;
    for (std::size_t index = 0; index < materials.size(); ++index) {
        const auto id = static_cast<MaterialId>(index);
        if (test(id)) ids.insert(id);
    }
    return ids;
}

float drag_of(const Material& material) {
    return static_cast<float>(1.2 * material.viscosity * material.viscosity * material.viscosity);
}

}  // namespace

BlockMap::BlockMap(Size world)
    : layout(world),
      passable(world),
      air(world),
      still(world),
      cells(layout.count),
      counts(layout.count),
      liquids(layout.count),
      apertures{Zeroed<float>(layout.count), Zeroed<float>(layout.count)},
      wet_tiles_(world),
      outdated_(world),
      regions_(layout.count),
      lent_(layout.count),
      unjoined_(layout),
      uncounted_(layout) {
    outdated_.fill();
}

void BlockMap::begin(const World& world, const TileSet& changed) {
    // In cells. This covers the dry blocks that have a flow, and their neighbours.
    constexpr Point surroundings{5 * block_side, 5 * block_side};
    const MaterialTable& materials = world.materials();
    const std::shared_ptr<const MaterialTable> before = std::exchange(materials_, world.shared_materials());
    const bool is_new = !before || &before->index() != &materials.index();
    if (before != materials_) {
        const auto is_open = [&](MaterialId id) { return id < materials.first_heavy(); };
        const auto is_fluid = [&](MaterialId id) { return is_open(id) || materials.flowing().contains(id); };
        sets_ = {.gas = ids_where(materials, [&](MaterialId id) { return id != empty_id && is_open(id); }),
                 .fluid = ids_where(materials, is_fluid),
                 .afloat = ids_where(materials, [&](MaterialId id) {
                     return !is_fluid(id) && !materials.rigid().contains(id);
                 })};
    }
    if (is_new) {
        outdated_.fill();
    } else if (before != materials_) {
        for (int block = 0; block < layout.count; ++block) {
            MaterialId& id = liquids[block].id;
            // A block that is out of date may still name a liquid of some other table.
            if (id != empty_id && id < before->size()) id = materials.id_for(before->entry_of(id));
        }
    }
    set_edges(world);
    outdated_.insert(changed);
    TileSet near = wet_tiles_;
    (is_new ? outdated_ : changed).for_each_by_rows([&](Tile tile) {
        cells_among(world, tile, materials.flowing()).empty() ? wet_tiles_.erase(tile)
                                                              : wet_tiles_.insert(tile);
    });
    near.insert(wet_tiles_);
    near = near.grown(surroundings);
    TileSet due = outdated_;
    outdated_.erase(near);
    due.erase(outdated_);
    due.for_each_by_rows([&](Tile tile) { survey(world, tile); });
    link_up();
}

void BlockMap::extend_to(const World& world, Rect area) {
    area = area.grown(2 * block_side).clipped(Rect::of(world.size()));
    if (area.empty() || !outdated_.meets(area)) return;
    any_tile_in(area, [&](Tile tile) {
        if (outdated_.contains(tile)) survey(world, tile);
        return false;
    });
    outdated_.erase(area);
    link_up();
}

int BlockMap::outline_of(int block) const {
    int outline = count_bits(regions_[block]);
    for (const std::size_t axis : both_axes) {
        for (const int face : {block, block + layout.step(axis)})
            outline = outline * (block_side + 1) + static_cast<int>(apertures[axis][face] * block_side);
    }
    return outline;
}

void BlockMap::link_up() {
    unjoined_.for_each([&](int block) { join(block); });
    unjoined_.clear();
    uncounted_.for_each([&](int block) { count(block); });
    uncounted_.clear();
}

// Past an open edge lies a ring of blocks that have no members, and so are always dry. The edge that gravity
// points away from is the sky, which lets air in even where it is solid.
void BlockMap::set_edges(const World& world) {
    const Rect whole = Rect::of(world.size());
    const Point down = world.frame().down;
    const auto margin_toward = [&](Point way) {
        return world.settings().edges == Edges::Open || way + down == Point{} ? 0 : limits::world_side;
    };
    const Rect indoors{-margin_toward({-1, 0}), -margin_toward({0, -1}), whole.right + margin_toward({1, 0}),
                       whole.bottom + margin_toward({0, 1})};
    if (std::exchange(indoors_, indoors) == indoors) return;
    const auto set = [&](Point place) {
        const int block = layout.index(place);
        const Rect area = Rect::at(place * block_side, {block_side, block_side});
        regions_[block] = indoors.clipped(area).empty() ? whole_block : 0;
        for (const Point way : {Point{}, ways[0], ways[1], ways[2], ways[3]})
            unjoined_.insert(block + offset_of(way));
    };
    for (int x = 0; x < layout.blocks.right; ++x) {
        for (const int y : {-1, layout.blocks.bottom}) set({x, y});
    }
    for (int y = 0; y < layout.blocks.bottom; ++y) {
        for (const int x : {-1, layout.blocks.right}) set({x, y});
    }
    const Rect around = whole.grown(tile_height);
    for (Point first{-tile_width, around.top}; first.y < around.bottom; ++first.y) {
        for (first.x = -tile_width; first.x < around.right; first.x += tile_width) {
            for (CellBits* bits : {&passable, &air}) bits->put(first, outdoors_from(first));
        }
    }
    outdated_.fill();
}

Lanes BlockMap::outdoors_from(Point first) const {
    const auto from = [&](int x) {
        return x - first.x >= tile_width ? 0 : ~Lanes{0} << std::max(x - first.x, 0);
    };
    return first.y < indoors_.top || first.y >= indoors_.bottom ? ~Lanes{0}
                                                                : ~from(indoors_.left) | from(indoors_.right);
}

void BlockMap::survey(const World& world, Tile tile) {
    const Rect area = tile.cells().clipped(Rect::of(world.size()));
    const TileCells dry = cells_among(world, tile, world.materials().open());
    const TileCells gas = world.present.meets(sets_.gas) ? cells_among(world, tile, sets_.gas) : TileCells{};
    const TileCells liquid = cells_among(world, tile, world.materials().flowing());
    TileCells open = cells_among(world, tile, sets_.afloat);
    TileCells moving;
    if (!liquid.empty() || !open.empty()) {
        moving = cells_with_bits(world, tile, VelocityXPlane, 255);
        std::ranges::transform(moving.rows, cells_with_bits(world, tile, VelocityYPlane, 255).rows,
                               moving.rows.begin(), std::bit_or{});
    }
    // A grain is a wall once it rests on something.
    const auto fluid =
        open.empty() ? decltype(rows_around(world, tile, {})){} : rows_around(world, tile, sets_.fluid);
    const Point down = world.frame().down;
    TileCells resting;
    MaterialId first_liquid = empty_id;
    for (std::size_t row = 0; row < tile_height; ++row) {
        const Point start = area.first() + Point{0, static_cast<int>(row)};
        const Lanes below = down.x > 0   ? fluid[row + 1] >> 1U
                            : down.x < 0 ? fluid[row + 1] << 1U
                                         : fluid[down.y > 0 ? row + 2 : row];
        open.rows[row] = (open.rows[row] & (moving.rows[row] | below)) | dry.rows[row] | liquid.rows[row] |
                         outdoors_from(start);
        resting.rows[row] = liquid.rows[row] & ~moving.rows[row];
        moving.rows[row] &= liquid.rows[row];
        passable.put(start, open.rows[row]);
        air.put(start, dry.rows[row] | outdoors_from(start));
        still.put(start, resting.rows[row]);
        if (liquid.rows[row] != 0)
            first_liquid = world.material_at(start + Point{std::countr_zero(liquid.rows[row]), 0});
    }
    IdSet first;
    first.insert(first_liquid);
    const bool is_pure = first_liquid == empty_id || cells_among(world, tile, first).rows == liquid.rows;
    for (int top = 0; top < area.height(); top += block_side) {
        const auto row = static_cast<std::size_t>(top);
        int block = layout.index(block_of(area.first() + Point{0, top}));
        for (int left = 0; left < area.width(); left += block_side, ++block) {
            set_cells(block, {block_mask(open, row, left), block_mask(dry, row, left),
                              block_mask(resting, row, left), block_mask(moving, row, left),
                              block_mask(gas, row, left)});
            weigh(world, block, is_pure ? first_liquid : empty_id);
        }
    }
}

void BlockMap::set_cells(int block, const BlockCells& found) {
    if (cells[block] == found) return;
    const BlockCells before = std::exchange(cells[block], found);
    uncounted_.insert(block);
    if (before.passable != found.passable || before.fluid() != found.fluid()) {
        regions_[block] = static_cast<std::uint16_t>(region_of(found));
        unjoined_.insert(block);
        for (const Point way : ways) unjoined_.insert(block + offset_of(way));
    } else if (found.passable != regions_[block]) {
        for (const Point way : ways) uncounted_.insert(block + offset_of(way));
    }
}

// The tile's only liquid is given if it is known, which spares a look at each cell.
void BlockMap::weigh(const World& world, int block, MaterialId only_liquid) {
    constexpr float density_of_water = 1000;
    const MaterialTable& materials = world.materials();
    const unsigned members = regions_[block] & (cells[block].still | cells[block].flying);
    BlockLiquid& found = liquids[block] = {.density = 1};
    if (members == 0) return;
    float density = 0;
    float drag = 0;
    found.id = only_liquid;
    const auto add = [&](Point cell) {
        const MaterialId id = world.material_at(cell);
        found.is_mixed = found.is_mixed || (found.id != empty_id && found.id != id);
        found.id = id;
        density += materials.physics(id).density;
        drag += drag_of(materials[id]);
    };
    if (only_liquid == empty_id) for_each_bit(members, layout.place(block) * block_side, add);
    const auto size = static_cast<float>(count_bits(members));
    // Any lighter, and the pressure would throw a liquid about faster than the solver can follow.
    found.density =
        std::clamp((found.is_mixed ? density / size : materials.physics(found.id).density) / density_of_water,
                   0.2F, 25.F);
    found.drag = found.is_mixed ? drag / size : drag_of(materials[found.id]);
}

void BlockMap::join(int block) {
    unsigned cut_off = cells[block].passable & ~unsigned{regions_[block]};
    for (std::size_t way = 0; way < ways.size(); ++way) {
        const int neighbour = block + offset_of(ways[way]);
        const unsigned border = Room::touching(regions_[neighbour], ways[way]);
        const unsigned lent = cells[neighbour].passable == 0 ? 0 : flooded(border & cut_off, cut_off);
        cut_off &= ~lent;
        if ((lent | std::exchange(lent_[block][way], static_cast<std::uint16_t>(lent))) != 0)
            uncounted_.insert(neighbour);
        if (way % 2 == 0)
            apertures[way / 2][block] = static_cast<float>(count_bits(border & regions_[block])) / block_side;
    }
    uncounted_.insert(block);
}

void BlockMap::count(int block) {
    BlockCounts& sums = counts[block] = {};
    const auto add = [&](unsigned members, const BlockCells& of) {
        sums.air += static_cast<std::uint8_t>(count_bits(members & of.air));
        sums.still += static_cast<std::uint8_t>(count_bits(members & of.still));
        sums.flying += static_cast<std::uint8_t>(count_bits(members & of.flying));
        sums.gas += static_cast<std::uint8_t>(count_bits(members & of.gas));
    };
    add(regions_[block], cells[block]);
    for (std::size_t way = 0; way < ways.size(); ++way) {
        const int lender = block - offset_of(ways[way]);
        if (lent_[lender][way] == 0) continue;
        add(lent_[lender][way], cells[lender]);
        sums.has_borrowed = true;
    }
}

int BlockMap::owner_of(Point cell) const {
    const int block = layout.index(block_of(cell));
    const unsigned bit = Room::bit_of(cell);
    if ((regions_[block] & bit) != 0) return block;
    for (std::size_t way = 0; way < ways.size(); ++way) {
        if ((lent_[block][way] & bit) != 0) return block + offset_of(ways[way]);
    }
    return 0;
}

void BlockMap::change(int block, Point cell, Kind from, Kind to) {
    BlockCells& masks = cells[layout.index(block_of(cell))];
    const auto bit = static_cast<std::uint16_t>(Room::bit_of(cell));
    masks.*from ^= bit;
    masks.*to ^= bit;
    const auto count_of = [&](Kind kind) -> std::uint8_t& {
        BlockCounts& sums = counts[block];
        return kind == &BlockCells::air ? sums.air : kind == &BlockCells::still ? sums.still : sums.flying;
    };
    --count_of(from);
    ++count_of(to);
    if (from == &BlockCells::still || to == &BlockCells::still) still.flip(cell);
    if (from == &BlockCells::air || to == &BlockCells::air) air.flip(cell);
}

}  // namespace scree
