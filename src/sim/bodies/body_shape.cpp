#include "body_shape.hpp"

#include "outline.hpp"

namespace scree {
namespace {

// Box2D keeps shapes this many cells from what they rest on, so each shape is shrunk by as much.
constexpr float skin = 0.12F;

void add_pieces(std::vector<Vec> hull, Vec centre, std::vector<Polygon>& pieces) {
    constexpr std::size_t most_corners = 8;
    const auto [left, right] = std::ranges::minmax(hull, {}, &Vec::x);
    const auto [top, bottom] = std::ranges::minmax(hull, {}, &Vec::y);
    const Vec half{(left.x + right.x) / 2, (top.y + bottom.y) / 2};
    for (Vec& corner : hull) {
        corner = half - centre +
                 Vec{(corner.x - half.x) * (1 - 2 * skin / (right.x - left.x)),
                     (corner.y - half.y) * (1 - 2 * skin / (bottom.y - top.y))};
    }
    for (std::size_t first = 1; first + 1 < hull.size(); first += most_corners - 2) {
        Polygon& piece = pieces.emplace_back(1, hull.front());
        for (std::size_t index = first; index < hull.size() && piece.size() < most_corners; ++index)
            piece.push_back(hull[index]);
    }
}

std::vector<std::uint32_t> rim_of(std::span<const RowStretch> stretches, std::size_t cells, Patch& filled) {
    std::vector<std::uint32_t> rim(cells + 1);
    const std::ptrdiff_t stride = filled.offset({0, 1});
    std::size_t count = 0;
    std::uint32_t index = 0;
    for (const RowStretch stretch : stretches) {
        const std::uint8_t* cell = &filled[{stretch.left, stretch.y}];
        const auto is_full = [&](int x) { return unsigned{cell[x - stride]} & cell[x] & cell[x + stride]; };
        unsigned before = 0;
        unsigned here = is_full(0);
        for (int x = 0; x < stretch.length(); ++x) {
            const unsigned after = is_full(x + 1);
            rim[count] = index++;
            count += 1 - (before & here & after);
            before = std::exchange(here, after);
        }
    }
    return {rim.begin(), rim.begin() + static_cast<std::ptrdiff_t>(count)};
}

// The stretches of one piece form a tree, unless some go round a hole.
bool has_holes(std::span<const RowStretch> stretches) {
    std::size_t links = 0;
    for_each_touching(stretches, [&](std::size_t /*upper*/, std::size_t /*lower*/) { ++links; });
    return links >= stretches.size();
}

// Sums the moments of mass over cells, about the origin of the body's frame.
struct Moments {
    double mass = 0;
    double x = 0;
    double y = 0;
    double squares = 0;

    void add(RowStretch cells, double density) {
        const double length = cells.length();
        const double middle = (cells.left + cells.right - 1) / 2.0;
        const double more = density * length;
        mass += more;
        x += more * middle;
        y += more * cells.y;
        squares += more * (middle * middle + cells.y * cells.y + (length * length + 1) / 12);
    }
};

}  // namespace

BodyShape::BodyShape(const World& world, std::span<const Member> members) : ids(members.size()) {
    const MaterialTable& materials = world.materials();
    const std::uint8_t* const origin = world.grid.row(MaterialPlane, 0);
    const std::ptrdiff_t stride = world.grid.row(MaterialPlane, 1) - origin;
    std::ranges::transform(members, ids.begin(),
                           [&](const Member& each) { return origin[each.at.y * stride + each.at.x]; });
    const std::vector<RowStretch> stretches = stretches_of(members);
    Moments weighed;
    Moments even;
    double brittle_strength = 0;
    int brittle = 0;
    Rect box = Rect::of(members.front().own);
    const MaterialId* id = ids.data();
    for (const RowStretch stretch : stretches) {
        even.add(stretch, 1);
        box = box.joined({stretch.left, stretch.y, stretch.right, stretch.y + 1});
        // Each run of one material is added at once.
        for (RowStretch run{stretch.y, stretch.left, stretch.left}; run.left < stretch.right;
             run.left = run.right) {
            const MaterialId first = *id;
            for (; run.right < stretch.right && *id == first; ++id) ++run.right;
            // The density is clamped because the solver cannot settle stacks with more extreme mass ratios.
            weighed.add(run, std::clamp(materials[first].density, 50.0, 25'000.0));
            bounce += static_cast<float>(materials[first].bounce * run.length() /
                                         static_cast<double>(members.size()));
            if (!materials.chemistry().tags().brittle.contains(first)) continue;
            brittle += run.length();
            brittle_strength += materials[first].strength * run.length();
        }
    }
    mass = static_cast<float>(weighed.mass);
    centre = {static_cast<float>(weighed.x / weighed.mass), static_cast<float>(weighed.y / weighed.mass)};
    inertia =
        static_cast<float>(weighed.squares - (weighed.x * weighed.x + weighed.y * weighed.y) / weighed.mass);
    middle = {static_cast<float>(even.x / even.mass), static_cast<float>(even.y / even.mass)};
    filled.reset(box.grown(1));
    float furthest = 0;  // squared
    for (const RowStretch stretch : stretches) {
        std::fill_n(&filled[{stretch.left, stretch.y}], stretch.length(), 1);
        for (const int x : {stretch.left, stretch.right - 1}) {
            const Vec arm = Vec::of({x, stretch.y}) - centre;
            furthest = std::max(furthest, dot(arm, arm));
        }
    }
    radius = std::sqrt(furthest) + 0.7F;
    rim = rim_of(stretches, members.size(), filled);
    pivot = centre.cell();
    thinnest = std::min(box.width(), box.height());
    shatters_at = std::cmp_greater(2 * brittle, members.size())
                      ? static_cast<float>(1.5 + brittle_strength / brittle / 10)
                      : std::numeric_limits<float>::infinity();

    const ConvexCover cover = convex_cover(stretches, members.size());
    convex_ = cover.hulls.size() == 1;
    is_porous = cover.is_porous;
    is_hollow = has_holes(stretches);
    if ((circle = circle_of(members, box))) {
        circle->first = circle->first - centre;
        return;
    }
    for (const auto& hull : cover.hulls) add_pieces(hull, centre, pieces);
}

bool BodyShape::fits(const World& world, std::span<const Member> members) const {
    const std::uint8_t* const origin = world.grid.row(MaterialPlane, 0);
    const std::ptrdiff_t stride = world.grid.row(MaterialPlane, 1) - origin;
    return std::ranges::equal(ids, members, {}, {},
                              [&](const Member& each) { return origin[each.at.y * stride + each.at.x]; });
}

}  // namespace scree
