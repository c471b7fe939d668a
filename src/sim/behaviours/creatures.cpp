// Creatures are solids, so that they stay where they cling; each falls by itself.
#include <algorithm>

#include "turn.hpp"

namespace scree {
namespace {

// The lowest bit of life is the way that a creature faces. The other bits count its time out of its element.
int facing(const Neighbourhood& site) {
    return (site.byte(LifePlane) & 1U) != 0 ? -1 : 1;
}

void turn_round(Neighbourhood& site) {
    site.set_byte(LifePlane, Neighbourhood::here, site.byte(LifePlane) ^ 1);
}

bool can_enter(const Neighbourhood& site, Point step, const IdSet* medium = nullptr) {
    const auto passes = [&](Point via) {
        return medium != nullptr ? site.is(via, *medium) : site.is_open(via);
    };
    return passes(step) && !site.is_fresh(step) &&
           (step.x == 0 || step.y == 0 || passes({step.x, 0}) || passes({0, step.y}));
}

bool has_no_footing(const Neighbourhood& site) {
    return site.has_gravity() &&
           (site.is_open(Neighbourhood::down) || site.is(Neighbourhood::down, site.materials().liquids()));
}

bool falls(Neighbourhood& site) {
    if (!has_no_footing(site)) return false;
    if (!site.happens_by(site.is_open(Neighbourhood::down) ? 1 : 0.2) || site.is_fresh(Neighbourhood::down))
        return true;
    const Point slant{site.drift(), 1};
    site.move(site.id(slant) == site.id(Neighbourhood::down) && site.exists(slant) && !site.is_fresh(slant)
                  ? slant
                  : Neighbourhood::down);
    return true;
}

// Moves the creature one cell forward: down a step, level or up a step. Returns whether it moved.
bool walks(Neighbourhood& site) {
    const int side = facing(site);
    for (const Point step : {Point{side, 1}, Point{side, 0}, Point{side, -1}}) {
        if (can_enter(site, step)) {
            site.move(step);
            return true;
        }
    }
    return false;
}

}  // namespace

template <>
void act<Behaviour::Crawl>(Neighbourhood& site) {
    if (falls(site) || !site.happens_by(site.material().pace)) return;
    if (site.roll_below(200) == 0 || !walks(site)) turn_round(site);
}

template <>
void act<Behaviour::Swim>(Neighbourhood& site) {
    const IdSet& water = site.tags().wet;
    if (std::ranges::none_of(Neighbourhood::sides, [&](Point step) { return site.is(step, water); })) {
        if (falls(site) || !site.happens_by(0.3)) return;
        if (site.byte(LifePlane) >= 250) return site.transform(Neighbourhood::here, site.nature().leaves);
        site.set_byte(LifePlane, Neighbourhood::here, site.byte(LifePlane) + 2);
        if (const Point flop{site.either_side(), -1}; site.roll_below(4) == 0 && can_enter(site, flop))
            site.move(flop);
        return;
    }
    if (!site.happens_by(site.material().pace)) return;
    site.set_byte(LifePlane, Neighbourhood::here, site.byte(LifePlane) & 1);
    const Point step{facing(site), site.is_open(Neighbourhood::up) ? 1 : (site.roll_below(9) - 4) / 4};
    if (site.roll_below(150) != 0 && can_enter(site, step, &water)) return site.move(step);
    if (site.is_open(Neighbourhood::up) && can_enter(site, Neighbourhood::down, &water))
        return site.move(Neighbourhood::down);
    turn_round(site);
}

template <>
void act<Behaviour::Fly>(Neighbourhood& site) {
    if (!site.happens_by(site.material().pace)) return;
    const Point step{site.roll_below(4) == 0 ? 0 : facing(site), site.roll_below(3) - 1};
    if (site.roll_below(24) != 0 && can_enter(site, step)) return site.move(step);
    turn_round(site);
}

}  // namespace scree
