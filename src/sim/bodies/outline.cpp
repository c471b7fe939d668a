#include "outline.hpp"

#include <algorithm>

namespace scree {
namespace {

// A layer is a stretch in a pile. For each side, `corners` holds the previous row on the pile's convex hull.
struct Layer : RowStretch {
    std::array<std::size_t, 2> corners{};
};

// A pile holds one stretch from each of several successive rows.
using Pile = std::vector<Layer>;

// Joins the stretches of a row across gaps of up to `gap` cells.
std::vector<RowStretch> bridged(std::span<const RowStretch> stretches, int gap) {
    std::vector<RowStretch> joined;
    for (const RowStretch next : stretches) {
        if (joined.empty() || joined.back().y != next.y || joined.back().right + gap < next.left)
            joined.push_back(next);
        joined.back().right = next.right;
    }
    return joined;
}

// Returns whether that side of the pile, with `next` under it, would have no dent deeper than `tolerance`. It
// notes the hull's previous corner in `next`.
bool stays_convex(const Pile& pile, Layer& next, std::size_t side, float tolerance) {
    const auto inward = [&](const RowStretch& row) { return side == 0 ? row.left : -row.right; };
    // The slope from a row to `next` is `run` / `rise`.
    const auto run = [&](std::size_t row) { return inward(next) - inward(pile[row]); };
    const auto rise = [&](std::size_t row) { return next.y - pile[row].y; };
    std::size_t corner = pile.size() - 1;
    while (run(pile[corner].corners[side]) * rise(corner) > run(corner) * rise(pile[corner].corners[side]))
        corner = pile[corner].corners[side];
    const int across = run(corner);
    const int down = rise(corner);
    int deepest = 0;
    for (std::size_t row = corner + 1; row < pile.size(); ++row)
        deepest = std::max(deepest, across * rise(row) - run(row) * down);
    next.corners[side] = corner;
    return static_cast<float>(deepest) <= tolerance * static_cast<float>(down);
}

// Greedily stacks the stretches into nearly convex piles. It gives up once there are more than `most`.
std::vector<Pile> piles_of(std::span<const RowStretch> stretches, float tolerance, std::size_t most) {
    std::vector<Pile> piles;
    std::vector<std::size_t> above;
    std::vector<std::size_t> here;
    std::size_t first = 0;  // the first pile in `above` that is not wholly to the left
    for (const RowStretch stretch : stretches) {
        if (!here.empty() && piles[here.front()].back().y != stretch.y) {
            std::swap(above, here);
            here.clear();
            first = 0;
        }
        const auto last_of = [&](std::size_t place) -> const Layer& { return piles[above[place]].back(); };
        while (first < above.size() &&
               (last_of(first).y != stretch.y - 1 || last_of(first).right < stretch.left))
            ++first;
        Layer next{stretch};
        std::size_t found = piles.size();
        for (std::size_t place = first; place < above.size() && last_of(place).left <= next.right; ++place) {
            const Pile& pile = piles[above[place]];
            if (pile.back().y != next.y - 1 || !stays_convex(pile, next, 0, tolerance) ||
                !stays_convex(pile, next, 1, tolerance))
                continue;
            found = above[place];
            break;
        }
        if (found == piles.size()) {
            piles.emplace_back();
            next.corners = {};
        }
        here.push_back(found);
        piles[found].push_back(next);
        if (piles.size() > most) break;
    }
    return piles;
}

std::vector<Vec> hull_of(const Pile& pile) {
    constexpr float rounding = 0.3F;  // cells
    std::vector<Vec> hull;
    const auto add = [&](int x, int y) {
        const Vec corner = Vec::of({x, y}) - Vec{0.5F, 0.5F};
        while (hull.size() > 1 && cross(hull.back() - hull.end()[-2], corner - hull.back()) <= 0)
            hull.pop_back();
        hull.push_back(corner);
    };
    // The hull is built clockwise by the monotone chain method, from the outermost corner at each height.
    add(pile.front().left, pile.front().y);
    for (std::size_t row = 0; row < pile.size(); ++row)
        add(std::max(pile[row].right, pile[row - (row > 0 ? 1 : 0)].right), pile[row].y);
    add(pile.back().right, pile.back().y + 1);
    add(pile.back().left, pile.back().y + 1);
    for (std::size_t row = pile.size(); row-- > 0;)
        add(std::min(pile[row].left, pile[row - (row > 0 ? 1 : 0)].left), pile[row].y);
    hull = simplified(hull, rounding);
    hull.pop_back();
    return hull;
}

}  // namespace

ConvexCover convex_cover(std::span<const RowStretch> stretches, std::size_t cells) {
    constexpr std::size_t most_pieces = 128;
    constexpr int coarsest = 4;  // cells
    constexpr std::size_t few_pieces = 16;
    constexpr std::size_t many_pieces = 64;
    constexpr std::size_t cells_a_piece = 40;
    const std::size_t porous_from = many_pieces + cells / cells_a_piece;
    std::vector<Pile> piles = piles_of(stretches, 1, porous_from);
    const bool is_porous = piles.size() > porous_from;
    // An exact cover of a porous body, such as a sprayed or half-burnt one, would make thousands of contacts.
    if (piles.size() > std::min(most_pieces, few_pieces + cells / cells_a_piece))
        piles = piles_of(bridged(stretches, 2), 1.5F, most_pieces);
    if (piles.size() > most_pieces) piles = piles_of(bridged(stretches, coarsest), coarsest, cells);
    if (piles.size() > most_pieces) {
        std::vector<std::pair<int, std::size_t>> ranked;  // the largest first
        for (const Pile& pile : piles) {
            int area = 0;
            for (const RowStretch& row : pile) area += row.length();
            ranked.emplace_back(-area, ranked.size());
        }
        std::ranges::partial_sort(ranked, ranked.begin() + most_pieces);
        std::vector<Pile> largest;
        for (std::size_t rank = 0; rank < most_pieces; ++rank)
            largest.push_back(std::move(piles[ranked[rank].second]));
        piles = std::move(largest);
    }
    std::vector<std::vector<Vec>> hulls(piles.size());
    std::ranges::transform(piles, hulls.begin(), hull_of);
    return {std::move(hulls), is_porous};
}

std::optional<std::pair<Vec, float>> circle_of(std::span<const Member> members, Rect box) {
    constexpr int least_diameter = 5;
    constexpr float least_filled = 0.4F;
    const float radius = static_cast<float>(box.width()) / 2;
    if (box.width() != box.height() || box.width() < least_diameter ||
        static_cast<float>(members.size()) < least_filled * full_turn / 2 * radius * radius)
        return std::nullopt;
    const Vec middle = Vec::of(box.first() + box.last()) * 0.5F;
    // Nothing may stick out, and the rim must be whole.
    std::size_t rim = 0;
    for (const Member& each : members) {
        const float distance = (Vec::of(each.own) - middle).length();
        if (distance > radius + 0.1F) return std::nullopt;
        rim += distance <= radius - 0.6F && distance > radius - 2 ? 1 : 0;
    }
    for (Point own = box.first(); own.y < box.bottom; ++own.y) {
        for (own.x = box.left; own.x < box.right; ++own.x) {
            const float distance = (Vec::of(own) - middle).length();
            if (distance <= radius - 0.6F && distance > radius - 2 && rim-- == 0) return std::nullopt;
        }
    }
    return std::pair{middle, radius};
}

float distance_to_line(Vec place, Vec from, Vec to) {
    const Vec way = to - from;
    const float share = way == Vec{} ? 0 : std::clamp(dot(place - from, way) / dot(way, way), 0.F, 1.F);
    return (from + way * share - place).length();
}

std::vector<Vec> simplified(std::span<const Vec> path, float tolerance) {
    std::vector<Vec> kept{path.front()};
    std::vector<std::size_t> ends{path.size() - 1};
    for (std::size_t start = 0; !ends.empty();) {
        std::size_t furthest = start;
        float most = tolerance;
        for (std::size_t index = start + 1; index < ends.back(); ++index) {
            const float distance = distance_to_line(path[index], path[start], path[ends.back()]);
            if (distance > most) std::tie(furthest, most) = std::pair{index, distance};
        }
        if (furthest != start) {
            ends.push_back(furthest);
            continue;
        }
        start = ends.back();
        ends.pop_back();
        kept.push_back(path[start]);
    }
    return kept;
}

}  // namespace scree
