#include "outline.hpp"

#include <algorithm>

namespace scree {
namespace {

// The cells of one row from `left` up to, but not including, `right`.
struct Stretch {
    int y;
    int left;
    int right;
};

// Stretches of successive rows.
using Pile = std::vector<Stretch>;

// Gaps of up to `bridged` cells count as filled.
std::vector<Stretch> stretches_of(std::span<const Member> members, int bridged) {
    std::vector<Stretch> stretches;
    for (const Member& each : members) {
        if (stretches.empty() || stretches.back().y != each.own.y ||
            stretches.back().right + bridged < each.own.x)
            stretches.push_back({each.own.y, each.own.x, each.own.x});
        stretches.back().right = each.own.x + 1;
    }
    return stretches;
}

// Whether, with `next` under it, that side of the pile would have no dent deeper than `tolerance`.
template <class Inward>
bool stays_convex(const Pile& pile, Stretch next, float tolerance, Inward inward) {
    const auto slope_from = [&](const Stretch& row) {
        return static_cast<float>(inward(next) - inward(row)) / static_cast<float>(next.y - row.y);
    };
    const auto tangent = std::ranges::max_element(pile.rbegin(), pile.rend(), {}, slope_from);
    return std::all_of(pile.rbegin(), tangent, [&](const Stretch& row) {
        return static_cast<float>(inward(row) - inward(*tangent)) -
                   slope_from(*tangent) * static_cast<float>(row.y - tangent->y) <=
               tolerance;
    });
}

std::vector<Pile> piles_of(std::span<const Stretch> stretches, float tolerance) {
    std::vector<Pile> piles;
    std::vector<std::size_t> above;
    std::vector<std::size_t> here;
    for (const Stretch next : stretches) {
        if (!here.empty() && piles[here.front()].back().y != next.y) above = std::exchange(here, {});
        const auto takes_it = [&](std::size_t index) {
            const Pile& pile = piles[index];
            return pile.back().y == next.y - 1 && pile.back().left <= next.right &&
                   pile.back().right >= next.left &&
                   stays_convex(pile, next, tolerance, [](Stretch row) { return row.left; }) &&
                   stays_convex(pile, next, tolerance, [](Stretch row) { return -row.right; });
        };
        const auto found = std::ranges::find_if(above, takes_it);
        here.push_back(found != above.end() ? *found : piles.size());
        if (found == above.end()) piles.emplace_back();
        piles[here.back()].push_back(next);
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
    // Clockwise, with the furthest corner at each height.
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

std::vector<std::vector<Vec>> convex_cover(std::span<const Member> members) {
    constexpr std::size_t most_pieces = 128;
    constexpr int coarsest = 4;  // cells
    constexpr std::size_t few_pieces = 16;
    constexpr std::size_t cells_a_piece = 40;
    std::vector<Pile> piles = piles_of(stretches_of(members, 0), 1);
    // What is full of pores, as sprayed or half burnt, would make thousands of contacts.
    if (piles.size() > std::min(most_pieces, few_pieces + members.size() / cells_a_piece))
        piles = piles_of(stretches_of(members, 2), 1.5F);
    if (piles.size() > most_pieces) piles = piles_of(stretches_of(members, coarsest), coarsest);
    if (piles.size() > most_pieces) {
        const auto cells_in = [](const Pile& pile) {
            int cells = 0;
            for (const Stretch& row : pile) cells += row.right - row.left;
            return cells;
        };
        std::ranges::stable_sort(piles, std::greater{}, cells_in);
        piles.resize(most_pieces);
    }
    std::vector<std::vector<Vec>> hulls(piles.size());
    std::ranges::transform(piles, hulls.begin(), hull_of);
    return hulls;
}

std::optional<std::pair<Vec, float>> circle_of(std::span<const Member> members) {
    constexpr int least_diameter = 5;
    constexpr float least_filled = 0.4F;
    Rect box = Rect::of(members.front().own);
    for (const Member& each : members) box = box.joined(Rect::of(each.own));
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
