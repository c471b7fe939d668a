#include "collapse.hpp"

#include "bodies/membership.hpp"
#include "grid/scans.hpp"

namespace scree {
namespace {

constexpr std::uint64_t ticks_between_checks = 4;

IdSet loose_earth(const MaterialTable& materials) {
    IdSet ids;
    for (MaterialId id = 0; id < materials.first_solid(); ++id) {
        if (materials.chemistry().tags().earth.contains(id)) ids.insert(id);
    }
    return ids;
}

}  // namespace

TileSet Collapse::changed_tiles(const World& world, Ground& ground) {
    if (std::exchange(down_, world.frame().down) != world.frame().down) {
        facts_.assign(
            static_cast<std::size_t>(unchecked_.columns()) * static_cast<std::size_t>(unchecked_.rows()), {});
        unchecked_.fill();
    }
    const IdSet earth = loose_earth(world.materials());
    TileSet changed(world.size());
    unchecked_.for_each_by_rows([&](Tile tile) {
        Facts now{ground.mask(world, tile), cells_among(world, tile, world.materials().unbreakable()).rows,
                  cells_among(world, tile, earth).rows};
        const int width = std::min(size_.width - tile.cells().left, tile_width);
        for (Ground::Mask& fact : now) {
            for (Lanes& row : fact) row &= ~Lanes{0} >> (tile_width - width);
        }
        if (std::exchange(facts_[static_cast<std::size_t>(tile.row * unchecked_.columns() + tile.column)],
                          now) != now)
            changed.insert(tile.cells().grown(bed_depth));
    });
    unchecked_.clear();
    changed.insert(waiting_);
    waiting_.clear();
    return changed;
}

inline Lanes Collapse::lanes(Fact fact, Point at) const {
    if (!size_.contains(at)) return 0;
    const Tile tile = Tile::of(at);
    return facts_[static_cast<std::size_t>(tile.row * columns_ + tile.column)][fact]
                 [static_cast<std::size_t>(at.y & (tile_height - 1))];
}

Lanes Collapse::anchors(Point first, Point down) const {
    const auto earth_from = [&](Point at) {
        const int shift = at.x & (tile_width - 1);
        const Lanes own = lanes(Earth, {at.x - shift, at.y}) >> shift;
        return shift == 0 ? own
                          : own | lanes(Earth, {at.x - shift + tile_width, at.y}) << (tile_width - shift);
    };
    Lanes found = earth_from(first + down);
    if (found != 0) found &= earth_from(first + down * bed_depth);
    return found | edge_lanes(size_, first) | lanes(Unbreakable, first);
}

bool Collapse::finds_support(Point start, Point down) {
    return flood_.run(
        start, [&](Point first) { return lanes(Terrain, first); },
        [&](Point first, Lanes cells) { return (anchors(first, down) & cells) != 0; });
}

void Collapse::find_loose(World& world, Ground& ground) {
    flood_.forget();
    loose_.clear();
    const Frame& frame = world.frame();
    const auto settle_piece = [&](Point start) {
        Loose found{flood_.ledges().size(), 0, start, 0, 0};
        const bool is_supported = finds_support(start, frame.down);
        found.end = flood_.ledges().size();
        for (const RowStretch ledge : flood_.ledges().subspan(found.begin)) {
            found.cells += static_cast<std::size_t>(ledge.length());
            if (comes_before({ledge.left, ledge.y}, found.first)) found.first = {ledge.left, ledge.y};
        }
        found.depth = frame.line_of(found.first) * frame.sign();
        if (!is_supported && (found.cells <= limits::body_cells || has_room_for(world, found.cells, {})))
            loose_.push_back(found);
    };
    changed_tiles(world, ground).for_each_by_rows([&](Tile tile) {
        const Rect area = tile.cells_in(size_);
        for (Point first{area.left, area.bottom - 1}; first.y >= area.top; --first.y) {
            for (Lanes rest = 0; (rest = lanes(Terrain, first) & ~flood_.seen(first)) != 0;)
                settle_piece({first.x + std::countr_zero(rest), first.y});
        }
    });
}

Work Collapse::loosen(World& world) {
    constexpr Work work_of_a_body = 15'000;
    constexpr Work work_of_a_cell = 80;
    constexpr Work work_of_a_grain = 400;
    // `facts_` still shows each piece, so it would show no change if the piece stayed or were put back. The
    // piece's tile is therefore noted for another look.
    bool is_full = false;
    std::erase_if(loose_, [&, was_full = is_full_of_bodies(world)](const Loose& piece) {
        const bool stays = was_full && piece.cells >= least_piece;
        (stays ? crowded_out_ : waiting_).insert(Tile::of(piece.first));
        is_full = is_full || stays;
        return stays;
    });
    if (is_full) has_room_for(world, least_piece, {});
    // A heap beats a sort, since only a few of many pieces may be taken. The order does not depend on where
    // the search began.
    const auto is_later = [](const Loose& a, const Loose& b) {
        return a.depth != b.depth ? a.depth < b.depth : comes_before(b.first, a.first);
    };
    std::ranges::make_heap(loose_, is_later);
    const Work most = scaled_to(world.size(), work_limits::collapse);
    Work done = 0;
    for (; !loose_.empty(); loose_.pop_back()) {
        std::ranges::pop_heap(loose_, is_later);
        const Loose& piece = loose_.back();
        const bool crumbles = piece.cells < least_piece;
        const auto count = static_cast<Work>(piece.cells);
        const Work work = crumbles ? count * work_of_a_grain : work_of_a_body + count * work_of_a_cell;
        const std::span ledges = flood_.ledges().subspan(piece.begin, piece.end - piece.begin);
        const Rect extent = bounds_of(ledges);
        if (!crumbles && (is_full || !has_room_for(world, piece.cells, extent.size()))) {
            is_full = is_full || is_full_of_bodies(world);
            continue;
        }
        if (done > 0 && done + work > most) break;
        done += work;
        std::vector<Point> cells = cells_of(ledges);
        if (crumbles) {
            for (const Point at : cells) crumble_cell(world, at, {});
        } else {
            make_bodies(world, std::move(cells));
        }
    }
    return done;
}

Work Collapse::run(World& world, Ground& ground) {
    unchecked_.insert(world.activity.awake());
    unchecked_.insert(world.activity.woken());
    if (world.counters.tick % ticks_between_checks != 0) return 0;
    if (!is_full_of_bodies(world)) {
        waiting_.insert(crowded_out_);
        crowded_out_.clear();
    }
    if (down_ && unchecked_.empty() && waiting_.empty()) return 0;
    find_loose(world, ground);
    return loosen(world);
}

}  // namespace scree
