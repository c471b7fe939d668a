#pragma once

#include "grid/speed.hpp"
#include "viewpoint.hpp"

// A kinematic controller moves each actor a cell at a time, so that no wall is too thin to stop it.
namespace scree {

inline constexpr int unit = Actor::unit;

// Moves along one axis, and asks `enter` about each new cell. Returns whether it has gone all the way.
template <class Enter>
bool travel(Viewpoint& view, Point axis, int distance, Enter enter) {
    const Point way = axis * sign_of(distance);
    for (int left = std::abs(distance); left > 0 && view.exists({}); left -= unit) {
        const Point part = way * std::min(left, unit);
        const Point next = view.actor.place + view.in_grid(part);
        if (Point{next.x >> 8, next.y >> 8} != view.actor.feet() && !enter(way)) return false;
        view.shift(part);
    }
    return true;
}

// Actors fall more gently than grains do, or a hop would be over before it was seen.
Point pull_on(const Viewpoint& view);
// Returns the speed that is left after a blow, which hurts if it is hard and the obstacle is not bouncy.
int after_a_blow(const Viewpoint& view, int speed, Point obstacle);
Point current_at(const Viewpoint& view, Point step);
Point speed_of_body(const Viewpoint& view, Point step);
// Something has taken the actor's room. It is shoved aside, or claws its way up through powder.
void get_free(Viewpoint& view);

}  // namespace scree
