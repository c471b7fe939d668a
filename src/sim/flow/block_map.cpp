#include "block_map.hpp"

#include "grid/shared_tiles.hpp"
#include "threads/slices.hpp"

namespace scree {
namespace {

template <class Test>
IdSet ids_where(const MaterialTable& materials, Test test) {
    IdSet ids;
    for (std::size_t index = 0; index < materials.size(); ++index) {
        const auto id = static_cast<MaterialId>(index);
        if (test(id)) ids.insert(id);
    }
    return ids;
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
      airy_(world),
      outdated_(world),
      unlinked_(world),
      regions_(layout.count) {
    for (BlockPlane& plane : lent_) plane = BlockPlane(layout.count);
    outdated_.fill();
}

void BlockMap::begin(const World& world, const TileSet& changed, ThreadPool& pool) {
    // In cells. This covers the dry blocks that have a flow, and their neighbours.
    constexpr Point surroundings{5 * block_side, 5 * block_side};
    pool_ = &pool;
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
            const MaterialId id = liquids[block].id;
            // A block that is out of date may still name a liquid of some other table.
            if (id != empty_id && id < before->size())
                liquids.kinds[block] =
                    (liquids.kinds[block] & LiquidPlanes::mixed) | materials.id_for(before->entry_of(id));
        }
    }
    set_edges(world);
    outdated_.insert(changed);
    TileSet near = wet_tiles_;
    for_each_shared(is_new ? outdated_ : changed, pool, [&](Tile tile) {
        cells_among(world, tile, materials.flowing()).empty() ? wet_tiles_.erase(tile)
                                                              : wet_tiles_.insert(tile);
    });
    near.insert(wet_tiles_);
    near = near.grown(surroundings);
    TileSet due = outdated_;
    outdated_.erase(near);
    due.erase(outdated_);
    bring_up_to_date(world, due.by_rows());
}

void BlockMap::extend_to(const World& world, Rect area) {
    area = area.grown(2 * block_side).clipped(Rect::of(world.size()));
    if (area.empty() || !outdated_.meets(area)) return;
    std::vector<Tile> due;
    any_tile_in(area, [&](Tile tile) {
        if (outdated_.contains(tile)) due.push_back(tile);
        return false;
    });
    outdated_.erase(area);
    bring_up_to_date(world, due);
}

bool BlockMap::is_under_the_sky(const World& world, Tile tile) {
    const Point down = world.frame().down;
    for (; world.size().contains(tile.cells().first()); tile = {tile.column - down.x, tile.row - down.y}) {
        if (outdated_.contains(tile)) extend_to(world, Rect::of(tile.cells().middle()));
        if (!airy_.contains(tile)) return false;
    }
    return true;
}

int BlockMap::outline_of(int block) const {
    int outline = std::popcount(regions_[block]);
    for (const std::size_t axis : both_axes) {
        for (const int face : {block, block + layout.step(axis)})
            outline = outline * (block_side + 1) + static_cast<int>(apertures[axis][face] * block_side);
    }
    return outline;
}

void BlockMap::bring_up_to_date(const World& world, std::span<const Tile> tiles) {
    constexpr std::size_t least_surveyed = 12;
    constexpr std::size_t least_linked = 64;
    sliced(*pool_, tiles, least_surveyed).for_each([&](Tile tile) { survey(world, tile); });
    const std::vector<Tile> unlinked = unlinked_.by_rows();
    unlinked_.clear();
    sliced(*pool_, unlinked, least_linked).for_each([&](Tile tile) { join(tile); });
    sliced(*pool_, unlinked, least_linked).for_each([&](Tile tile) { count(tile); });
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
        unlinked_.insert(area.grown(2 * block_side));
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

void BlockMap::change(int block, Point cell, Kind from, Kind to) {
    const int holder = layout.index(block_of(cell));
    const auto bit = static_cast<std::uint16_t>(Room::bit_of(cell));
    const auto plane_of = [](auto& planes, Kind kind) -> BlockPlane& {
        return kind == &BlockCells::air     ? planes.air
               : kind == &BlockCells::still ? planes.still
                                            : planes.flying;
    };
    plane_of(cells, from)[holder] ^= bit;
    plane_of(cells, to)[holder] ^= bit;
    --plane_of(counts, from)[block];
    ++plane_of(counts, to)[block];
    if (from == &BlockCells::still || to == &BlockCells::still) still.flip(cell);
    if (from == &BlockCells::air || to == &BlockCells::air) air.flip(cell);
}

}  // namespace scree
