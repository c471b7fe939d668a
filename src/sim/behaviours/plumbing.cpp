#include <algorithm>

#include "pouring.hpp"
#include "turn.hpp"

namespace scree {

template <>
void act<Behaviour::Spout>(Neighbourhood& site) {
    if (site.byte(OfPlane) == empty_id ||
        std::ranges::none_of(Neighbourhood::sides, [&](Point step) { return site.is_empty(step); }))
        return;
    if (site.dial() == 0 || !site.has_power()) return;
    const Substance poured = Poured::in(site.byte(OfPlane), site.part()).substance(site.materials());
    const bool copies = (site.part() & part_bits::on) != 0;
    for (const Point step : Neighbourhood::sides) {
        // Only a gas leaves by the top: anything else would heap up there.
        if (step == Neighbourhood::up && site.materials()[poured.id].state != State::Gas) continue;
        if (!site.is_empty(step) || !site.happens_by(site.dial())) continue;
        site.create(step, poured, copies ? site.colour() : 0);
        if (copies) site.set_temperature(step, site.temperature());
    }
}

// A drain whose `of` plane names a material takes only that material.
template <>
void act<Behaviour::Drain>(Neighbourhood& site) {
    const MaterialId only = site.byte(OfPlane);
    for (const Point step : Neighbourhood::sides) {
        if (site.is_loose(step) && (only == empty_id || site.id(step) == only) && site.dial() != 0 &&
            site.has_power() && site.happens_by(site.dial()))
            site.create(step, {});
    }
}

// A converter spares parts and what cannot be broken, so that it can be wired and housed.
template <>
void act<Behaviour::Converter>(Neighbourhood& site) {
    const MaterialId made = site.byte(OfPlane);
    for (const Point step : Neighbourhood::sides) {
        const MaterialId id = site.id(step);
        const bool is_spared = id == empty_id || id == made || id == site.id() ||
                               site.is(step, site.materials().unbreakable()) ||
                               (!site.is_loose(step) && site.wiring().roles[id] != Role::None);
        if (made == empty_id || is_spared || !site.exists(step) || site.dial() == 0 || !site.has_power() ||
            !site.happens_by(site.dial()))
            continue;
        if (!site.is_fresh(step)) site.create(step, {made, site.materials().chemistry()[made].emits.id});
    }
}

// A cloner learns from the first loose cell that touches it, and teaches the cloners that it touches. It
// takes that cell's heat and colour, and gives them to its copies.
template <>
void act<Behaviour::Clone>(Neighbourhood& site) {
    if (site.byte(OfPlane) != empty_id) return act<Behaviour::Spout>(site);
    const int first = site.roll_below(4);
    for (int turn = 0; turn < 4; ++turn) {
        const Point step = Neighbourhood::sides[static_cast<std::size_t>((first + turn) % 4)];
        const bool from_cloner = site.id(step) == site.id() && site.byte(OfPlane, step) != empty_id;
        if (!(from_cloner || site.is_loose(step)) || site.is_fresh(step)) continue;
        const Poured lesson = from_cloner ? Poured::in(site.byte(OfPlane, step), site.part(step))
                                          : Poured::from(site.substance(step), site.materials());
        site.set_byte(OfPlane, Neighbourhood::here, lesson.material);
        const bool copies = !from_cloner || (site.part(step) & part_bits::on) != 0;
        site.set_part(lesson.part_from(site.part()) | (copies ? part_bits::on : 0));
        if (!copies) return;
        // A flame is far hotter than what it burns, and comes out at its own heat in any case.
        if (!site.materials()[site.id(step)].steady)
            site.set_temperature(Neighbourhood::here, site.temperature(step));
        site.set_colour(site.colour(step));
        return;
    }
}

}  // namespace scree
