// Fuel burns in place, and gives off flames, until it is used up or put out.
#include <algorithm>

#include "behaviours/turn.hpp"
#include "blasts/charge.hpp"
#include "grid/speed.hpp"

namespace scree {
namespace {

bool has_air(const Neighbourhood& site) {
    return std::ranges::any_of(Neighbourhood::sides, [&](Point step) {
        return (site.is_open(step) && !site.is(step, site.tags().wet)) || site.is(step, site.tags().porous);
    });
}

// Water under a burning liquid does not reach the flames.
bool is_doused(const Neighbourhood& site) {
    const bool floats = site.material().state == State::Liquid;
    return std::ranges::any_of(Neighbourhood::sides, [&](Point step) {
        return site.is(step, site.tags().wet) && (!floats || step.y < 0);
    });
}

bool touches_flame(const Neighbourhood& site) {
    return std::ranges::any_of(Neighbourhood::around, [&](Point step) {
        if (!(site.is(step, site.tags().flame) || site.byte(BurnPlane, step) != 0) || site.is_fresh(step))
            return false;
        // Fire does not spread through the corner of a diagonal wall.
        const auto passes = [&](Point via) {
            return site.is_open(via) || site.is_loose(via) || site.id(via) == site.id();
        };
        return step.x == 0 || step.y == 0 || site.id(step) == site.id() || passes({step.x, 0}) ||
               passes({0, step.y});
    });
}

// A spark lights only what is touchy, and nothing under water, where a wire makes hydrogen.
bool touches_spark(const Neighbourhood& site) {
    return site.wiring().touchy.contains(site.id()) &&
           std::ranges::any_of(
               Neighbourhood::sides,
               [&](Point step) { return site.is_live(step) && site.is(step, site.wiring().bare); }) &&
           !is_doused(site);
}

// Returns whether a pressure wave, or an impact that is about to happen, sets the cell off.
bool is_shocked(const Neighbourhood& site, const Burning& burns) {
    if (burns.shock > 0 && site.pressure() >= burns.shock) return true;
    if (burns.jolt == 0) return false;
    const Point speed = site.speed();
    const int fastest = std::max(std::abs(speed.x), std::abs(speed.y));
    for (int cells = 1;
         fastest >= burns.jolt * one_cell && cells <= std::min(fastest / one_cell + 1, reaction_reach);
         ++cells) {
        const Point step{speed.x * cells / fastest, speed.y * cells / fastest};
        if (!site.is_open(step) && site.id(step) != site.id() &&
            (site.exists(step) || site.id(step) != empty_id))
            return true;
    }
    return false;
}

// Fuel that needs air explodes only as far as it is mixed with air: dust in a cloud does, but not in a heap.
double blast_of(const Neighbourhood& site, const Burning& burns) {
    const auto open = static_cast<double>(std::ranges::count_if(
                          Neighbourhood::around, [&](Point step) { return site.is_open(step); })) /
                      8;
    return burns.sealed ? burns.blast : burns.blast * open * open * open;
}

// Fills the open cells that it can see with flame, lights fuel, and throws what is loose.
[[gnu::noinline]] void burst(Neighbourhood& site, int radius) {
    const Substance flame = site.nature().flame;
    for (const Point ray : Neighbourhood::around) {
        const int length = ray.x != 0 && ray.y != 0 ? radius * 3 / 4 : radius;
        Point step;
        for (int gone = 0; gone < length * (std::abs(ray.x) + std::abs(ray.y)); ++gone) {
            step = step + (ray.y == 0 || (ray.x != 0 && gone % 2 == 0) ? Point{ray.x, 0} : Point{0, ray.y});
            if (!site.exists(step)) break;
            if (site.materials()[site.id(step)].burns) {
                if (site.byte(BurnPlane, step) == 0) site.set_byte(BurnPlane, step, 1);
            } else if (site.is_open(step)) {
                site.create(step, flame);
            } else if (!site.is_loose(step)) {
                break;
            }
            if (site.is_loose(step)) {
                const Point outward{
                    ray.x * (one_cell + site.roll_below(5 * one_cell)) + site.roll_below(17) - 8,
                    ray.y * (one_cell + site.roll_below(4 * one_cell))};
                site.throw_cell(step, outward + site.tilted({0, -one_cell - 1}));
            }
        }
    }
}

// A burning solid chars what lies ahead of the fire. Toward its end it may drop off, still glowing, as what
// it is crushed to. Returns whether it has.
[[gnu::noinline]] bool char_and_crumble(Neighbourhood& site) {
    constexpr int nearly_burnt = 170;
    const int burnt = site.byte(BurnPlane);
    const int depth = 1 + site.roll_below(3);
    const Point ahead = Neighbourhood::around[static_cast<std::size_t>(site.roll_below(8))] * depth;
    if (site.exists(ahead) && site.id(ahead) == site.id()) site.blacken(ahead, 4 - depth);

    const std::optional<Substance>& crumbs = site.nature().crushed;
    if (burnt < nearly_burnt || !crumbs || !site.materials()[crumbs->id].burns ||
        !site.is_open(Neighbourhood::down) || site.roll_below(16) != 0)
        return false;
    site.transform(Neighbourhood::here, *crumbs);
    site.set_byte(BurnPlane, Neighbourhood::here, burnt / 2);
    site.blacken(Neighbourhood::here, shade_bits::soot);
    return true;
}

}  // namespace

// A large fire spends most of its time here, so the many small calls are flattened into this one.
[[gnu::flatten]] bool burn(Neighbourhood& site) {
    constexpr double doused_temperature = 60;
    const Burning& burns = *site.material().burns;
    const bool lit = site.byte(BurnPlane) != 0;
    if (!burns.sealed && (!has_air(site) || is_doused(site))) {
        if (!lit) return false;
        if (site.material().state == State::Solid)
            site.blacken(Neighbourhood::here, 2 + site.byte(BurnPlane) / 32);
        site.set_byte(BurnPlane, Neighbourhood::here, 0);
        if (is_doused(site)) site.set_temperature(Neighbourhood::here, doused_temperature);
        return false;
    }
    if (!lit) {
        const bool hot = site.temperature() >= burns.at;
        if (is_shocked(site, burns) ||
            ((hot || touches_spark(site)) && site.happens_by(std::max(burns.spread, 0.05))) ||
            (touches_flame(site) && site.happens_by(burns.spread))) {
            site.set_byte(BurnPlane, Neighbourhood::here, 1);
        }
        return false;
    }

    if (site.temperature() < burns.temperature) site.set_temperature(Neighbourhood::here, burns.temperature);
    if (site.happens_by(burns.flames)) {
        const Point step = site.is_empty(Neighbourhood::up)
                               ? Neighbourhood::up
                               : Neighbourhood::sides[static_cast<std::size_t>(site.roll_below(4))];
        if (site.is_empty(step)) site.create(step, site.nature().flame);
        if (!burns.sealed && site.material().state == State::Solid && char_and_crumble(site)) return true;
    }
    if (is_propellant(site.material()) && site.pressure() >= detonating_pressure) site.detonate();
    if (!site.age(BurnPlane, burns.ticks) || site.waits_for(site.nature().lacking.to_burn)) return false;
    site.note_sighting(change::Burnt);
    // A charge may have to wait for its turn to go off, and must not scatter on every tick until then.
    const bool has_waited = detonates(site.material()) && site.byte(BurnPlane) == 255;
    if (const auto cells = static_cast<int>(burns.scatters);
        cells > 0 && !has_waited && site.nature().cinders.id != empty_id)
        site.erupt(Neighbourhood::here,
                   {{}, site.nature().cinders, cells, 1.5F + std::sqrt(static_cast<float>(cells)) / 5});
    if (detonates(site.material())) {
        site.set_byte(BurnPlane, Neighbourhood::here, 255);
        site.detonate();
        return true;
    }
    if (burns.blast > 0) site.blast(blast_of(site, burns));
    if (site.material().behaviour == Behaviour::Rocket) {
        burst_into_stars(site);
        site.create(Neighbourhood::here, site.nature().flame);
        return true;
    }
    // Whatever the dice say, a fuse does not go out.
    for (const Point step : Neighbourhood::around) {
        if (burns.sealed && site.id(step) == site.id() && site.exists(step) &&
            site.byte(BurnPlane, step) == 0) {
            site.set_byte(BurnPlane, step, 1);
        }
    }
    if (burns.burst > 0) burst(site, static_cast<int>(burns.burst));
    if (site.nature().cinders.id != empty_id && site.happens_by(burns.residue)) {
        site.transform(Neighbourhood::here, site.nature().cinders);
    } else {
        site.create(Neighbourhood::here, site.nature().flame);
    }
    return true;
}

}  // namespace scree
