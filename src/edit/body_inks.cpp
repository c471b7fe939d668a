#include "body_inks.hpp"

#include "bodies/membership.hpp"

namespace scree {
namespace {

std::vector<int> bodies_under(const World& world, std::span<const Span> shape) {
    const Rect bounds = bounds_of(shape);
    std::vector<Span> sorted(shape.begin(), shape.end());
    const auto start_of = [](const Span& span) { return Point{span.left, span.y}; };
    std::ranges::sort(sorted, comes_before, start_of);
    const auto is_covered = [&](const Member& each) {
        const auto after = std::ranges::upper_bound(sorted, each.at, comes_before, start_of);
        return after != sorted.begin() && after[-1].cells().contains(each.at);
    };
    std::vector<int> found;
    for (int index = 0; index < world.body_set.count(); ++index) {
        const Body& body = world.body_set[index];
        if (!body.bounds.clipped(bounds).empty() && std::ranges::any_of(body.members, is_covered))
            found.push_back(index);
    }
    return found;
}

}  // namespace

void BodyInk::before_painting(Point at) {
    if (ink_.body == true) {
        if (!world_.body_cells.contains(at) && loosened_.size() <= limits::cells_in_bodies &&
            (ink_.material || world_.materials().rigid().contains(world_.material_at(at))))
            loosened_.push_back(at);
    } else if ((ink_.material || ink_.body == false) && world_.body_cells.contains(at)) {
        world_.body_cells.erase(at);
        *world_.grid.cells().in(ShadePlane, world_.grid.cells().at(at)) &= 255U - shade_bits::loosened;
    }
}

void BodyInk::finish(std::span<const Span> shape) {
    if (shape.empty()) return;
    if (ink_.body == true) {
        const bool too_many = loosened_.size() > limits::cells_in_bodies;
        std::erase_if(loosened_,
                      [&](Point at) { return !world_.materials().rigid().contains(world_.material_at(at)); });
        const std::vector<int> absorbed = bodies_under(world_, shape);
        if (too_many && !loosened_.empty()) {
            has_room_for(world_, limits::cells_in_bodies, {});
        } else if (!loosened_.empty() || absorbed.size() > 1) {
            make_bodies(world_, std::move(loosened_), absorbed);
        }
    } else if (ink_.material || ink_.body == false) {
        drop_released_members(world_, bounds_of(shape));
    }
    // The stirring and carrying inks are for loose cells.
    if ((!ink_.velocity && !ink_.spin) || ink_.stir || ink_.carry) return;
    for (const int index : bodies_under(world_, shape)) {
        Body& body = world_.body_set[index];
        const Vec middle = Vec::of(body.bounds.first() + body.bounds.last()) * 0.5F;
        Vec velocity = body.velocity_at(middle);
        if (ink_.velocity)
            velocity = {static_cast<float>(ink_.velocity->x), static_cast<float>(ink_.velocity->y)};
        if (ink_.spin) body.spin = static_cast<float>(*ink_.spin) * one_turn_a_second;
        body.velocity = velocity - (middle - body.pose.origin).turned() * body.spin;
        body.still = 0;
    }
}

}  // namespace scree
