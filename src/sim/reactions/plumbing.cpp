#include <algorithm>

#include "behaviours.hpp"

namespace scree {

void pour(Site& site) {
    const MaterialId poured = site.byte(OfPlane);
    if (poured == empty_id || site.dial() == 0 || !site.has_power()) return;
    for (const Point step : Site::sides) {
        // Only a gas leaves by the top: anything else would heap up there.
        if (step == Site::up && site.materials()[poured].state != State::Gas) continue;
        if (site.is_empty(step) && site.happens_by(site.dial())) site.create(step, {poured});
    }
}

void swallow(Site& site) {
    if (site.dial() == 0 || !site.has_power()) return;
    for (const Point step : Site::sides) {
        if (site.is_loose(step) && site.happens_by(site.dial())) site.create(step, {});
    }
}

// It learns from the first loose cell that touches it, and teaches the cloners that it touches.
void clone(Site& site) {
    if (site.byte(OfPlane) != empty_id) return pour(site);
    const int first = site.roll_below(4);
    for (int turn = 0; turn < 4; ++turn) {
        const Point step = Site::sides[static_cast<std::size_t>((first + turn) % 4)];
        const MaterialId lesson = site.is_loose(step)          ? site.id(step)
                                  : site.id(step) == site.id() ? site.byte(OfPlane, step)
                                                               : empty_id;
        if (lesson != empty_id && !site.is_fresh(step)) return site.set_byte(OfPlane, Site::here, lesson);
    }
}

// Each cell holds one drop, which it takes from above and hands on below, so a filter may be of any
// thickness.
void strain(Site& site) {
    const MaterialId held = site.byte(OfPlane);
    if (held == empty_id) {
        if (site.is(Site::up, site.materials().liquids()) && !site.materials()[site.id(Site::up)].remembers &&
            site.happens_by(site.dial())) {
            site.set_byte(OfPlane, Site::here, site.id(Site::up));
            site.create(Site::up, {});
        }
    } else if (site.is_empty(Site::down)) {
        site.create(Site::down, {held});
        site.set_byte(OfPlane, Site::here, empty_id);
    } else if (site.exists(Site::down) && site.substance(Site::down) == Substance{site.id()} &&
               !site.is_fresh(Site::down)) {
        site.set_byte(OfPlane, Site::down, held);
        site.set_byte(OfPlane, Site::here, empty_id);
    }
}

}  // namespace scree
