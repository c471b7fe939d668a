// Parts that act on what is beside them: fans, heaters and coolers.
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

}  // namespace scree
