#include "collapse.hpp"

#include "bodies/membership.hpp"
#include "grid/scans.hpp"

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

// Calls visit(first, lanes) for each tile that the cells are in, with the first cell of the tile's row.
template <class Visit>
void for_each_word(RowStretch cells, Visit visit) {
    for (Point first{cells.left & -tile_width, cells.y}; first.x < cells.right; first.x += tile_width) {
        visit(first, ~Lanes{0} << std::max(cells.left - first.x, 0) &
                         ~Lanes{0} >> std::max(first.x + tile_width - cells.right, 0));
    }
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
        Facts now{ground.mask(world, tile), cells_among(world, tile, unbreakable).rows,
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
    if (first.y == 0 || first.y == size_.height - 1) return ~Lanes{0};
    const auto earth_from = [&](Point at) {
        const int shift = at.x & (tile_width - 1);
        const Lanes own = lanes(Earth, {at.x - shift, at.y}) >> shift;
        return shift == 0 ? own
                          : own | lanes(Earth, {at.x - shift + tile_width, at.y}) << (tile_width - shift);
    };
    Lanes found = earth_from(first + down);
    if (found != 0) found &= earth_from(first + down * bed_depth);
    if (first.x == 0) found |= 1U;
    if (size_.width - first.x <= tile_width) found |= Lanes{1} << (size_.width - 1 - first.x);
    return found | lanes(Unbreakable, first);
}

RowStretch Collapse::ledge_at(Point at) const {
    RowStretch ledge{at.y, at.x, at.x};
    for (int more = 1; more > 0 && (ledge.right == at.x || ledge.right % tile_width == 0);
         ledge.right += more)
        more = std::countr_one(lanes(Terrain, {ledge.right, at.y}) >> (ledge.right % tile_width));
    for (int more = 1; more > 0 && (ledge.left == at.x || ledge.left % tile_width == 0); ledge.left -= more)
        more = std::countl_one(lanes(Terrain, {ledge.left - 1, at.y}) << (-ledge.left & (tile_width - 1)));
    return ledge;
}

bool Collapse::finds_support(Point start, Point down) {
    pending_.clear();
    bool is_supported = false;
    const auto take_ledge = [&](Point at) {
        const RowStretch ledge = ledge_at(at);
        searched_.push_back(ledge);
        pending_.push_back(ledge);
        for_each_word(ledge, [&](Point first, Lanes cells) {
            seen_.lanes(first) |= cells;
            is_supported = is_supported || (anchors(first, down) & cells) != 0;
        });
    };
    take_ledge(start);
    while (!pending_.empty() && !is_supported) {
        const RowStretch ledge = pending_.back();
        pending_.pop_back();
        // The row below comes last, and so is followed first. A ledge that is not anchored is on no edge.
        for (const int y : {ledge.y - 1, ledge.y + 1}) {
            for_each_word({y, ledge.left - 1, ledge.right + 1}, [&](Point first, Lanes beside) {
                const Lanes cells = lanes(Terrain, first) & beside;
                is_supported = is_supported || (cells & supported_.lanes(first)) != 0;
                for (Lanes rest = 0; !is_supported && (rest = cells & ~seen_.lanes(first)) != 0;)
                    take_ledge({first.x + std::countr_zero(rest), y});
            });
        }
    }
    return is_supported;
}

void Collapse::find_loose(World& world, Ground& ground) {
    searched_.clear();
    loose_.clear();
    const Frame& frame = world.frame();
    const auto settle_piece = [&](Point start) {
        Loose found{searched_.size(), 0, start, 0, 0};
        const bool is_supported = finds_support(start, frame.down);
        found.end = searched_.size();
        for (const RowStretch ledge : std::span(searched_).subspan(found.begin)) {
            found.cells += static_cast<std::size_t>(ledge.length());
            if (comes_before({ledge.left, ledge.y}, found.first)) found.first = {ledge.left, ledge.y};
            if (is_supported)
                for_each_word(ledge, [&](Point first, Lanes cells) { supported_.lanes(first) |= cells; });
        }
        found.depth = frame.line_of(found.first) * frame.sign();
        if (!is_supported && (found.cells <= limits::body_cells || has_room_for(world, found.cells, {})))
            loose_.push_back(found);
    };
    changed_tiles(world, ground).for_each_by_rows([&](Tile tile) {
        const Rect area = tile.cells().clipped(Rect::of(size_));
        for (Point first{area.left, area.bottom - 1}; first.y >= area.top; --first.y) {
            for (Lanes rest = 0; (rest = lanes(Terrain, first) & ~seen_.lanes(first)) != 0;)
                settle_piece({first.x + std::countr_zero(rest), first.y});
        }
    });
    for (const RowStretch ledge : searched_)
        for_each_word(
            ledge, [&](Point first, Lanes /*cells*/) { seen_.lanes(first) = supported_.lanes(first) = 0; });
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
        const std::span ledges = std::span(searched_).subspan(piece.begin, piece.end - piece.begin);
        Rect extent = Rect::of(piece.first);
        for (const RowStretch ledge : ledges)
            extent = extent.joined({ledge.left, ledge.y, ledge.right, ledge.y + 1});
        if (!crumbles && (is_full || !has_room_for(world, piece.cells, extent.size()))) {
            is_full = is_full || is_full_of_bodies(world);
            continue;
        }
        if (done > 0 && done + work > most) break;
        done += work;
        std::ranges::sort(ledges, comes_before, [](RowStretch ledge) { return Point{ledge.left, ledge.y}; });
        std::vector<Point> cells;
        for (const RowStretch ledge : ledges) {
            for (Point at{ledge.left, ledge.y}; at.x < ledge.right; ++at.x) cells.push_back(at);
        }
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
