// These rules move cells with no speed across: they fall straight, sink, start to slide, or drift as gas.
#include <algorithm>

#include "mover.hpp"

namespace scree {

void Mover::drop() {
    if (*cell_ < context_.first_heavy || *cell_ >= context_.first_solid || has_no_turn()) return;
    const Point speed = speed_at({});
    if (speed.x != 0 || speed.y < 0) return;
    if (material(down) == empty_id) return fall();
    if (speed.y == 0 && !is_open(down) && outweighs(down)) sink(down);
}

void Mover::act() {
    if (*cell_ == empty_id || *cell_ >= context_.first_solid || has_no_turn()) return;
    if (speed_at({}) != Point{}) return fly();
    if (context_.frame.strength == 0) return;
    if (physics_.state == State::Gas) return drift();
    if (is_open(down)) return fly();
    if (!outweighs(down)) return slide();
    if (context_.frame.tilt == 0) return;  // it had its chance to sink when the line dropped
    const int side = sign_of(context_.frame.tilt);
    const bool slants = static_cast<int>(roll() % Frame::unit) < std::abs(context_.frame.tilt);
    sink(slants && outweighs({side, 0}) && outweighs({side, 1}) ? Point{side, 1} : down);
}

void Mover::fall() {
    const Pull& pull = context_.pull;
    const int before = speed_at({}).y;
    int speed = before == 0 ? pull.start : std::min(before + pull.gain, top_speed);
    if (physics_.slow) speed = std::min(speed, slow_speed);
    const int wanted = context_.cells_at(speed);
    int room = 0;
    while (room <= wanted && material({0, room + 1}) == empty_id) ++room;
    int outward = 0;
    if (2 * room < wanted) {
        // The cell is held up. A column that is let down slowly must not store up speed, and it bulges where
        // its side is bare. The test uses the line above, since this one is changing.
        speed = (speed + room * one_cell + 1) / 2;
        const int side = (luck_ & 128U) != 0 ? 1 : -1;
        if (material(up) != empty_id && material({side, -1}) == empty_id) outward = side * bulge(luck_);
    } else if (room > wanted && material(up) == empty_id) {
        // Lone grains stray a little, or a pour would fall in stripes.
        speed = std::min(speed + (luck_ & pull.flutter), top_speed);
    }
    set_speed({}, {outward, speed});
    if (wanted == 0) return stay();
    move({0, std::min(room, wanted)});
}

// A cell sinks only by chance, which models the liquid's drag and keeps displaced liquid from riding up a
// falling column.
void Mover::sink(Point step) {
    const int ease = std::min<int>(context_.materials.physics(material(step)).fluidity, thin_fluidity);
    if (luck_ * thin_fluidity >= context_.pull.sink_chance * ease) return wait();
    try_move(step);
}

void Mover::slide() {
    const Brink brink = nearest_brink();
    if (brink.side == 0) return climb();
    if (is_under_pressure(brink.side)) return;
    const Point step = step_toward(brink);
    const bool in_the_open = is_open({brink.side, 0});
    if (in_the_open && physics_.fluidity >= thin_fluidity) {
        // The cell gains speed now and moves next tick, so a whole cliff face lets go together. Moving now
        // would only drop the cells above into the gap. The more that lies on a cell, the harder it is pushed
        // out.
        int weight = 0;
        for (const int height : {2, 6, 14}) weight += is_open({-brink.side, -height}) ? 0 : 1;
        set_speed({}, {brink.side * (one_cell / 2 + luck_ % (one_cell + weight * one_cell * 2 / 3)), 0});
        return stay();
    }
    const int ease = std::min(physics_.fluidity, context_.materials.physics(material(step)).fluidity);
    // A thread of honey seldom sheds drops from its sides.
    const bool clings = physics_.slow && !is_open(up) && is_open({brink.side, 2});
    const int chance = clings ? 2 : in_the_open ? 256 : context_.pull.mingle_chance;
    if (luck_ >= chance || static_cast<int>(roll() & 255U) >= 2 * ease) return wait();
    try_move(step);
}

// A surface that is flat on the grid has no brink, however it is tilted. One line up and a few cells across
// is still downhill.
void Mover::climb() {
    const int side = sign_of(context_.frame.tilt);
    const Point end{side * context_.climbs[*cell_], -1};
    if (end.x == 0) return;
    for (Point step = up; step.x != end.x + side; step.x += side) {
        if (!outweighs(step)) return;
    }
    if (luck_ * 16 >= physics_.fluidity) return wait();
    try_move(end);
}

// A pool's face that is under pressure is left to the liquid pass, which a curtain of drops would block.
bool Mover::is_under_pressure(int side) const {
    if (physics_.state != State::Liquid || is_open(up)) return false;
    for (int distance = 1; distance <= look_ahead; ++distance) {
        if (material({-side * distance, 0}) != *cell_ || speed_at({-side * distance, 0}).y != 0) return false;
    }
    return material({side, 0}) == empty_id;
}

int Mover::warmed_buoyancy() const {
    constexpr float lift_for_a_degree = 0.4F;
    const Thermal& thermal = context_.materials.thermals()[{*cell_}];
    const Energy energy = context_.cells.has(HeatPlane) ? context_.cells.energy(cell_) : 0;
    const float excess = thermal.warmth(energy) + static_cast<float>(room_temperature - context_.ambient);
    return std::clamp(physics_.buoyancy + static_cast<int>(excess * lift_for_a_degree), -64, 64);
}

// Moves a gas by a random walk, biased by buoyancy and the eddies.
void Mover::drift() {
    const auto yields = [&](Point step) {
        return material(step) < (step.y < 0 ? 1 : physics_.lighter_below);
    };
    if (!yields(up) && !yields(down) && !yields({-1, 0}) && !yields({1, 0})) return;
    if (luck_ >= physics_.fluidity) return wait();
    const Frame& frame = context_.frame;
    // Under a ceiling, eddies would only herd a layer into a corner, and full lift would pack it too tight to
    // spread.
    // The smoke of a fireball rises only with the air that it heats, and so shows how that rolls over.
    const bool is_fireball = shade_bits::soot_of(*context_.cells.in(ShadePlane, cell_)) == shade_bits::soot;
    const int buoyancy = is_fireball ? 0 : warmed_buoyancy();
    const int rising = buoyancy < 0 ? 1 : -1;
    const bool capped = !is_open({0, 4 * rising}) || !is_open({0, 9 * rising}) || !is_open({0, 16 * rising});
    const bool crowded = material({0, rising}) != empty_id && material({0, 3 * rising}) != empty_id;
    const Point eddy = capped || is_fireball ? Point{} : context_.eddy(at_);
    const int lift =
        buoyancy * (capped || crowded ? 1 : 12) / 4 * std::min(frame.strength, Frame::unit) / Frame::unit;
    const Point lean{frame.place_of(eddy) - lift * frame.tilt / Frame::unit,
                     frame.line_of(eddy) * context_.sign - lift};
    const std::uint64_t dice = roll();
    const auto stride = [](int toward, std::uint64_t bits) {
        constexpr int stray = 48;  // out of 256, each way
        const auto draw = static_cast<int>(bits & 255U);
        return (draw < stray + std::max(toward, 0) ? 1 : 0) -
               (255 - draw < stray + std::max(-toward, 0) ? 1 : 0);
    };
    Point step{stride(lean.x, dice), stride(lean.y, dice >> 8U)};
    if (is_fireball && (dice >> 24U) % 4 != 0) step.y = 0;
    if (capped && step.x != 0 && step.y == 0) {
        // The run passes through other gas too: if a crowd slowed it, gas would clump.
        const auto run = static_cast<int>(1 + (dice >> 16U) % longest_move);
        Point end = step;
        while (end.x * step.x < run && is_open(end) && is_open(end + step)) end = end + step;
        if (material(end) == empty_id) return move(end);
    }
    // Each part of a diagonal must be free, or gas would slip through a diagonal wall.
    if (step.x != 0 && !yields({step.x, 0})) step.x = 0;
    if (step.y != 0 && !yields(step)) step.y = 0;
    if (step == Point{}) return wait();
    try_move(step);
}

}  // namespace scree
