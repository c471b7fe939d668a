#include "form.hpp"

#include "outline.hpp"

namespace scree {
namespace {

// Box2D keeps shapes this far from what they rest on, so each is made smaller by as much. In cells.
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

std::vector<std::uint32_t> rim_of(std::span<const Member> members, Patch& filled) {
    std::vector<std::uint32_t> rim;
    for (std::uint32_t index = 0; index < members.size(); ++index) {
        if (!std::ranges::all_of(facing_steps,
                                 [&](Point step) { return filled[members[index].own + step] != 0; }))
            rim.push_back(index);
    }
    return rim;
}

}  // namespace

Form::Form(const World& world, std::span<const Member> members) {
    const MaterialTable& materials = world.materials();
    double total = 0;
    double x = 0;
    double y = 0;
    double squares = 0;
    double brittle_strength = 0;
    std::size_t brittle = 0;
    Point sum;
    Rect box = Rect::of(members.front().own);
    for (const Member& each : members) {
        const Material& material = materials[ids.emplace_back(world.material_at(each.at))];
        // Much lighter or heavier, and stacks would not be solved.
        const double density = std::clamp(material.density, 50.0, 25'000.0);
        total += density;
        x += density * each.own.x;
        y += density * each.own.y;
        squares += density * (each.own.x * each.own.x + each.own.y * each.own.y + 1.0 / 6);
        sum = sum + each.own;
        box = box.joined(Rect::of(each.own));
        if (!materials.chemistry().tags().brittle.contains(ids.back())) continue;
        ++brittle;
        brittle_strength += material.strength;
    }
    mass = static_cast<float>(total);
    centre = {static_cast<float>(x / total), static_cast<float>(y / total)};
    inertia = static_cast<float>(squares - (x * x + y * y) / total);
    middle = Vec::of(sum) * (1 / static_cast<float>(members.size()));
    filled.reset(box.grown(1));
    for (const Member& each : members) filled[each.own] = 1;
    rim = rim_of(members, filled);
    pivot = centre.cell();
    thinnest = std::min(box.width(), box.height());
    shatters_at = 2 * brittle > members.size()
                      ? static_cast<float>(1.5 + brittle_strength / static_cast<double>(brittle) / 10)
                      : std::numeric_limits<float>::infinity();

    const std::vector<std::vector<Vec>> hulls = convex_cover(members);
    convex_ = hulls.size() == 1;
    for (const Member& each : members)
        radius = std::max(radius, (Vec::of(each.own) - centre).length() + 0.7F);
    if ((circle = circle_of(members))) {
        circle->first = circle->first - centre;
        return;
    }
    for (const auto& hull : hulls) add_pieces(hull, centre, pieces);
}

bool Form::fits(const World& world, std::span<const Member> members) const {
    const std::uint8_t* const origin = world.grid.row(MaterialPlane, 0);
    const std::ptrdiff_t stride = world.grid.row(MaterialPlane, 1) - origin;
    return std::ranges::equal(ids, members, {}, {},
                              [&](const Member& each) { return origin[each.at.y * stride + each.at.x]; });
}

}  // namespace scree
