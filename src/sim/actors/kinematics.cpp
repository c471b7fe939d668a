#include "kinematics.hpp"

namespace scree {
namespace {

const Body* moving_body_at(const Viewpoint& view, Point step) {
    const int index = view.body_at(step);
    return index == no_body || view.world.body_set[index].sleeps() ? nullptr : &view.world.body_set[index];
}

// Says whether something such as glue, concrete or ice has set round the actor. One that has only just been
// put down may still step clear.
bool is_encased(const Viewpoint& view) {
    const auto is_set = [&](Point step) {
        return view.exists(step) && view.blocks(step) && view.id(step) >= view.materials.first_solid() &&
               !view.world.body_cells.contains(view.place(step));
    };
    return view.actor.age > 8 && view.actor.held == 0 && is_set({}) && is_set({-1, 0}) && is_set({1, 0});
}

}  // namespace

bool Viewpoint::is_firm(Point step) const {
    if (id(step) < materials.first_solid() && speed_of(cells_, place(step)) != Point{}) return false;
    return std::ranges::count_if(
               facing_steps, [&](Point next) { return habitat.obstacles.contains(id(step + next)); }) >= 2;
}

Point pull_on(const Viewpoint& view) {
    const Frame& frame = view.frame;
    const int down = frame.strength / 26;
    return {down * frame.tilt / Frame::unit, down};
}

int after_a_blow(const Viewpoint& view, int speed, Point obstacle) {
    constexpr int harmless = 4 * unit;
    const int bounce = view.materials.physics(view.id(obstacle)).bounce;
    if (bounce > 0 && std::abs(speed) > unit / 2) return -speed * bounce / 256;
    if (view.kind.fragile) view.actor.hurt(Actor::full_health);
    if (std::abs(speed) > harmless && view.actor.held == 0) {
        const bool is_soft = view.materials.physics(view.id(obstacle)).state == State::Powder;
        view.actor.hurt((std::abs(speed) - harmless) / (is_soft ? 3 : 1));
        view.actor.stun(50);
        if (!is_soft) bleed(view, (std::abs(speed) - harmless) / 128);
    }
    return 0;
}

Point current_at(const Viewpoint& view, Point step) {
    if (!view.exists(step)) return {};
    return view.in_frame((velocity_of_cell(view.world, view.place(step)) * unit).cell());
}

Point speed_of_body(const Viewpoint& view, Point step) {
    const Body* const body = moving_body_at(view, step);
    return body == nullptr ? Point{}
                           : view.in_frame((body->velocity_at(Vec::of(view.place(step))) * unit).cell());
}

void get_free(Viewpoint& view) {
    Point shove;
    bool is_in_powder = true;
    for (Point step = view.head(); step.y <= 0; ++step.y) {
        if (!view.blocks(step)) continue;
        is_in_powder = is_in_powder && view.id(step) < view.materials.first_solid();
        if (shove == Point{}) shove = speed_of_body(view, step);
    }
    if (const int force = std::max(std::abs(shove.x), std::abs(shove.y)); force > unit) {
        view.actor.hurt(force / 3);
        bleed(view, 2);
    }
    if (is_encased(view)) return view.set_speed({});
    view.set_speed(shove);
    const int side = shove.x != 0 ? sign_of(shove.x) : view.actor.facing;
    for (int distance = 1; distance <= 3; ++distance) {
        for (const Point way : {Point{0, -1}, Point{side, 0}, Point{-side, 0}, Point{0, 1}}) {
            // It never passes the face of a solid that it is not already in.
            const Point end = way.y < 0 ? view.head() : way.y > 0 ? Point{} : view.waist();
            const bool is_walled = distance > 1 && !view.blocks(end) && view.blocks(end + way);
            if (!is_walled && view.exists(way * distance) && view.fits(way * distance))
                return view.shift(way * distance * unit);
        }
    }
    const Point above = view.head() - Point{0, 1};
    if (is_in_powder && !view.is_helpless() && view.is_due(12) &&
        view.id(above) < view.materials.first_solid() && view.exists({0, -1}))
        view.shift({0, -unit});
}

}  // namespace scree
