// Bombs and mines light themselves. What happens then is in their `burns`.
#include "turn.hpp"

namespace scree {
namespace {

void light_itself(Neighbourhood& site) {
    if (site.byte(BurnPlane) == 0) site.set_byte(BurnPlane, Neighbourhood::here, 1);
}

}  // namespace

// A bomb's life is 1 once it has been seen to fall, so one that is laid on the ground waits for a flame.
template <>
void act<Behaviour::Bomb>(Neighbourhood& site) {
    const bool has_landed = !site.is_open(Neighbourhood::down) && site.id(Neighbourhood::down) != site.id() &&
                            (site.exists(Neighbourhood::down) || site.id(Neighbourhood::down) != empty_id);
    if (has_landed && site.byte(LifePlane) != 0) light_itself(site);
    if (site.byte(LifePlane) == 0 && site.speed() != Point{} && site.material().lifetime == 0)
        site.set_byte(LifePlane, Neighbourhood::here, 1);
}

// Actors set a mine off by themselves. So does a creature, or a body that lands on it.
template <>
void act<Behaviour::Mine>(Neighbourhood& site) {
    for (const Point side : Neighbourhood::sides) {
        if (site.is(side, site.tags().creature)) light_itself(site);
    }
    if (site.speed() == Point{} && site.is_in_a_body(Neighbourhood::up)) light_itself(site);
}

}  // namespace scree
