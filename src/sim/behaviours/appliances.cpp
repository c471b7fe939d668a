// Fans, heaters and coolers are parts that act on the cells beside them.
#include "turn.hpp"

namespace scree {

template <>
void act<Behaviour::Fan>(Neighbourhood& site) {
    constexpr double fastest = 7;  // cells a tick
    if (!site.has_power() || site.dial() == 0) return;
    const Point way = site.facing();
    const auto flow =
        static_cast<int>(site.dial() * fastest * flow_of_unit_wind * (way.x != 0 && way.y != 0 ? 0.707 : 1));
    site.blow(way * flow, 24);
}

namespace {

void keep_temperature(Neighbourhood& site) {
    constexpr double degrees_a_tick = 30;
    if (!site.is_live()) return;
    const double short_by = site.dial() - site.temperature();
    if (site.material().behaviour == Behaviour::Heater ? short_by > 0 : short_by < 0)
        site.set_temperature(Neighbourhood::here,
                             site.temperature() + std::clamp(short_by, -degrees_a_tick, degrees_a_tick));
}

}  // namespace

template <>
void act<Behaviour::Heater>(Neighbourhood& site) {
    keep_temperature(site);
}

template <>
void act<Behaviour::Cooler>(Neighbourhood& site) {
    keep_temperature(site);
}

}  // namespace scree
