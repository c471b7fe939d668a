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

}  // namespace

// A nucleus that has been struck keeps, in its life plane, the neutrons that it has yet to give off.
template <>
void act<Behaviour::Fissile>(Neighbourhood& site) {
    constexpr double degrees_a_neutron = 800;
    constexpr double spent = 0.002;
    const int owed = site.byte(LifePlane);
    // Neutrons leave far more slowly than in nature, so that a control rod has time to act.
    constexpr double promptness = 0.04;
    if (!site.happens_by(owed == 0 ? site.material().pace : promptness)) return;
    const Point end = end_of(site.roll_below(headings));
    for (int cells = 1; cells <= reaction_reach; ++cells) {
        const Point step = on_the_way(end, cells);
        if (!site.exists(step) || site.is(step, site.tags().absorber)) break;
        if (!site.is_empty(step)) continue;
        site.create(step, {site.nature().emits.id});
        break;
    }
    if (owed == 0) return;
    site.set_byte(LifePlane, Neighbourhood::here, owed - 1);
    site.add_heat(degrees_a_neutron);
    if (site.happens_by(spent)) site.transform(Neighbourhood::here, site.nature().leaves);
}

template <>
void act<Behaviour::Neutron>(Neighbourhood& site) {
    constexpr int neutrons_a_split = 3;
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
        if (site.materials()[site.id(step)].behaviour == Behaviour::Fissile &&
            site.happens_by(life >= slowed ? split_by_slow : split_by_fast)) {
            site.set_byte(LifePlane, step, std::min(site.byte(LifePlane, step) + neutrons_a_split, 255));
            return site.create(Neighbourhood::here, {});
        }
        if (site.is(step, site.tags().moderator) && site.happens_by(slowing)) life = slowed + any_heading();
        if (has_room(site, step)) landing = step;
    }
    // Matter that is too thick to pass scatters the neutron.
    if (landing == Point{}) life = life / slowed * slowed + any_heading();
    site.set_byte(LifePlane, Neighbourhood::here, life);
    if (landing != Point{}) site.move(landing);
}

}  // namespace scree
