// A photon flies straight, whatever gravity does. Its facing is its heading, and its decoration is its
// colour.
#include "turn.hpp"

namespace scree {

template <>
void act<Behaviour::Photon>(Neighbourhood& site) {
    constexpr int pace = 3;  // cells a tick
    site.keep_awake();
    if ((site.part() & part_bits::facing) == 0)
        site.set_part(with_facing(site.part(), static_cast<Facing>(site.roll_below(8))));
    const Point way = site.as_step(site.facing());
    const auto stops = [&](Point step) { return !site.is_open(step) && !site.is(step, site.tags().clear); };
    Point landing;
    int cells = 1;
    for (; cells <= reaction_reach && (cells <= pace || landing == Point{}) && !stops(way * cells); ++cells) {
        const Point step = way * cells;
        if (site.is_empty(step)) landing = step;
        if (site.materials()[site.id(step)].behaviour != Behaviour::ColourFilter) continue;
        const double colour =
            site.wiring().kinds[site.id(step)].dial->read(site.byte(LifePlane, step), site.part(step));
        site.set_colour(light_colours[static_cast<std::size_t>(colour)]);
    }
    if (landing != Point{}) return site.move(landing);
    if (!site.exists(way) || site.is(way, site.tags().absorber)) return site.create(Neighbourhood::here, {});
    // It turns back along each axis on which it is blocked, or along both at a corner.
    const Point heading = site.facing();
    Point turned{heading.x != 0 && stops(site.as_step({heading.x, 0})) ? -heading.x : heading.x,
                 heading.y != 0 && stops(site.as_step({0, heading.y})) ? -heading.y : heading.y};
    if (turned == heading) turned = Point{} - heading;
    site.set_part(with_facing(site.part(), facing_along(turned)));
}

}  // namespace scree
