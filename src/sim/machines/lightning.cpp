// A lightning cell whose `of` plane is still set strikes all the way down within one tick.
#include "cell_maker.hpp"
#include "circuits/machines.hpp"
#include "grid/speed.hpp"

namespace scree {
namespace {

constexpr int most_bolts_a_tick = 8;
constexpr int pull_of_metal = 40;   // cells
constexpr double scorching = 1800;  // degrees
constexpr int thunder = 3 * air_unit;

struct Branch {
    Point at;
    int lean;
    int cells_left;
    int drift = 0;
};

// Returns the side, -1 or 1, of the nearest conductor ahead of the bolt, or 0 if none is in range.
int side_of_metal(const CircuitContext& circuit, Point at) {
    const Frame& frame = circuit.world.frame();
    for (int out = 1; out <= pull_of_metal; ++out) {
        for (const int side : {-1, 1}) {
            for (const int ahead : {out, pull_of_metal}) {
                if (circuit.conducts(at + frame.across * (side * out + ahead * frame.tilt / Frame::unit) +
                                     frame.down * ahead))
                    return side;
            }
        }
    }
    return 0;
}

// Mineral grains pass a strike on badly. Other ground earths it at once.
bool is_dry_ground(const CircuitContext& circuit, Point cell) {
    if (!circuit.has(cell)) return false;
    const Material& material = circuit.world.materials()[circuit.id(cell)];
    return material.state == State::Powder && has_tag(material, "mineral");
}

// In dry ground the strike goes on as a crooked root, hot enough to fuse sand.
void take_root(const CircuitContext& circuit, Point at) {
    constexpr int longest_root = 26;  // cells
    constexpr double fusing = 2600;   // degrees
    World& world = circuit.world;
    const Dice dice = world.dice(Purpose::Machine).turn(4);
    for (int cells = 0; cells < longest_root && is_dry_ground(circuit, at); ++cells) {
        const std::uint64_t roll = dice.roll(at);
        const Point aside = world.frame().across * ((roll & 1U) != 0 ? 1 : -1);
        world.add_heat(at, fusing);
        if (cells < longest_root / 2 && is_dry_ground(circuit, at + aside))
            world.add_heat(at + aside, fusing);
        at = at + world.frame().down + (roll % 6 < 3 ? aside : Point{});
    }
}

void hit(const CircuitContext& circuit, Point from, Point target) {
    for (Actor& actor : circuit.world.actors) {
        constexpr int deadly = 9;  // cells
        if (!Rect::of(target).grown(deadly).contains(actor.feet())) continue;
        actor.shock();
        actor.hurt(Actor::full_health / 2);
    }
    // A conductor carries the strike away unharmed.
    if (circuit.conducts(target)) {
        circuit.world.spark(target);
    } else if (is_dry_ground(circuit, target)) {
        take_root(circuit, target);
    } else {
        circuit.world.add_heat(target, scorching);
    }
    circuit.world.air.puff({from, thunder, thunder});
    circuit.world.events.push_back({Event::Thunder, from, 1});
}

void strike(const CircuitContext& circuit, Point start) {
    World& world = circuit.world;
    const Frame& frame = world.frame();
    const Dice dice = world.dice(Purpose::Machine).turn(1);
    const CellMaker maker(world);
    const MaterialId bolt = circuit.id(start);
    const Odds forking = odds_of(world.materials()[bolt].pace);
    std::vector<Branch> branches{{start, 0, 2 * limits::world_side}};
    for (std::size_t index = 0; index < branches.size(); ++index) {
        for (Branch branch = branches[index]; branch.cells_left > 0; --branch.cells_left) {
            const std::uint64_t roll =
                dice.turn(index).turn(static_cast<std::uint64_t>(branch.cells_left)).roll(start);
            if (roll % 7 == 0) branch.lean = static_cast<int>(roll / 7 % 5) - 2;
            if (const int side = branch.cells_left % 4 == 0 ? side_of_metal(circuit, branch.at) : 0;
                side != 0)
                branch.lean = 2 * side;
            const bool aside = static_cast<int>(roll >> 16U & 3U) < std::abs(branch.lean);
            // Under a tilt, some of the steps down are followed by one downhill.
            const int side = branch.drift != 0 ? branch.drift : aside ? sign_of(branch.lean) : 0;
            branch.drift = side == 0 ? frame.drift(roll >> 40U) : 0;
            const Point next = branch.at + (side != 0 ? frame.across * side : frame.down);
            if (!circuit.has(next)) break;
            if (circuit.id(next) >= world.materials().first_heavy()) {
                hit(circuit, branch.at, next);
                break;
            }
            branch.at = next;
            circuit.cells.put(circuit.cells.at(next),
                              maker.make({bolt}, next, static_cast<std::uint8_t>(roll >> 8U)));
            world.activity.wake_motion(Rect::of(next));
            if (index == 0 && roll >> 32U < forking)
                branches.push_back(
                    {next, (roll & 64U) != 0 ? 2 : -2, 15 + static_cast<int>(roll >> 20U & 63U)});
        }
    }
}

}  // namespace

// Of cells that are close together only one strikes, and only once the last bolt there has faded. Otherwise a
// brush would paint a blurred column.
void run_lightning(const CircuitContext& circuit, std::span<const Point> places) {
    constexpr int apart = 24;  // cells
    const auto primer_of = [&](Point at) -> std::uint8_t& {
        return *circuit.cells.in(OfPlane, circuit.cells.at(at));
    };
    const auto is_near = [](Point a, Point b) { return Rect::of(a).grown(apart).contains(b); };
    std::vector<Point> primed;
    std::vector<Point> spent;
    for (const Point at : places) (primer_of(at) != empty_id ? primed : spent).push_back(at);
    std::vector<Point> leaders;
    std::vector<Point> strikes;
    for (const Point at : primed) {
        const auto is_here = [&](Point other) { return is_near(at, other); };
        const bool leads = std::ssize(leaders) < most_bolts_a_tick && std::ranges::none_of(leaders, is_here);
        if (leads) leaders.push_back(at);
        if (leads && std::ranges::none_of(spent, is_here)) {
            primer_of(strikes.emplace_back(at)) = empty_id;
        } else {
            circuit.cells.put(circuit.cells.at(at), blank_cell);
        }
        circuit.world.activity.wake_motion(Rect::of(at));
    }
    for (const Point at : strikes) strike(circuit, at);
}

}  // namespace scree
