// Parts that act on what is beside them: fans, heaters, coolers and valves.
#include "behaviours.hpp"

namespace scree {

void run_fan(Site& site) {
    constexpr double fastest = 7;  // cells a tick
    if (!site.has_power() || site.dial() == 0) return;
    const Point way = site.facing();
    const auto flow =
        static_cast<int>(site.dial() * fastest * flow_of_unit_wind * (way.x != 0 && way.y != 0 ? 0.707 : 1));
    site.blow(way * flow, 24);
}

void keep_temperature(Site& site) {
    constexpr double degrees_a_tick = 30;
    if (!site.is_live()) return;
    const double short_by = site.dial() - site.temperature();
    if (site.material().behaviour == Behaviour::Heater ? short_by > 0 : short_by < 0)
        site.set_temperature(Site::here,
                             site.temperature() + std::clamp(short_by, -degrees_a_tick, degrees_a_tick));
}

// Each cell of its face hands what it touches to the far side, the way that such a thing would go by itself.
void run_valve(Site& site) {
    if (!site.is_live()) return;
    for (const Point way : Site::sides) {
        const Point from = Point{} - way;
        if (!site.is_loose(from) || !site.exists(from) || site.is_fresh(from)) continue;
        const State state = site.materials()[site.id(from)].state;
        if (state != State::Gas && way != Site::down && (way == Site::up || state != State::Liquid)) continue;
        Point to = way;
        while (to != way * reaction_reach && site.id(to) == site.id() && site.exists(to)) to = to + way;
        const bool gives_way = site.is_empty(to) || (state != State::Gas && site.is_open(to));
        if (gives_way && site.happens_by(site.material().pace)) site.trade(from, to);
    }
}

}  // namespace scree
