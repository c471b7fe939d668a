#include "follower.hpp"

namespace scree {

bool Follower::start(const World& world, Point cell) {
    const int index = world.body_set.point_at(cell, limits::world_side).body;
    if (index != no_body)
        last_ = {Vec::of(world.body_set[index].bounds.middle()), world.body_set[index].members.size()};
    return index != no_body;
}

void Follower::follow(const World& world, Camera& camera) {
    if (world.body_set.bodies.empty()) stop();
    if (!last_) return;
    const auto unlikeness = [last = *last_](const Body& body) {
        const auto cells = static_cast<float>(body.members.size());
        return (Vec::of(body.bounds.middle()) - last.middle).length() +
               100 * std::abs(cells - static_cast<float>(last.cells)) /
                   std::max(cells, static_cast<float>(last.cells));
    };
    const Body& body = *std::ranges::min_element(world.body_set.bodies, {}, unlikeness);
    last_ = {Vec::of(body.bounds.middle()), body.members.size()};
    // The view eases toward the body, since its bounds jitter as it turns.
    camera.ease_toward(last_->middle.x, last_->middle.y, 0.2);
}

}  // namespace scree
