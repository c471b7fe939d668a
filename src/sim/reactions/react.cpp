// The reactions that a material lists.
#include "site.hpp"

namespace scree {
namespace {

bool lies_on(Side side, Point step) {
    return side == Side::Any || step.y == (side == Side::Above ? -1 : side == Side::Below ? 1 : 0);
}

void change(Site& site, Point step, const std::optional<Substance>& product, double heat) {
    if (product) {
        site.transform(step, *product, heat);
    } else if (heat != 0) {
        site.set_temperature(step, site.temperature(step) + heat);
    }
}

}  // namespace

bool react(Site& site) {
    for (const Rule& rule : site.nature().rules) {
        if (rule.own_of != empty_id && site.byte(OfPlane) != rule.own_of) continue;
        std::array<Point, Site::sides.size()> partners;
        int count = 0;
        for (const Point step : Site::sides) {
            if (site.is(step, rule.partners) && lies_on(rule.side, step) && !site.is_fresh(step) &&
                (rule.partner_of == empty_id || site.byte(OfPlane, step) == rule.partner_of)) {
                partners[static_cast<std::size_t>(count++)] = step;
            }
        }
        if (rule.needs_neighbour && count == 0) continue;
        if (rule.needs_temperature) {
            const double celsius = site.temperature();
            if (celsius < rule.above || celsius > rule.below) continue;
        }
        if (!site.happens(rule.odds)) continue;
        if (rule.needs_neighbour)
            change(site, partners[static_cast<std::size_t>(site.roll_below(count))], rule.makes, rule.heat);
        change(site, Site::here, rule.becomes, rule.heat);
        if (rule.becomes) return true;
    }
    return false;
}

}  // namespace scree
