// Runs the reactions that a material lists.
#include "neighbourhood.hpp"

namespace scree {
namespace {

bool lies_on(Side side, Point step) {
    return side == Side::Any || step.y == (side == Side::Above ? -1 : side == Side::Below ? 1 : 0);
}

void change(Neighbourhood& site, Point step, const std::optional<Substance>& product, double heat) {
    if (product) {
        site.transform(step, *product, heat);
    } else if (heat != 0) {
        site.set_temperature(step, site.temperature(step) + heat);
    }
}

// Lists the neighbours with which a rule could react.
struct Partners {
    std::array<Point, Neighbourhood::sides.size()> steps;
    int count = 0;
};

bool is_possible(const Neighbourhood& site, const ReactionRule& rule, Partners& partners) {
    if (rule.own_of != empty_id && site.byte(OfPlane) != rule.own_of) return false;
    if (rule.needs_neighbour) {
        for (const Point step : Neighbourhood::sides) {
            if (site.is(step, rule.partners) && lies_on(rule.side, step) && !site.is_fresh(step) &&
                (!rule.charged || site.is_live() || site.is_live(step)) &&
                (rule.partner_of == empty_id || site.byte(OfPlane, step) == rule.partner_of)) {
                partners.steps[static_cast<std::size_t>(partners.count++)] = step;
            }
        }
        if (partners.count == 0) return false;
    } else if (rule.charged && !site.is_live()) {
        return false;
    }
    if (rule.needs_pressure &&
        (site.pressure() < rule.pressure_above || site.pressure() > rule.pressure_below))
        return false;
    if (!rule.needs_temperature) return true;
    const double celsius = site.temperature();
    return celsius >= rule.above && celsius <= rule.below;
}

}  // namespace

bool react(Neighbourhood& site) {
    if (site.nature().rules.empty()) return false;
    std::array<MaterialId, Neighbourhood::sides.size()> ids{};
    const auto look_around = [&] {
        std::ranges::transform(Neighbourhood::sides, ids.begin(), [&](Point step) { return site.id(step); });
    };
    look_around();
    const auto is_partner = [&](MaterialId id) { return site.nature().partners.contains(id); };
    if (!site.nature().reacts_alone && std::ranges::none_of(ids, is_partner)) return false;
    for (const ReactionRule& rule : site.nature().rules) {
        if (rule.needs_neighbour &&
            std::ranges::none_of(ids, [&](MaterialId id) { return rule.partners.contains(id); }))
            continue;
        Partners partners;
        if (!site.happens_if(rule.odds, [&] { return is_possible(site, rule, partners); })) continue;
        if (rule.blast > 0) site.blast(rule.blast);
        if (rule.needs_neighbour)
            change(site, partners.steps[static_cast<std::size_t>(site.roll_below(partners.count))],
                   rule.makes, rule.heat);
        change(site, Neighbourhood::here, rule.becomes, rule.heat);
        if (rule.becomes) return true;
        look_around();
    }
    return false;
}

}  // namespace scree
