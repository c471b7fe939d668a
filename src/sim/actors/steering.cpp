// The player's character moves as the input says. Speeds are in parts of a cell a tick.
#include "kinematics.hpp"

namespace scree {
namespace {

constexpr int jump_speed = 540;  // It rises 14 cells.
constexpr int highest_step = 4;  // cells

int toward(int value, int goal, int most) {
    return value + std::clamp(goal - value, -most, most);
}

// A light body is pushed along, and a heavy one does not overcome its friction.
void shove(const Viewpoint& view, int side) {
    constexpr float strength = 60'000;  // density times cells
    constexpr float fastest = 0.5F;     // cells a tick
    for (Point step{side * (view.girth + 1), view.head().y}; step.y <= 0; ++step.y) {
        const int index = view.body_at(step);
        if (index == no_body) continue;
        Body& body = view.world.body_set[index];
        const float mass =
            static_cast<float>(body.members.size()) * view.materials.physics(view.id(step)).density;
        const Vec way = Vec::of(view.in_grid({side, 0}));
        body.velocity = body.velocity + way * std::clamp(fastest - dot(body.velocity, way), 0.F,
                                                         std::min(strength / mass, 0.3F));
        body.still = 0;
        return;
    }
}

// It takes a low step in its stride, and ducks under the edge of a ceiling. Returns whether nothing stopped
// it.
bool run_across(Viewpoint& view, int speed) {
    return travel(view, {1, 0}, speed, [&](Point way) {
        if (view.fits(way)) return true;
        for (const int vertical : {-1, 1}) {
            for (int cells = 1; cells <= highest_step && view.exists({0, vertical * cells}) &&
                                view.fits({0, vertical * cells});
                 ++cells) {
                if (!view.fits({way.x, vertical * cells})) continue;
                view.shift({0, vertical * cells * unit});
                return true;
            }
        }
        shove(view, way.x);
        return false;
    });
}

// A head that clips a corner slips round it. Returns the speed that is left.
int rise_or_fall(Viewpoint& view, int speed) {
    const bool is_free = travel(view, {0, 1}, speed, [&](Point way) {
        if (view.fits(way)) return true;
        for (const int aside : {1, -1, 2, -2}) {
            if (way.y > 0 || !view.exists({aside, 0}) || !view.fits({aside, 0}) || !view.fits({aside, -1}))
                continue;
            view.shift({aside * unit, 0});
            return true;
        }
        return false;
    });
    if (is_free) return speed;
    if (speed > 2 * unit) view.world.events.push_back(Event::of(Cue::Thud, view.actor.feet()));
    return after_a_blow(view, speed, speed > 0 ? underfoot : view.head() - Point{0, 1});
}

Point speed_of_ground(const Viewpoint& view) {
    for (const int aside : {0, -1, 1}) {
        if (const Point speed = speed_of_body(view, {aside, 1}); speed != Point{}) return speed;
    }
    return {};
}

// One who presses jump just above the ground means to jump again, and not to hover.
bool is_about_to_land(const Viewpoint& view) {
    return view.world.player.jump_wish > 0 && (!view.fits({0, 3}) || !view.fits({0, 7}));
}

int fall_or_hover(const Viewpoint& view, const Input& input, int speed) {
    constexpr int lift = 110;
    constexpr int fastest_rise = 64;
    Player& player = view.world.player;
    const int pull = pull_on(view).y;
    player.is_leaping = player.is_leaping && speed < 0;
    speed += pull + (player.is_leaping && !input.jump ? pull : 0) + (input.down ? 16 : 0);
    player.is_hovering = input.jump && player.hover > 0 && speed > -fastest_rise && !is_about_to_land(view);
    if (!player.is_hovering) return speed;
    --player.hover;
    return std::max(speed - lift, -fastest_rise);
}

Point swim_by(const Viewpoint& view, const Input& input, int pace, Point speed) {
    const bool is_mired = view.habitat.sticky.contains(view.id({}));
    const int stroke = is_mired ? unit / 6 : unit * 5 / 8;
    const int idle = view.is_liquid(view.head() + Point{0, 2}) && !is_mired ? -unit / 6 : unit / 12;
    const Point wanted = current_at(view, view.waist()) + Point{pace * 3 / 4, input.down   ? stroke
                                                                              : input.jump ? -stroke
                                                                                           : idle};
    return speed + Point{(wanted.x - speed.x) / 5, (wanted.y - speed.y) / 5};
}

}  // namespace

void steer(Viewpoint& view, const Input& input) {
    Actor& actor = view.actor;
    Player& player = view.world.player;
    player.jump_wish = input.jump && !player.was_jumping ? Player::grace : std::max(player.jump_wish - 1, 0);
    player.was_jumping = input.jump;
    player.is_hovering = false;
    if (!view.fits({})) return get_free(view);

    Point speed = view.speed();
    const bool swims =
        view.is_liquid(view.waist()) && (view.is_liquid({}) || view.is_liquid(view.waist() - Point{0, 1}));
    const bool stands = !view.fits(underfoot) && speed.y >= 0 && speed.y <= 2 * unit;
    const bool can_push_off = swims ? !view.is_liquid(view.head()) : stands;
    player.footing = can_push_off ? Player::grace : std::max(player.footing - 1, 0);
    if (stands || swims) player.hover = Player::full_hover;
    if (input.move != 0) actor.facing = input.move < 0 ? std::int8_t{-1} : std::int8_t{1};

    const int pace = static_cast<int>(input.move * view.kind.speed * unit) * (255 - actor.chill) /
                     (view.is_stuck() ? 1020 : 255);
    const Point ground = stands ? speed_of_ground(view) : Point{};
    // What has been thrown faster than it can run keeps most of that speed.
    const bool is_flung = std::abs(speed.x) > view.kind.speed * unit && pace * speed.x >= 0;
    if (swims && !(player.is_leaping && speed.y < 0)) {
        speed = swim_by(view, input, pace, speed);
    } else if (stands) {
        speed = {toward(speed.x, pace + ground.x, 64), 0};
    } else {
        speed = {toward(speed.x, pace, is_flung ? 3 : 32), fall_or_hover(view, input, speed.y)};
    }
    if (player.footing > 0 && (player.jump_wish > 0 || (swims && input.jump && !player.is_leaping))) {
        speed.y = std::min(ground.y, 0) - (view.is_stuck() ? jump_speed / 2 : jump_speed);
        player.jump_wish = player.footing = 0;
        player.is_leaping = true;
    }
    player.is_leaping = player.is_leaping && speed.y < 0;
    actor.stance = swims                    ? Actor::Stance::Swimming
                   : stands && speed.y == 0 ? Actor::Stance::Standing
                                            : Actor::Stance::Falling;

    if (!run_across(view, speed.x))
        speed.x = std::abs(speed.x) > unit
                      ? after_a_blow(view, speed.x, view.waist() + Point{2 * sign_of(speed.x), 0})
                      : speed.x / 2;
    // Its feet follow the ground down a slope, and a body that sinks.
    for (int drop = 1; drop <= highest_step && actor.stance == Actor::Stance::Standing &&
                       view.exists({0, drop}) && view.fits({0, drop});
         ++drop) {
        if (view.fits({0, drop + 1})) continue;
        view.shift({0, drop * unit});
        break;
    }
    if (view.exists({})) speed.y = rise_or_fall(view, speed.y);
    view.set_speed(speed);
    if (actor.stance != Actor::Stance::Falling)
        actor.stride = static_cast<std::uint8_t>(actor.stride + std::abs(pace) / 24);
}

}  // namespace scree
