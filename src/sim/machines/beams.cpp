// A laser's beam is traced afresh on each tick, and marked in the charge plane.
#include <cmath>

#include "circuits/machines.hpp"

namespace scree {
namespace {

constexpr int longest_beam = 8192;  // cells
constexpr double degrees_a_tick = 25;
constexpr double hottest = 1100;

struct Heading {
    double x;
    double y;
};

// Mirrors the heading in the line that best fits the mirror's face, as seen along `step`.
Heading reflected(const CircuitContext& circuit, Point hit, Point step, Heading heading) {
    constexpr int around = 3;
    const auto is_mirror = [&](Point at) {
        return circuit.has(at) &&
               circuit.world.materials().chemistry().tags().mirror.contains(circuit.id(at));
    };
    int count = 0;
    Point sum;
    Point squares;
    int products = 0;
    for (Point out{0, -around}; out.y <= around; ++out.y) {
        for (out.x = -around; out.x <= around; ++out.x) {
            if (!is_mirror(hit + out) || is_mirror(hit + out - step) || !circuit.has(hit + out - step))
                continue;
            ++count;
            sum = sum + out;
            squares = squares + Point{out.x * out.x, out.y * out.y};
            products += out.x * out.y;
        }
    }
    // The fit is by total least squares. These are the cosine and sine of twice the line's angle, not yet
    // normalised.
    const double cosine = count * (squares.x - squares.y) - sum.x * sum.x + sum.y * sum.y;
    const double sine = 2 * (count * products - sum.x * sum.y);
    const double length = std::sqrt(cosine * cosine + sine * sine);
    if (length == 0) return step.x != 0 ? Heading{-heading.x, heading.y} : Heading{heading.x, -heading.y};
    return {(cosine * heading.x + sine * heading.y) / length,
            (sine * heading.x - cosine * heading.y) / length};
}

void scorch(const CircuitContext& circuit, Point at) {
    const Energy limit = circuit.world.materials().thermals()[{circuit.id(at)}].energy_at(hottest);
    if (circuit.cells.energy(circuit.cells.at(at)) < limit) circuit.world.add_heat(at, degrees_a_tick);
}

void spark_on_the_beat(const CircuitContext& circuit, Point at) {
    if (circuit.world.counters.tick % charge::beat_ticks != 0 || !circuit.conducts(at)) return;
    circuit.world.spark(at);
    circuit.note_charge(Tile::of(at));
}

// Traces a beam, and returns the work that it took. The beam goes one cell across or down at a time, so that
// it cannot slip through a diagonal mirror.
int trace(const CircuitContext& circuit, Point at, Heading heading) {
    constexpr int reflection_work = 24;
    const bool sparks = circuit.is_on(at);
    auto colour = static_cast<int>(circuit.dial(at));
    const MaterialTable& materials = circuit.world.materials();
    Point gone;
    int work = 0;
    for (int cells = 0; cells < longest_beam && work < circuit.work_limit(); ++cells, ++work) {
        const bool across = (2 * gone.x + 1) * std::abs(heading.y) < (2 * gone.y + 1) * std::abs(heading.x);
        const Point step = across ? Point{heading.x < 0 ? -1 : 1, 0} : Point{0, heading.y < 0 ? -1 : 1};
        const Point next = at + step;
        if (!circuit.has(next)) break;
        const MaterialId id = circuit.id(next);
        if (materials.chemistry().tags().mirror.contains(id)) {
            heading = reflected(circuit, next, step, heading);
            gone = {};
            work += reflection_work;
            continue;
        }
        if (materials[id].behaviour == Behaviour::ColourFilter) {
            colour = static_cast<int>(circuit.dial(next)) & (circuit.is_on(next) ? ~0 : colour);
            if (colour == 0) break;
        } else if (id >= materials.first_heavy() && !materials.chemistry().tags().clear.contains(id)) {
            if (circuit.wiring.detectors.contains(id)) {
                shine_on(circuit, next, colour);
            } else if (materials[id].behaviour != Behaviour::Laser) {
                sparks ? spark_on_the_beat(circuit, next) : scorch(circuit, next);
            }
            break;
        }
        ++(across ? gone.x : gone.y);
        at = next;
        if (circuit.role(at) == Role::None)
            circuit.set_charge(at, static_cast<std::uint8_t>(circuit.charge(at) | charge::beam | colour));
    }
    return work + trade_work;
}

}  // namespace

void run_lasers(const CircuitContext& circuit, std::span<const Point> places) {
    // Each laser has one beam, from the middle of its front, however large it is painted.
    circuit.take_turns(circuit.machines_among(places), [&](std::span<const Point> body) {
        if (std::ranges::none_of(body, [&](Point at) { return circuit.has_power(at); })) return 0;
        Rect bounds = Rect::of(body.front());
        for (const Point at : body) bounds = bounds.joined(Rect::of(at));
        const auto distance = [&](Point at) {
            return std::abs(at.x - bounds.middle().x) + std::abs(at.y - bounds.middle().y);
        };
        Point muzzle = std::ranges::min(body, {}, distance);
        const Point way = circuit.facing(muzzle);
        while (circuit.is_same_machine(muzzle, muzzle + way)) muzzle = muzzle + way;
        // A diagonal beam must start clear of the laser's own corner.
        if (way.x != 0 && way.y != 0 && circuit.is_same_machine(muzzle, muzzle + Point{0, way.y}))
            muzzle.y += way.y;
        return trace(circuit, muzzle, {static_cast<double>(way.x), static_cast<double>(way.y)});
    });
}

}  // namespace scree
