#include "severing.hpp"

#include "bodies/membership.hpp"

namespace scree {

bool Severing::flood(const World& world, LedgeFlood& flood, Point start, bool with_cuts) {
    // A piece with more ledges is taken to be held. It would be far too large for a body in any case.
    constexpr std::size_t most_ledges = 2 * limits::body_cells / 3;
    const std::size_t last = flood.ledges().size() + most_ledges;
    const CellSet& cut = world.cuts.cells(Cuts::Terrain);
    return flood.run(
        start,
        [&](Point first) { return masks_.row_at(world, first).terrain | (with_cuts ? cut.lanes(first) : 0); },
        [&](Point first, Lanes cells) {
            return (cells & (masks_.row_at(world, first).unbreakable | edge_lanes(world.size(), first))) !=
                       0 ||
                   flood.ledges().size() > last;
        });
}

bool Severing::is_bedded(const World& world, std::span<const RowStretch> ledges, bool with_cuts) {
    const IdSet& bedding = world.materials().bedding();
    const Point down = world.frame().down;
    const auto is_bed = [&](Point at, bool for_a_plant) {
        if (!world.size().contains(at)) return false;
        const MaterialId id = world.material_at(at);
        return bedding.contains(id) || (for_a_plant && world.materials().liquids().contains(id)) ||
               (with_cuts && world.cuts.cells(Cuts::Bed).contains(at));
    };
    const auto stands_at = [&](Point cell) {
        Point end = cell + down;
        int depth = 0;
        const bool is_a_plant =
            with_cuts && world.materials().chemistry().tags().living.contains(world.material_at(cell));
        for (; is_bed(end, is_a_plant); end = end + down) ++depth;
        // Any bed counts as having held a piece, but only a deep one goes on holding it.
        if (depth < (with_cuts ? 1 : bed_depth)) return false;
        return !world.size().contains(end) ||
               (world.materials().rigid().contains(world.material_at(end)) && !own_.contains(end)) ||
               (with_cuts && world.cuts.cells(Cuts::Terrain).contains(end) && !own_.contains(end));
    };
    for (const RowStretch ledge : ledges)
        for_each_word(ledge, [&](Point first, Lanes cells) { own_.lanes(first) |= cells; });
    const bool stands = std::ranges::any_of(ledges, [&](RowStretch ledge) {
        for (Point at{ledge.left, ledge.y}; at.x < ledge.right; ++at.x) {
            if (stands_at(at)) return true;
        }
        return false;
    });
    for (const RowStretch ledge : ledges)
        for_each_word(ledge, [&](Point first, Lanes /*cells*/) { own_.lanes(first) = 0; });
    return stands;
}

void Severing::find_parts(const World& world) {
    const Point down = world.frame().down;
    const auto look_at = [&](Point at, bool is_undermined) {
        if (!world.size().contains(at) || !world.materials().rigid().contains(world.material_at(at)) ||
            world.body_cells.contains(at) || now_.has_seen(at))
            return;
        Part part{.begin = now_.ledges().size(), .is_undermined = is_undermined};
        if (flood(world, now_, at, false)) return;
        part.end = now_.ledges().size();
        for (const RowStretch ledge : part.ledges(now_))
            part.cells += static_cast<std::size_t>(ledge.length());
        parts_.push_back(part);
    };
    for (const Cuts::Kind kind : {Cuts::Bed, Cuts::Terrain}) {
        world.cuts.tiles().for_each_by_rows([&](Tile tile) {
            const Rect area = tile.cells_in(world.size());
            for (Point first = area.first(); first.y < area.bottom; ++first.y) {
                for (Lanes rest = world.cuts.cells(kind).lanes(first); rest != 0;) {
                    const Point cut = first + Point{take_next(rest, true), 0};
                    if (kind == Cuts::Bed) {
                        look_at(cut - down, true);
                        continue;
                    }
                    for (const Point step : facing_steps) look_at(cut + step, false);
                }
            }
        });
    }
}

void Severing::find_wholes(const World& world) {
    const auto first_cell = [&](const Part& part) {
        const RowStretch ledge = part.ledges(now_).front();
        return Point{ledge.left, ledge.y};
    };
    // Each part is found again by a cell of its own, as the flood through the old piece passes it.
    std::vector<std::pair<Point, std::size_t>> starts;
    for (std::size_t index = 0; index < parts_.size(); ++index)
        starts.emplace_back(first_cell(parts_[index]), index);
    std::ranges::sort(starts, comes_before, &std::pair<Point, std::size_t>::first);

    for (std::size_t index = 0; index < parts_.size(); ++index) {
        if (before_.has_seen(first_cell(parts_[index]))) continue;
        const std::size_t begin = before_.ledges().size();
        const bool is_anchored = flood(world, before_, first_cell(parts_[index]), true);
        const std::span<const RowStretch> ledges = before_.ledges().subspan(begin);
        Whole whole{is_anchored || is_bedded(world, ledges, true), index};
        for (const RowStretch ledge : ledges) {
            auto start = std::ranges::lower_bound(starts, Point{ledge.left, ledge.y}, comes_before,
                                                  &std::pair<Point, std::size_t>::first);
            for (; start != starts.end() && comes_before(start->first, {ledge.right, ledge.y}); ++start) {
                parts_[start->second].whole = wholes_.size();
                if (parts_[start->second].cells > parts_[whole.largest].cells) whole.largest = start->second;
            }
        }
        wholes_.push_back(whole);
    }
}

void Severing::run(World& world, Cutter cutter) {
    if (!world.cuts.tiles().empty() && !world.settings().collapse) {
        find_parts(world);
        find_wholes(world);
    }
    for (std::size_t index = 0; index < parts_.size(); ++index) {
        const Part& part = parts_[index];
        const Whole& whole = wholes_[part.whole];
        if (!whole.was_held && (cutter == Cutter::Hand || whole.largest == index)) continue;
        const std::span<RowStretch> ledges = part.ledges(now_);
        // A bed that has been dug into may yet slump, so what stands on it is marked all the same.
        if (!part.is_undermined && is_bedded(world, ledges, false)) continue;
        for (const RowStretch ledge : ledges) {
            for (Point at{ledge.left, ledge.y}; at.x < ledge.right; ++at.x) set_loosened(world, at, true);
        }
        world.activity.wake_motion(bounds_of(ledges));
    }
    parts_.clear();
    wholes_.clear();
    now_.forget();
    before_.forget();
    masks_.forget();
    world.cuts.clear(world.size());
}

void loosen_what_is_cut_off(World& world, Cutter cutter) {
    if (world.cuts.tiles().empty()) return world.cuts.clear(world.size());
    Severing(world.size()).run(world, cutter);
}

}  // namespace scree
