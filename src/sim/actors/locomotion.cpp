// Each gait moves an actor in its own way.
#include "grid/speed.hpp"
#include "kinematics.hpp"

namespace scree {
namespace {

using Stance = Actor::Stance;
using Aim = Actor::Aim;

// Returns the speed that the actor wants along the way that it faces.
int pace_of(const Viewpoint& view) {
    const Actor& actor = view.actor;
    const bool must_keep_going = view.kind.gait == Gait::Fly || actor.stance == Stance::Swimming;
    if (view.is_helpless() || (!must_keep_going && (actor.aim == Aim::Rest || actor.aim == Aim::Eat)))
        return 0;
    const double hurry = actor.aim == Aim::Flee || actor.aim == Aim::Chase ? 2.2
                         : actor.aim == Aim::Eat                           ? 0.3
                                                                           : 1;
    return static_cast<int>(view.kind.speed * unit * hurry) * actor.facing * (255 - actor.chill) /
           (view.is_stuck() ? 2550 : 255);
}

// Goes where its speed takes it. Returns whether something stopped it sideways.
bool coast(Viewpoint& view, Point speed) {
    const auto has_room = [&](Point way) { return view.fits(way); };
    const bool is_stopped = !travel(view, {1, 0}, speed.x, has_room);
    if (is_stopped) speed.x = after_a_blow(view, speed.x, view.waist() + Point{sign_of(speed.x), 0});
    if (!travel(view, {0, 1}, speed.y, has_room))
        speed.y = after_a_blow(view, speed.y, speed.y > 0 ? underfoot : view.head() - Point{0, 1});
    view.set_speed(speed);
    return is_stopped;
}

// Returns whether the actor would rather not take the next step, over a brink or into deep water.
bool balks(const Viewpoint& view, int side) {
    const Actor& actor = view.actor;
    if (actor.aim == Aim::Flee || actor.burning > 0 || view.is_helpless()) return false;
    const int deepest = view.kind.climbs ? 16 : 12;
    int water = 0;
    for (Point step{side, 1 - view.height}; step.y <= deepest; ++step.y) {
        if (step.y > 0 && view.blocks(step)) return false;
        if (view.is_liquid(step) && ++water > view.height / 2)
            return !view.kind.amphibious &&
                   (!view.kind.climbs || view.roll(Viewpoint::Question::Daring) % 6 != 0);
    }
    return true;
}

bool can_scale(const Viewpoint& view, int side) {
    const bool is_desperate = view.actor.aim != Aim::Roam || view.actor.stance == Stance::Swimming ||
                              view.roll(Viewpoint::Question::Daring) % 4 == 0;
    if (!view.kind.climbs || view.is_helpless()) return false;
    int clear = 0;
    for (int up = 0; up < (is_desperate ? 48 : 14) + view.height && view.exists({side, -up}); ++up) {
        if (view.habitat.obstacles.contains(view.far_id({0, -up}))) return false;
        clear = view.habitat.obstacles.contains(view.far_id({side, -up})) ? 0 : clear + 1;
        if (clear == view.height) return true;
    }
    return false;
}

// Goes across, and up any low step. A wall is climbed, or else turned back from.
void stride(Viewpoint& view, Point& speed, int highest_step) {
    const int side = sign_of(speed.x);
    const bool is_willed = side == view.actor.facing;
    bool is_at_a_wall = false;
    const auto enter = [&](Point way) {
        // A long animal stops when its nose meets a wall, and not its middle.
        const int nose = view.kind.sprite.size.width / 2;
        if (nose > 2 && is_willed && view.blocks({side * nose, -nose - 3}) &&
            view.blocks({side * nose, -nose - 1}) && view.blocks({side * nose, 0}))
            return false;
        if (view.fits(way)) return !is_willed || view.actor.stance != Stance::Standing || !balks(view, side);
        for (int up = 1; up <= highest_step && !view.blocks(view.head() - Point{0, up}); ++up) {
            if (!view.fits({side, -up}) || !view.exists({0, -up})) continue;
            view.shift({0, -up * unit});
            return true;
        }
        is_at_a_wall = true;
        return false;
    };
    if (travel(view, {1, 0}, speed.x, enter)) return;
    speed.x = 0;
    if (!is_willed || view.is_helpless()) return;
    if (is_at_a_wall && can_scale(view, side)) {
        view.actor.stance = Stance::Climbing;
    } else {
        view.turn_round();
        view.actor.patience = std::max<std::uint8_t>(view.actor.patience, 4);
    }
}

void climb(Viewpoint& view) {
    const Point ahead{view.actor.facing, 0};
    view.set_speed({});
    if (view.fits(ahead)) {
        view.shift(ahead * unit);
    } else if (!view.is_helpless() &&
               travel(view, {0, 1}, -unit / 5, [&](Point way) { return view.fits(way); })) {
        view.actor.stride = static_cast<std::uint8_t>(view.actor.stride + 4);
        return;
    }
    view.actor.stance = Stance::Falling;
}

void paddle(Viewpoint& view) {
    view.actor.stance = Stance::Swimming;
    const bool is_low = view.is_liquid({0, -(2 * view.height + 1) / 3});
    // Nobody can swim in what is sticky: it sucks them slowly down.
    const bool is_mired = view.habitat.sticky.contains(view.id({}));
    const bool floats = view.kind.floats && view.actor.is_alive() && !is_mired;
    const Point wanted =
        current_at(view, view.waist()) +
        Point{pace_of(view) * 2 / 3, floats && is_low ? -unit / 4 : unit / (is_mired ? 20 : 10)};
    Point speed = view.speed();
    speed = speed + Point{(wanted.x - speed.x) / 6, (wanted.y - speed.y) / 6};
    stride(view, speed, view.height / 2 + 3);
    if (!travel(view, {0, 1}, speed.y, [&](Point way) { return view.fits(way); })) speed.y = 0;
    view.set_speed(speed);
}

void walk(Viewpoint& view) {
    Actor& actor = view.actor;
    if (actor.stance == Stance::Climbing) return climb(view);
    if (view.is_liquid(view.waist()) &&
        (view.is_liquid({}) || view.is_liquid(underfoot) || view.is_liquid(view.waist() - Point{0, 1})))
        return paddle(view);
    Point speed = view.speed();
    if (!view.blocks(underfoot) || speed.y < 0 || speed.y > unit / 2) {
        actor.stance = Stance::Falling;
        // A hop that meets a step goes on once it is above it.
        const bool hops = view.kind.gait == Gait::Hop && !view.is_helpless() && std::abs(speed.x) < unit;
        if (hops && speed.y < 0) speed.x = pace_of(view) * 3 / 2;
        if (coast(view, speed + pull_on(view)) && hops && speed.y >= 0) view.turn_round();
        return;
    }
    actor.stance = Stance::Standing;
    const int pace = pace_of(view);
    const int wanted = pace + speed_of_body(view, underfoot).x;
    speed = {std::abs(wanted - speed.x) < 4 ? wanted : speed.x + (wanted - speed.x) / 4, 0};
    stride(view, speed, view.kind.gait == Gait::Hop ? 4 : 3);
    // Its feet follow the ground down a slope.
    for (int drop = 1; drop <= 2 && view.exists({}) && !view.blocks(underfoot); ++drop) {
        if (view.blocks({0, drop + 1}) && view.exists({0, drop})) view.shift({0, drop * unit});
    }
    if (view.kind.gait == Gait::Hop && speed.x != 0 && pace != 0 && view.exists({}) && view.is_due(5) &&
        view.blocks({actor.facing * 6, 4}))
        speed.y = -unit;
    view.set_speed(speed);
}

// Steers through the air or the water, and turns back where that ends.
template <class IsHome>
void cruise(Viewpoint& view, Point current, IsHome is_home) {
    Actor& actor = view.actor;
    const int pace = pace_of(view);
    const Point wanted = current + Point{pace, -actor.rising * std::abs(pace) * 2 / 3};
    Point speed = view.speed();
    speed = speed + Point{(wanted.x - speed.x) / 8, (wanted.y - speed.y) / 8};
    const int nose = view.kind.sprite.size.width / 2;
    const auto enter = [&](Point way) {
        const Point lead = way.x != 0 ? view.waist() + way * nose : way.y < 0 ? view.head() + way : way;
        return view.fits(way) && view.exists(way) && is_home(lead);
    };
    if (!travel(view, {1, 0}, speed.x, enter)) {
        actor.facing = static_cast<std::int8_t>(-sign_of(speed.x));
        speed.x = 0;
    }
    if (!travel(view, {0, 1}, speed.y, enter)) {
        actor.rising = static_cast<std::int8_t>(sign_of(speed.y));
        speed.y = 0;
    }
    view.set_speed(speed);
}

bool is_thrown(const Viewpoint& view) {
    return std::max(std::abs(view.actor.speed_x), std::abs(view.actor.speed_y)) > 2 * unit;
}

void fly(Viewpoint& view) {
    if (view.is_helpless() || is_thrown(view) || view.is_liquid(view.waist())) return walk(view);
    view.actor.stance = Stance::Flying;
    cruise(view, {}, [&](Point step) { return !view.is_liquid(step) && !view.blocks(step); });
}

void swim(Viewpoint& view) {
    Actor& actor = view.actor;
    if (view.is_liquid(view.waist())) {
        actor.stance = Stance::Swimming;
        // A dead fish floats up.
        const Point current = current_at(view, view.waist()) - Point{0, actor.is_alive() ? 0 : unit / 4};
        return cruise(view, current, [&](Point step) {
            return view.is_liquid(step) ||
                   (!view.blocks(step) && view.id(step) >= view.materials.first_solid());
        });
    }
    actor.stance = Stance::Falling;
    Point speed = view.speed() + pull_on(view);
    if (view.blocks(underfoot)) {
        speed.x /= 2;
        if (view.is_due(24) && !view.is_helpless()) {
            if (view.roll(Viewpoint::Question::Whim) % 3 == 0) view.turn_round();
            speed = {actor.facing * unit / 3, -unit};
        }
    }
    coast(view, speed);
}

void drift(Viewpoint& view) {
    view.actor.stance = Stance::Flying;
    const int pace = static_cast<int>(view.kind.speed * unit);
    const Point wanted{view.actor.facing * pace,
                       view.is_liquid(view.waist()) ? -unit / 2 : -pace * (2 + view.actor.rising) / 2};
    const Point speed = view.speed();
    coast(view, speed + Point{(wanted.x - speed.x) / 12, (wanted.y - speed.y) / 12});
}

void roll(Viewpoint& view) {
    view.actor.stance = Stance::Falling;
    Point speed = view.speed() + pull_on(view);
    if (view.is_liquid(view.waist())) speed = {speed.x * 7 / 8, speed.y * 7 / 8};
    const auto has_room = [&](Point way) { return view.fits(way); };
    if (!travel(view, {1, 0}, speed.x, has_room)) speed.x = -speed.x / 3;
    if (!travel(view, {0, 1}, speed.y, has_room)) speed = {speed.x * 2 / 3, -speed.y / 3};
    view.set_speed(speed);
}

}  // namespace

void move_actor(Viewpoint& view) {
    Actor& actor = view.actor;
    if (!view.fits({})) {
        get_free(view);
    } else if (actor.held > 0) {
        actor.stance = Stance::Falling;
        coast(view, view.speed());
    } else if (view.kind.gait == Gait::Fly) {
        fly(view);
    } else if (view.kind.gait == Gait::Swim) {
        swim(view);
    } else if (view.kind.gait == Gait::Drift) {
        drift(view);
    } else if (view.kind.gait == Gait::Roll) {
        roll(view);
    } else {
        walk(view);
    }
    const bool beats =
        actor.stance == Stance::Flying || (actor.stance == Stance::Falling && actor.is_alive());
    actor.stride =
        static_cast<std::uint8_t>(actor.stride + (beats ? 7 : std::min(std::abs(view.speed().x) / 12, 10)));
}

}  // namespace scree
