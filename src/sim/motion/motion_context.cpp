#include "motion_context.hpp"

#include <algorithm>

namespace scree {
namespace {

constexpr int gain_at_normal_gravity = 4;  // reaches the top speed in half a second
constexpr std::size_t luck_offsets = 8192;

// Reverses the tick's low bits (a van der Corput sequence). Successive ticks land far apart in 0 to 255, so a
// few of them average out any fraction.
int dither_of(std::uint64_t tick) {
    int reversed = 0;
    for (int bit = 0; bit < 8; ++bit) reversed |= static_cast<int>(tick >> bit & 1U) << (7 - bit);
    return reversed;
}

Pull pull_of(const Frame& frame, int dither) {
    constexpr int unit = Frame::unit;
    if (frame.strength == 0) return {};
    const int side = sign_of(frame.tilt);
    const int tilt = std::abs(frame.tilt);
    const int gain = gain_at_normal_gravity * frame.strength;
    // A tilted pull is stronger than its part along `down`.
    const int up_to_normal = std::min(unit, frame.strength + frame.strength * tilt / unit / 2);
    const int start = std::max(1, one_cell * up_to_normal / unit);
    return {.start = start,
            .start_across = side * ((start * tilt + unit / 2) / unit),
            .gain = (gain + dither * (unit / 256)) / unit,
            .gain_across = side * ((gain * tilt / unit + dither * (unit / 256)) / unit),
            .top_speed_across = top_speed * tilt / unit,
            .flutter = frame.strength >= unit / 2 ? 3 : 0,
            .sink_chance = std::max(1, 160 * up_to_normal / unit),
            .mingle_chance = std::max(1, 32 * up_to_normal / unit)};
}

// Returns the ledge that a cell needs, in 1/256 of a cell: the cotangent of the angle of repose less the tilt
// toward that side.
std::uint16_t ledge_for(const Physics& physics, int tilt) {
    constexpr int unit = Frame::unit;
    constexpr int longest = look_ahead * 256;
    if (tilt > physics.steepest) return MotionContext::rolls;
    if (tilt == physics.steepest) return longest;
    const int ledge =
        std::clamp((unit + physics.steepest * tilt / unit) * 256 / (physics.steepest - tilt), 0, longest);
    // Uphill, the ledge is capped at the cells across for one down, or a slide would end higher than it
    // began.
    return static_cast<std::uint16_t>(tilt < 0 ? std::min(ledge, std::min(unit / -tilt, look_ahead) * 256)
                                               : ledge);
}

// Returns the cotangent of the tilt less the angle of repose. A surface with longer steps is too steep.
std::uint8_t climb_for(const Physics& physics, int tilt) {
    if (tilt <= physics.steepest) return 0;
    const int cells = (Frame::unit + physics.steepest * tilt / Frame::unit) / (tilt - physics.steepest) + 1;
    const bool within_sight = cells <= look_ahead || look_ahead * tilt > 3 * Frame::unit;
    return static_cast<std::uint8_t>(within_sight ? std::min(cells, look_ahead) : 0);
}

// Approximates a sine wave with a parabola for each half. It spans -32 to 32, and repeats every 256 steps.
int wave(unsigned step) {
    const auto half = static_cast<int>(step % 128);
    return half * (128 - half) / ((step & 128U) != 0 ? -128 : 128);
}

}  // namespace

MotionContext::MotionContext(const World& world, const MotionSurface& surface, const CellSet* pooled)
    : cells(surface.grid.cells()),
      marks(surface.marks),
      carried(pooled),
      materials(world.materials()),
      activity(surface.activity),
      with_extras(surface.with_extras),
      is_transposed(surface.is_transposed),
      dice(world.dice(Purpose::Motion)),
      frame(surface.frame),
      pull(pull_of(frame, dither_of(world.counters.tick))),
      rounding(dither_of(world.counters.tick) / one_cell),
      rightward(frame.tilt == 0 ? world.counters.tick % 2 == 1 : frame.tilt < 0),
      across(cells.offset(frame.across)),
      down(cells.offset(frame.down)),
      across_speed(frame.across_plane() * cells.plane_stride),
      down_speed(frame.down_plane() * cells.plane_stride),
      sign(frame.sign()),
      first_heavy(materials.first_heavy()),
      first_solid(materials.first_solid()),
      any_liquid(world.present.meets(materials.liquids())),
      any_slow(world.present.meets(materials.slow())),
      ambient(world.settings().ambient),
      world_(world) {
    for (MaterialId id = first_heavy; id < first_solid; ++id) {
        ledges[0][id] = ledge_for(materials.physics(id), -frame.tilt);
        ledges[1][id] = ledge_for(materials.physics(id), frame.tilt);
        climbs[id] = climb_for(materials.physics(id), std::abs(frame.tilt));
    }
    const std::uint64_t lasting = Dice(world.counters.seed, 0, Purpose::Motion).turn(2).roll({});
    ledge_phase = {static_cast<int>(lasting & 255U), static_cast<int>(lasting >> 8U & 255U)};
    // The waves travel to and fro: going one way for ever, they would sweep gas along with them.
    constexpr std::array<std::uint64_t, 4> half_periods{347, 281, 419, 233};  // ticks
    for (std::size_t i = 0; i < eddy_phase_.size(); ++i) {
        const std::uint64_t time = (world.counters.tick + (lasting >> (32 + 7 * i))) % (2 * half_periods[i]);
        eddy_phase_[i] =
            static_cast<unsigned>((lasting >> (16 + 4 * i)) + std::min(time, 2 * half_periods[i] - time));
    }
}

const std::uint8_t* MotionContext::luck_of(int line) const {
    static const auto noise = [] {
        std::array<std::uint8_t, luck_offsets + limits::world_side> table{};
        const Dice fixed(0, 0, Purpose::Pattern);
        int index = 0;
        for (std::uint8_t& byte : table) byte = static_cast<std::uint8_t>(fixed.roll({index++, 0}));
        return table;
    }();
    return noise.data() + dice.roll({-1, line}) % luck_offsets;
}

Point MotionContext::fall_of_flow(Point at) const {
    constexpr int least_fall = 2 * one_cell;
    if (!is_carried(at)) return {};
    const Vec velocity = world_.flow.velocity_at(in_the_world(at)) * one_cell;
    const auto along = [&](Point way) {
        return std::clamp(static_cast<int>(dot(velocity, Vec::of(way))), -top_speed, top_speed);
    };
    const Point speed{along(world_.frame().across), along(world_.frame().down)};
    return speed.y >= least_fall ? speed : Point{};
}

// Each wave blows at right angles to the way that it varies, so the swirl is divergence-free: it neither
// gathers gas nor thins it.
Point MotionContext::eddy(Point at) const {
    const auto x = static_cast<unsigned>(in_the_world(at).x);
    const auto y = static_cast<unsigned>(in_the_world(at).y);
    const int rising = wave(5 * (x + y) + eddy_phase_[2]) / 2;
    const int falling = wave(7 * (x - y) + eddy_phase_[3]) / 2;
    return in_the_world(
        {wave(3 * y + eddy_phase_[0]) + rising + falling, wave(4 * x - eddy_phase_[1]) - rising + falling});
}

}  // namespace scree
