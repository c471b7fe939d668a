#include <cmath>

#include "grid/speed.hpp"
#include "turn.hpp"

namespace scree {

template <>
void act<Behaviour::Rocket>(Neighbourhood& site) {
    if (site.byte(BurnPlane) == 0) return;
    // A rocket keeps the lean that it started with.
    if (site.byte(LifePlane) == 0) site.set_byte(LifePlane, Neighbourhood::here, 1 + site.roll_below(33));
    site.throw_cell(Neighbourhood::here, site.tilted({site.byte(LifePlane) - 17, -4 * one_cell}));
    const Point tail{site.drift(), 1};
    if (site.can_see(tail) && site.happens_by(0.7)) site.create(tail, site.nature().flame);
}

void burst_into_stars(Neighbourhood& site) {
    constexpr std::array<Colour, 7> colours{0xffff4858, 0xffffb030, 0xff58f070, 0xff48b0ff,
                                            0xffc870ff, 0xffff70c8, 0xff70fff0};
    constexpr int radius = reaction_reach;
    const auto any_colour = [&] {
        return colours[static_cast<std::size_t>(site.roll_below(colours.size()))];
    };
    const Colour outer = any_colour();
    const Colour inner = any_colour();
    for (Point step{0, -radius}; step.y <= radius; ++step.y) {
        for (step.x = -radius; step.x <= radius; ++step.x) {
            const int square = step.x * step.x + step.y * step.y;
            if (square == 0 || square > radius * radius + radius || !site.can_see(step)) continue;
            const bool is_outer = square > 24;
            const double speed = (is_outer ? 110 : 60) + site.roll_below(16);
            const auto part = [&](int cells) {
                return static_cast<int>(cells * speed / std::sqrt(square)) + site.roll_below(5) - 2;
            };
            site.create(step, site.nature().cinders, is_outer ? outer : inner);
            site.throw_cell(step, {part(step.x), part(step.y)});
        }
    }
}

}  // namespace scree
