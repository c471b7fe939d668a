#include "collapse.hpp"

#include "membership.hpp"
#include "scans.hpp"

namespace scree {
namespace {

constexpr std::uint64_t ticks_between_checks = 4;
// Earth this deep is a foundation.
constexpr int bed_depth = 4;

bool is_earth(const MaterialTable& materials, MaterialId id) {
    return id < materials.first_solid() && materials.chemistry().tags().earth.contains(id);
}

bool is_unbreakable(const MaterialTable& materials, MaterialId id) {
    return id >= materials.first_solid() && materials[id].strength >= limits::strength.most;
}

template <class Test>
IdSet ids_that(const MaterialTable& materials, Test test) {
    IdSet ids;
    for (std::size_t id = 0; id < materials.size(); ++id) {
        if (test(materials, static_cast<MaterialId>(id))) ids.insert(static_cast<MaterialId>(id));
    }
    return ids;
}

bool is_anchored(const World& world, Point at) {
    const MaterialTable& materials = world.materials();
    const Point down = world.frame().down;
    return !Rect::of(world.size()).grown(-1).contains(at) ||
           is_unbreakable(materials, world.material_at(at)) ||
           (is_earth(materials, world.material_at(at + down)) &&
            is_earth(materials, world.material_at(at + down * bed_depth)));
}

}  // namespace

TileSet Collapse::changed_tiles(const World& world, Ground& ground) {
    if (std::exchange(down_, world.frame().down) != world.frame().down) {
        facts_.assign(
            static_cast<std::size_t>(unchecked_.columns()) * static_cast<std::size_t>(unchecked_.rows()), {});
        unchecked_.fill();
    }
    const IdSet unbreakable = ids_that(world.materials(), is_unbreakable);
    const IdSet earth = ids_that(world.materials(), is_earth);
    TileSet changed(world.size());
    unchecked_.for_each_by_rows([&](Tile tile) {
        const Facts now{ground.mask(world, tile), cells_among(world, tile, unbreakable).rows,
                        cells_among(world, tile, earth).rows};
        if (std::exchange(facts_[static_cast<std::size_t>(tile.row * unchecked_.columns() + tile.column)],
                          now) != now)
            changed.insert(tile.cells().grown(bed_depth));
    });
    unchecked_.clear();
    if (waiting_) changed.insert(*waiting_);
    waiting_.reset();
    return changed;
}

bool Collapse::finds_support(const World& world, Ground& ground, Point start) {
    const Size size = world.size();
    const auto is_terrain = [&](Point at) {
        return size.contains(at) &&
               (ground.mask(world, Tile::of(at))[static_cast<std::size_t>(at.y % tile_height)] >>
                    (at.x % tile_width) &
                1U) != 0;
    };
    piece_.clear();
    pending_.clear();
    // Returns whether it has found support. A ledge that is cut short by that is still known to be supported.
    const auto take_ledge = [&](Point at) {
        Ledge& ledge = piece_.emplace_back(Ledge{at.y, at.x, at.x});
        for (const int way : {1, -1}) {
            for (Point next{way > 0 ? at.x : at.x - 1, at.y}; is_terrain(next); next.x += way) {
                if (supported_.contains(next)) return true;
                in_hand_.insert(next);
                (way > 0 ? ledge.right : ledge.left) += way;
                if (is_anchored(world, next)) return true;
            }
        }
        pending_.push_back(ledge);
        return false;
    };
    if (take_ledge(start)) return true;
    while (!pending_.empty()) {
        const Ledge ledge = pending_.back();
        pending_.pop_back();
        // The row below comes last, and so is followed first.
        for (const int y : {ledge.y - 1, ledge.y + 1}) {
            for (Point at{ledge.left - 1, y}; at.x <= ledge.right; ++at.x) {
                if (is_terrain(at) && !in_hand_.contains(at) && take_ledge(at)) return true;
            }
        }
    }
    return false;
}

void Collapse::run(World& world, Ground& ground) {
    unchecked_.insert(world.activity.awake());
    unchecked_.insert(world.activity.stirred());
    if (world.counters.tick % ticks_between_checks != 0 || (down_ && unchecked_.empty() && !waiting_)) return;

    std::vector<Ledge> settled;
    std::vector<std::vector<Point>> loose;
    const auto settle_piece = [&](Point start) {
        const bool supported = finds_support(world, ground, start);
        std::size_t cells = 0;
        for (const Ledge ledge : piece_) cells += static_cast<std::size_t>(ledge.right - ledge.left);
        const bool falls = !supported && (cells <= limits::body_cells || has_room_for(world, cells, {}));
        if (falls) loose.emplace_back();
        for (const Ledge ledge : piece_) {
            for (Point at{ledge.left, ledge.y}; at.x < ledge.right; ++at.x) {
                in_hand_.erase(at);
                supported_.insert(at);
                if (falls) loose.back().push_back(at);
            }
        }
        settled.insert(settled.end(), piece_.begin(), piece_.end());
    };
    changed_tiles(world, ground).for_each_by_rows([&](Tile tile) {
        const Rect area = tile.cells().clipped(Rect::of(world.size()));
        const Lanes inside = ~Lanes{0} >> (tile_width - area.width());
        for (int y = area.bottom - 1; y >= area.top; --y) {
            const Lanes terrain = ground.mask(world, tile)[static_cast<std::size_t>(y - area.top)] & inside;
            // One cell of each ledge.
            for (Lanes firsts = terrain & ~(terrain << 1U); firsts != 0;) {
                const Point at{area.left + take_next(firsts, true), y};
                if (!supported_.contains(at)) settle_piece(at);
            }
        }
    });
    for (const Ledge ledge : settled) {
        for (Point at{ledge.left, ledge.y}; at.x < ledge.right; at.x = (at.x | (tile_width - 1)) + 1)
            supported_.lanes(at) = 0;
    }

    // In an order that does not depend on where the search began.
    for (std::vector<Point>& piece : loose) std::ranges::sort(piece, comes_before);
    std::ranges::sort(loose, comes_before, [](const std::vector<Point>& piece) { return piece.front(); });
    for (std::vector<Point>& piece : loose) {
        // The facts still show it, and so would show no change if it stayed, or were put back.
        if (!waiting_) waiting_.emplace(world.size());
        waiting_->insert(Tile::of(piece.front()));
        if (piece.size() >= least_piece) {
            make_bodies(world, std::move(piece));
        } else {
            for (const Point at : piece) crumble_cell(world, at, {});
        }
    }
}

}  // namespace scree
