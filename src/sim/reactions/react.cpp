// Runs the reactions that a material lists.
#include "neighbourhood.hpp"

namespace scree {
namespace {

bool lies_on(Side side, Point step) {
    return side == Side::Any || step.y == (side == Side::Above ? -1 : side == Side::Below ? 1 : 0);
}

void alter(Neighbourhood& site, Point step, const std::optional<Substance>& product, double heat) {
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
    if (rule.is_void) return false;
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

// Makes the changes of a rule that swells, shrinks, throws or spawns.
[[gnu::noinline]] void erupt(Neighbourhood& site, const ReactionRule& rule, Point partner) {
    const double luck = site.roll_below(1024) / 1024.0;
    // It is the cell's own product that swells, if it has one.
    const bool is_own = !rule.makes || (rule.becomes && rule.becomes->id != empty_id);
    const Substance product = (is_own ? rule.becomes : rule.makes).value_or(Substance{});
    const std::optional<Substance> shrunk = luck < -rule.swells ? Substance{} : product;
    const int more = product.id == empty_id ? 0 : static_cast<int>(std::max(rule.swells, 0.0) + luck);
    const bool is_shrinking = rule.swells < 0;
    site.erupt(is_own ? Neighbourhood::here : partner,
               {{}, product, more, rule.throws, rule.throws > 0, 0, rule.spawns});
    if (rule.needs_neighbour) alter(site, partner, is_shrinking && !is_own ? shrunk : rule.makes, rule.heat);
    alter(site, Neighbourhood::here, is_shrinking && is_own ? shrunk : rule.becomes, rule.heat);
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
        if (site.waits_for(rule.lacking)) continue;
        site.note_sighting(static_cast<unsigned>(&rule - site.nature().rules.data()));
        if (rule.blast > 0) site.blast(rule.blast);
        const Point partner = rule.needs_neighbour
                                  ? partners.steps[static_cast<std::size_t>(site.roll_below(partners.count))]
                                  : Neighbourhood::here;
        if (rule.swells != 0 || rule.throws > 0 || rule.spawns) {
            erupt(site, rule, partner);
        } else {
            if (rule.needs_neighbour) alter(site, partner, rule.makes, rule.heat);
            alter(site, Neighbourhood::here, rule.becomes, rule.heat);
        }
        if (rule.becomes) return true;
        look_around();
    }
    return false;
}

}  // namespace scree
