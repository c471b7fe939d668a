// Paint, dye, bleach and glue work on the cells that they touch.
#include "colour.hpp"
#include "turn.hpp"

namespace scree {
namespace {

bool can_be_coated(const Neighbourhood& site, Point step) {
    return site.exists(step) && !site.is_open(step) && !site.is(step, site.materials().liquids()) &&
           site.id(step) != site.id() && !site.is_fresh(step);
}

Colour colour_of(const Neighbourhood& site, Point step) {
    const Colour decoration = site.colour(step);
    return decoration != 0
               ? decoration
               : along(site.materials()[site.id(step)].colours, site.byte(ShadePlane, step)) | opaque;
}

}  // namespace

// A stain is as opaque as the material is, and soaks two cells in. `pace` is the chance that a coat uses it
// up.
template <>
void act<Behaviour::Stain>(Neighbourhood& site) {
    const Colour usual = along(site.material().colours, 128);
    const Colour stain = site.colour() == 0 ? usual : (site.colour() & ~opaque) | (usual & opaque);
    for (const Point side : Neighbourhood::sides) {
        if (!can_be_coated(site, side) || site.colour(side) == stain || !site.happens_by(0.5)) continue;
        site.decorate(side, stain);
        if (can_be_coated(site, side * 2)) site.decorate(side * 2, stain);
        if (site.happens_by(site.material().pace)) return site.create(Neighbourhood::here, {});
    }
}

template <>
void act<Behaviour::Bleach>(Neighbourhood& site) {
    for (const Point side : Neighbourhood::sides) {
        if (!site.exists(side) || site.colour(side) == 0 || site.is_fresh(side) ||
            !site.happens_by(site.material().pace))
            continue;
        site.decorate(side, 0);
        if (site.exists(side * 2) && site.colour(side * 2) != 0) site.decorate(side * 2, 0);
    }
}

// Glue sets into its `leaves` where it touches a solid. A grain that it touches is set into that too, and
// keeps its look.
template <>
void act<Behaviour::Glue>(Neighbourhood& site) {
    const Substance set = site.nature().leaves;
    for (const Point side : Neighbourhood::sides) {
        if (set.id == empty_id || !can_be_coated(site, side)) continue;
        if (site.is_loose(side)) {
            if (site.happens_by(site.material().pace)) site.create(side, set, colour_of(site, side));
        } else if (site.happens_by(site.material().pace / (site.id(side) == set.id ? 16 : 1))) {
            return site.transform(Neighbourhood::here, set);
        }
    }
}

}  // namespace scree
