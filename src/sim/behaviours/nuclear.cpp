// A neutron flies straight through matter. Its life plane holds a heading, and whether it has been slowed.
#include "turn.hpp"

namespace scree {
namespace {

constexpr int headings = 56;  // one for each cell round a square whose radius is the reach
constexpr int slowed = 128;
static_assert(headings == 8 * reaction_reach);

// These chances apply to each cell that a neutron passes.
constexpr double slowing = 0.25;
constexpr double split_by_slow = 0.3;
constexpr double split_by_fast = 0.008;
constexpr double prompt_split_by_fast = 0.02;

constexpr int neutrons_a_split = 3;
// The low half of a fuel's life plane counts the neutrons that its splits have yet to give off. The high half
// counts those that are passing through it.
constexpr int passing = 16;

Point end_of(int heading) {
    const Point along{heading % (2 * reaction_reach) - reaction_reach, -reaction_reach};
    const std::array<Point, 4> turns{along, {-along.y, along.x}, {-along.x, -along.y}, {along.y, -along.x}};
    return turns[static_cast<std::size_t>(heading / (2 * reaction_reach))];
}

Point on_the_way(Point end, int cells) {
    const auto part = [&](int whole) {
        return (2 * whole * cells + (whole < 0 ? -reaction_reach : reaction_reach)) / (2 * reaction_reach);
    };
    return {part(end.x), part(end.y)};
}

// A neutron can land in open space, or in a liquid, with which it trades places.
bool has_room(const Neighbourhood& site, Point step) {
    return site.is_empty(step) || (site.is(step, site.materials().liquids()) && !site.is_fresh(step)) ||
           (site.is_open(step) && site.id(step) != site.id() && !site.is_fresh(step));
}

bool is_fuel(const Neighbourhood& site, Point step) {
    return site.materials()[site.id(step)].behaviour == Behaviour::Fissile;
}

// Rolls for a neutron that passes a cell, and returns whether it has split it.
bool splits(Neighbourhood& site, Point step, bool is_slow) {
    if (!is_fuel(site, step)) return false;
    const double by_fast = site.is(step, site.tags().prompt) ? prompt_split_by_fast : split_by_fast;
    if (!site.happens_by(is_slow ? split_by_slow : by_fast)) return false;
    const int life = site.byte(LifePlane, step);
    site.set_byte(LifePlane, step, life + std::min(neutrons_a_split, passing - 1 - life % passing));
    return true;
}

// A neutron starts in the first empty cell on its way. If there is none, it goes on from the last of the
// fuel.
void send_neutron(Neighbourhood& site) {
    const Point end = end_of(site.roll_below(headings));
    // A neutron that runs along a thin rod is lost, or no reactor could be tamed.
    const bool stays_in_fuel =
        site.is(Neighbourhood::here, site.tags().prompt) ||
        std::ranges::all_of(Neighbourhood::sides, [&](Point step) { return is_fuel(site, step * 3); });
    Point last_fuel;
    for (int cells = 1; cells <= reaction_reach; ++cells) {
        const Point step = on_the_way(end, cells);
        if (!site.exists(step) || site.is(step, site.tags().absorber) ||
            (stays_in_fuel && splits(site, step, false)))
            return;
        if (site.is_empty(step)) return site.create(step, {site.nature().emits.id});
        if (is_fuel(site, step)) last_fuel = step;
    }
    const int life = site.byte(LifePlane, last_fuel);
    // Other matter throws only some of them back.
    const bool is_kept = stays_in_fuel && (last_fuel == end || site.roll_below(2) == 0);
    if (is_kept && life + passing <= 255) site.set_byte(LifePlane, last_fuel, life + passing);
}

// Prompt fuel gives off a neutron now and then while it is shaken or squeezed.
double chance_from_a_jolt(const Neighbourhood& site) {
    constexpr int squeezing = 10;  // units of pressure
    return site.speed() != Point{} || site.pressure() >= squeezing ? 0.0005 : 0;
}

}  // namespace

template <>
void act<Behaviour::Fissile>(Neighbourhood& site) {
    constexpr double degrees_a_neutron = 800;
    constexpr double spent = 0.002;
    // In a reactor's fuel, neutrons leave far more slowly than in nature, so that a control rod has time to
    // act.
    constexpr double promptness = 0.04;
    // Only a chain reaction that has run away brings this many neutrons to one cell at once.
    constexpr int runaway = 9;
    const bool is_prompt = site.is(Neighbourhood::here, site.tags().prompt);
    const int owed = site.byte(LifePlane) % passing;
    const int in_passage = site.byte(LifePlane) / passing;
    if (is_prompt && owed + in_passage >= runaway) return site.detonate();

    int leaving = 0;
    if (owed > 0) {
        leaving = is_prompt ? owed : site.happens_by(promptness) ? 1 : 0;
    } else if (const double chance = site.material().pace + (is_prompt ? chance_from_a_jolt(site) : 0);
               chance > 0 && site.happens_by(chance)) {
        send_neutron(site);
    }
    if (leaving + in_passage == 0) return;
    site.set_byte(LifePlane, Neighbourhood::here, owed - leaving);
    for (int sent = 0; sent < leaving + in_passage; ++sent) send_neutron(site);
    if (leaving == 0) return;
    site.add_heat(degrees_a_neutron * leaving / (is_prompt ? neutrons_a_split : 1));
    if (site.happens_by(spent)) site.transform(Neighbourhood::here, site.nature().leaves);
}

template <>
void act<Behaviour::Neutron>(Neighbourhood& site) {
    if (site.happens_by(site.material().pace)) return site.create(Neighbourhood::here, {});
    const auto any_heading = [&] { return 1 + site.roll_below(headings); };
    int life = site.byte(LifePlane) % slowed == 0 ? any_heading() : site.byte(LifePlane);
    const Point end = end_of((life % slowed - 1) % headings);
    const int pace = life >= slowed ? 2 : 5;  // cells a tick
    Point landing;
    for (int cells = 1; cells <= reaction_reach && (cells <= pace || landing != on_the_way(end, cells - 1));
         ++cells) {
        const Point step = on_the_way(end, cells);
        if (!site.exists(step) || site.is(step, site.tags().absorber))
            return site.create(Neighbourhood::here, {});
        if (splits(site, step, life >= slowed)) return site.create(Neighbourhood::here, {});
        if (site.is(step, site.tags().moderator) && site.happens_by(slowing)) life = slowed + any_heading();
        if (has_room(site, step)) landing = step;
    }
    // Matter that is too thick to pass scatters the neutron.
    if (landing == Point{}) life = life / slowed * slowed + any_heading();
    site.set_byte(LifePlane, Neighbourhood::here, life);
    if (landing != Point{}) site.move(landing);
}

}  // namespace scree
