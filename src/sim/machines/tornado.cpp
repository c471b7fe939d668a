// One cell is a tornado's foot. It wanders over the ground under a funnel, which lifts what is loose, tears
// up what is flimsy, and is drawn in the gas that the material is `of`.
#include "actors/handling.hpp"
#include "bodies/membership.hpp"
#include "cell_maker.hpp"
#include "circuits/machines.hpp"
#include "grid/speed.hpp"

namespace scree {
namespace {

constexpr std::size_t most_tornadoes = 6;
constexpr int funnel_height = 110;  // cells

class Tornado {
public:
    Tornado(const CircuitContext& circuit, Point foot, std::uint64_t number)
        : circuit_(circuit),
          world_(circuit.world),
          materials_(world_.materials()),
          frame_(world_.frame()),
          maker_(world_),
          dice_(world_.dice(Purpose::Machine).turn(3).turn(number)),
          foot_(foot) {}

    void run() {
        const Substance funnel = materials_.chemistry()[circuit_.id(foot_)].emits;
        wander();
        for (int up = -2; up < funnel_height; ++up) {
            const int radius = radius_at(up);
            for (int out = -radius; out <= radius; ++out) whirl(up, out, funnel);
        }
        for (Actor& actor : world_.actors) {
            const Vec lift = lift_at(actor.feet());
            if (lift == Vec{}) continue;
            push_actor(actor, lift * 0.45F);
            actor.stun(20);
        }
        for (Body& body : world_.body_set.bodies) {
            constexpr std::size_t heaviest = 1500;  // cells
            const Vec lift = lift_at(body.bounds.middle());
            if (lift == Vec{} || body.members.size() > heaviest) continue;
            body.velocity = (body.velocity + lift * 0.42F).no_longer_than(fastest_body / 2);
            body.wake();
        }
    }

private:
    static int radius_at(int up) { return 4 + up / 10 + up * up / 700; }

    // The funnel snakes, by a triangle wave that climbs it.
    [[nodiscard]] int axis_at(int up) const {
        const int phase = static_cast<int>(
            (world_.counters.tick * 2 / 3 + static_cast<std::uint64_t>(4 * funnel_height - up)) % 160);
        return (std::abs(phase - 80) - 40) * std::max(up, 0) / 280;
    }

    // Returns the push on something at that cell, in cells a tick: up and inward, and at the top, outward.
    [[nodiscard]] Vec lift_at(Point at) const {
        const int up = -frame_.line_of(at - foot_) * frame_.sign();
        const int out = frame_.place_of(at - foot_) - axis_at(up);
        if (up < -6 || up >= funnel_height || std::abs(out) > radius_at(up) + 10) return {};
        const auto inward = static_cast<float>(up > funnel_height * 3 / 4 ? sign_of(out) : -sign_of(out));
        return Vec::of(frame_.across) * (0.6F * inward) - Vec::of(frame_.down) * 0.7F;
    }

    [[nodiscard]] bool is_open(Point at) const {
        return circuit_.has(at) && circuit_.id(at) < materials_.first_heavy();
    }

    void go_to(Point at) {
        world_.trade(foot_, at);
        foot_ = at;
    }

    // The part plane holds the way that it is going.
    void wander() {
        constexpr int highest_step = 12;
        for (int steps = 0; steps < 3 && is_open(foot_ + frame_.down); ++steps) go_to(foot_ + frame_.down);
        const std::uint64_t roll = dice_.roll({-1, -1});
        std::uint8_t& way = circuit_.part(foot_);
        if (way == 0) way = (roll & 1U) != 0 ? 1 : 2;
        if ((roll >> 8U) % 3 != 0) return;
        const Point ahead = foot_ + frame_.across * (way == 1 ? 1 : -1);
        for (int up = 0; up <= highest_step && (roll >> 16U) % 200 != 0; ++up) {
            if (is_open(ahead - frame_.down * up)) return go_to(ahead - frame_.down * up);
            const Point above = foot_ - frame_.down * (up + 1);
            if (!circuit_.has(above) || circuit_.id(above) >= materials_.first_solid()) break;
        }
        way = way == 1 ? 2 : 1;
        world_.activity.wake_reactions(Rect::of(foot_));
    }

    void whirl(int up, int out, Substance funnel) const {
        constexpr double flimsy = 30;  // strength
        const Point at = foot_ + frame_.across * (axis_at(up) + out) - frame_.down * up;
        if (!circuit_.has(at) || at == foot_) return;
        const MaterialId id = circuit_.id(at);
        const std::uint64_t roll = dice_.roll(at);
        std::uint8_t* const cell = circuit_.cells.at(at);
        if (id == empty_id) {
            // Bands of it climb the funnel, which makes it seem to spin.
            const auto band = (world_.counters.tick + static_cast<std::uint64_t>(1000 - up + out / 2)) % 14;
            if (funnel.id == empty_id || roll % (band < 5 ? 9 : 70) != 0) return;
            circuit_.cells.put(cell, maker_.make(funnel, at, static_cast<std::uint8_t>(roll >> 8U)));
            world_.present.insert(funnel.id);
            world_.activity.wake_motion(Rect::of(at));
        } else if (id >= materials_.first_solid()) {
            if (materials_[id].strength > flimsy || world_.body_cells.contains(at) || roll % 40 != 0) return;
            world_.note_digging(at);
            crumble_cell(world_, at, lift_at(at) * 2);
        } else if (id >= materials_.first_heavy() && is_open(at - frame_.down)) {
            const bool is_aloft = is_open(at + frame_.down);
            if (!is_aloft && roll % 6 != 0) return;
            const Vec gain = lift_at(at) * (is_aloft ? 0.55F : 3.F) * one_cell;
            push_cell(world_, at, gain.cell() + frame_.across * (static_cast<int>(roll >> 8U & 15U) - 7));
        }
    }

    const CircuitContext& circuit_;
    World& world_;
    const MaterialTable& materials_;
    const Frame& frame_;
    CellMaker maker_;
    Dice dice_;
    Point foot_;
};

}  // namespace

// Tornadoes that meet become one, and those past the limit blow themselves out.
void run_tornadoes(const CircuitContext& circuit, std::span<const Point> places) {
    constexpr int least_gap = 24;  // cells
    std::vector<Point> feet;
    for (const Point at : places) {
        const auto is_near = [&](Point other) { return Rect::of(other).grown(least_gap).contains(at); };
        if (feet.size() < most_tornadoes && std::ranges::none_of(feet, is_near)) {
            feet.push_back(at);
            continue;
        }
        circuit.cells.put(circuit.cells.at(at), blank_cell);
        circuit.world.activity.wake_motion(Rect::of(at));
    }
    for (std::uint64_t number = 0; const Point foot : feet) {
        if (circuit.behaviour(foot) == Behaviour::Tornado) Tornado(circuit, foot, number++).run();
    }
}

}  // namespace scree
