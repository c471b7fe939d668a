// These rules move cells that have speed, and say what happens where their paths end.
#include <algorithm>

#include "glide.hpp"
#include "mover.hpp"

namespace scree {
namespace {

constexpr int fastest_slide = 4 * one_cell;
constexpr int fastest_stream = 6 * one_cell;

// Returns a random share of `speed`, from `least` to `least + 15` thirty-seconds.
constexpr int share(int speed, int least, std::uint64_t bits) {
    return speed * (least + static_cast<int>(bits & 15U)) / 32;
}

}  // namespace

// Flattening this into one function keeps the speed and the place in registers.
[[gnu::flatten]] void Mover::fly() {
    const Pull& pull = context_.pull;
    Point speed = speed_at({});
    const bool grounded = speed.y == 0 && !is_open(down);
    if (physics_.state == State::Gas) {
        speed = {speed.x * 7 / 8, speed.y * 7 / 8};
    } else if (speed.y == 0) {
        speed = {speed.x == 0 && !grounded ? pull.start_across : std::max(speed.x, -top_speed), pull.start};
    } else {
        speed = speed_in_flight(pull, speed);
        if (physics_.slow) speed = {speed.x * 15 / 16, std::min(speed.y, slow_speed)};
        if (material(down) == empty_id && glide(speed)) return;
    }

    const Point from = at_;
    // Most cells in a settling pile are hemmed in, and can skip the walk.
    if (speed.y < 0 || is_open(down) || is_open({sign_of(speed.x), 0})) travel(speed);
    const bool moved = at_ != from;
    if (speed.x != 0 && !is_open({sign_of(speed.x), 0})) hit_side(speed);
    if (speed.y < 0 && !is_open(up)) {
        const int ahead = speed_at(up).y;
        speed.y = ahead < 0 ? (speed.y + ahead) / 2 : std::min(pull.start, 1);
    } else if (speed.y > 0 && !is_open(down)) {
        land(speed, grounded ? 0 : speed.y, moved);
    }
    set_speed({}, speed);
    if (at_ == from) stay();
}

// Moves the cell if its whole path is empty. Whatever it meets at the end is left for the next tick.
bool Mover::glide(Point speed) {
    const Glide path(context_, speed);
    if (!path.exists()) return false;
    const std::uint8_t* here = cell_;
    for (int index = 0; index < path.length(); ++index) {
        if (*(here += path.stride(index)) != empty_id) return false;
    }
    set_speed({}, speed);
    move(path.step());
    return true;
}

// Walks a 4-connected Bresenham line: one cell across or along at a time, never both, so that no wall is too
// thin. Where one way is blocked the other goes on, which makes a cell hug a slope.
void Mover::travel(Point speed) {
    const Point wanted{context_.cells_at(std::abs(speed.x)), context_.cells_at(std::abs(speed.y))};
    const Point sense{sign_of(speed.x), sign_of(speed.y)};
    const std::ptrdiff_t across = sense.x * context_.across;
    const std::ptrdiff_t along = sense.y * context_.down;
    const MaterialId blocked_from = std::min(context_.first_heavy, physics_.lighter_below);
    const std::uint8_t* here = cell_;
    Point gone;
    Point landing;
    for (int error = wanted.x - wanted.y;;) {
        const bool may_cross = gone.x < wanted.x && here[across] < blocked_from;
        const bool may_follow = gone.y < wanted.y && here[along] < blocked_from;
        if (may_cross && (error > 0 || !may_follow)) {
            here += across;
            ++gone.x;
            error -= 2 * wanted.y;
        } else if (may_follow) {
            here += along;
            ++gone.y;
            error += 2 * wanted.x;
        } else {
            break;
        }
        if (*here == empty_id || !is_marked({gone.x * sense.x, gone.y * sense.y})) landing = gone;
    }
    if (landing != Point{}) move({landing.x * sense.x, landing.y * sense.y});
}

void Mover::hit_side(Point& speed) {
    const int side = sign_of(speed.x);
    const int ahead = speed_at({side, 0}).x;
    if (ahead * side > 0) {
        speed.x = side * std::min(speed.x * side, (speed.x + ahead) * side / 2);
        return;
    }
    const int impact = std::exchange(speed.x, 0) * side;
    if (physics_.bounce != 0 && impact >= one_cell / 2) speed.x = -side * impact * physics_.bounce / 256;
    if (physics_.state != State::Liquid || physics_.fluidity < thin_fluidity || impact < least_splash) return;
    // A wave runs up a wall, and throws a little spray off a ripple.
    const std::uint64_t dice = roll() >> 32U;
    const bool wall = material({side, 0}) >= context_.first_solid;
    if (speed.y <= 2 * one_cell && is_open(up) && (wall || dice % 8 == 0) && context_.frame.strength != 0) {
        speed = {-side * share(impact, 0, dice >> 4U) / 4, -share(impact, wall ? 14 : 4, dice >> 8U)};
    }
}

void Mover::land(Point& speed, int impact, bool moved) {
    Point below = speed_at(down);
    if (below == Point{} && impact > 0 && material(down) < context_.first_solid)
        below = context_.fall_of_flow(place(down));
    if (impact >= least_plunge && context_.any_liquid && (below.y > 0 || outweighs(down)) &&
        plunge(speed, moved))
        return;
    if (below.y > 0) {
        if (physics_.state == State::Powder && impact - below.y >= one_cell / 2 && context_.frame.tilt == 0 &&
            spill(speed, impact, moved))
            return;
        // The cell has caught up with something that is falling too.
        speed = {(3 * speed.x + below.x) / 4, std::min(speed.y, (speed.y + below.y) / 2)};
        const int side = (luck_ & 128U) != 0 ? 1 : -1;
        if (!moved && !physics_.slow && std::abs(speed.x) < one_cell / 2 && is_open({side, 0}))
            speed.x = side * bulge(luck_);
        return;
    }
    const int bounce = std::max(physics_.bounce, context_.materials.physics(material(down)).bounce);
    if (bounce != 0 && physics_.state == State::Powder && impact * bounce >= 256 * one_cell && is_open(up)) {
        speed = {speed.x * 7 / 8 + luck_ % 9 - 4, -impact * bounce / 256};
        return;
    }
    speed.y = 0;
    if (physics_.state == State::Gas || context_.frame.strength == 0 || outweighs(down)) {
        speed.x /= 2;
    } else if (physics_.state == State::Powder) {
        skid(speed, impact, moved);
    } else {
        splash(speed, impact, moved);
    }
}

// Trades places with a lighter liquid further down, past whatever else is plunging, and throws it up. Returns
// false unless the liquid is deep and clear enough to dive into.
bool Mover::plunge(Point& speed, bool moved) {
    constexpr int least_depth = 5;
    const int furthest = context_.cells_at(speed.y);
    MaterialId liquid = empty_id;
    int depth = 0;
    for (int next = 1; next <= std::max(furthest, least_depth); ++next) {
        const MaterialId other = material({0, next});
        if (other == *cell_ && speed_at({0, next}).y > 0) continue;
        if (liquid == empty_id && other < physics_.lighter_below &&
            context_.materials.liquids().contains(other) &&
            context_.materials.physics(other).fluidity >= thin_fluidity) {
            liquid = other;
        }
        if (other != liquid || other == empty_id) return false;
        if (next <= furthest && !is_marked({0, next})) depth = next;
    }
    if (liquid == empty_id) return false;
    if (moved || depth == 0) {
        speed.y = speed.y * 7 / 8;  // it goes in on a later tick
        return true;
    }
    const std::uint64_t dice = roll();
    const bool at_surface = is_open(up) || is_open({-1, 0}) || is_open({1, 0});
    const int side = (dice & 1U) != 0 ? 1 : -1;
    move({0, depth});
    if (at_surface)
        set_speed({0, -depth}, {side * share(speed.y, 6, dice >> 1U), -share(speed.y, 14, dice >> 5U)});
    speed = {speed.x / 2, share(speed.y, 16, dice >> 9U & 15U)};
    return true;
}

// A grain that lands on a spire knocks one out of its side, since grains would not slide off the top as fast
// as a thick stream brings them. Trading places with the space there comes to the same.
bool Mover::spill(Point& speed, int impact, bool moved) {
    const int side = (luck_ & 64U) != 0 ? 1 : -1;
    const int furthest = moved ? longest_move : 2 * longest_move - 1;
    // The slope must be far steeper than the powder's own.
    if (impact == 0 || physics_.slow || physics_.steepest > Frame::unit || context_.frame.tilt != 0 ||
        !is_open({side * furthest, furthest}))
        return false;
    int distance = 0;
    for (int next = 1; next <= furthest && material({side * next, 0}) < context_.first_solid; ++next) {
        if (material({side * next, 0}) == empty_id && is_open({side * next, 1})) distance = next;
        if (distance != 0 && is_open({side * (next + 1), 0})) break;
    }
    if (distance == 0) return false;
    move({side * distance, 0});
    speed = {side * std::min(one_cell + impact / 4 + luck_ % 16, fastest_slide), context_.pull.start};
    return true;
}

void Mover::skid(Point& speed, int impact, bool moved) {
    if (spill(speed, impact, moved)) return;
    const int side = sign_of(speed.x);
    Brink brink{side, speed.x != 0 ? distance_to_drop(side) : 0};
    if (brink.distance == 0 && std::abs(speed.x) < one_cell) brink = nearest_brink();
    if (brink.distance == 0 || !is_open({brink.side, 0})) {
        speed.x = (speed.x + 2 * speed_at(down).x) / 3;
        speed.x = sign_of(speed.x) * std::max(std::abs(speed.x) - 4, 0);
        return;
    }
    const int kept = brink.side == side ? std::abs(speed.x) * 2 / 3 : 0;
    speed.x = brink.side * std::min(kept + impact / 4 + 4 + luck_ % 8, fastest_slide);
    if (brink.distance == 1) speed.y = impact * 7 / 16;
    if (!moved && !is_marked(step_toward(brink))) move(step_toward(brink));
}

void Mover::splash(Point& speed, int impact, bool moved) {
    const std::uint64_t dice = roll();
    int side = speed.x != 0 ? sign_of(speed.x) : static_cast<int>(dice & 2U) - 1;
    if (speed.x == 0 && !is_open({side, 0})) side = -side;
    if (speed.x == 0 && !is_open({side, 0})) return;
    const int ease = physics_.fluidity;
    int run = std::abs(speed.x) + share(impact, 6, dice >> 2U);
    run = run * std::min(160 + ease / 3, 2 * ease) / 256;
    const Brink brink{side, distance_to_drop(side)};
    if (brink.distance != 0 && ease >= thin_fluidity) {
        run += 4;
        if (!moved && is_open({side, 0}) && !is_marked(step_toward(brink))) move(step_toward(brink));
    }
    speed.x = run < 4 ? 0 : side * std::min(run, fastest_stream);
    if (impact >= least_splash && static_cast<int>(dice >> 8U & 1023U) < ease - 64 && is_open(up)) {
        speed = {speed.x * 2 / 3, -share(impact, 5, dice >> 20U)};
    }
}

}  // namespace scree
