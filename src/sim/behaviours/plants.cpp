#include <algorithm>

#include "turn.hpp"

namespace scree {
namespace {

// A shoot's life holds the cells that it has yet to grow, and the way that it leans.
constexpr int length_bits = 63;
constexpr int leans_left = 64;
constexpr int leans_right = 128;

void start_shoot(Neighbourhood& site, Point step, Substance tip, int length, int lean) {
    site.create(step, tip);
    site.set_byte(LifePlane, step,
                  std::clamp(length, 1, length_bits) | (lean < 0   ? leans_left
                                                        : lean > 0 ? leans_right
                                                                   : 0));
}

void spread_crown(Neighbourhood& site, Substance crown, int radius) {
    for (Point step{0, -radius}; step.y <= radius; ++step.y) {
        for (step.x = -radius; step.x <= radius; ++step.x) {
            const int out = step.x * step.x + step.y * step.y * 3 / 2;
            // The random term makes the crown's edge ragged.
            if (site.is_open(step) && out <= radius * radius - site.roll_below(radius * radius / 2 + 1) + 1)
                site.create(step, crown);
        }
    }
}

// Each frond is an arc that leaves the tip at its own slope, and droops.
void spread_fronds(Neighbourhood& site, Substance crown, int radius) {
    for (const int side : {-1, 1}) {
        for (const int slope : {0, 4, 9}) {  // quarters of a cell up, for each cell out
            for (int out = 1, last = 0; out <= radius; ++out) {
                const int drop = out * (3 * out - 5 * slope) / 20;
                for (int y = std::min(last, drop); y <= std::max(last, drop); ++y) {
                    const Point step{side * out, std::clamp(y, -radius, radius)};
                    if (site.is_open(step)) site.create(step, crown);
                }
                last = drop;
            }
        }
    }
}

// A cone is laid a row at a time as the stem climbs, in tiers that narrow toward the top.
void spread_tier(Neighbourhood& site, Substance crown, int radius, int length) {
    const int width = std::min(1 + length / 6, radius - 2) * (2 + length % 5) / 4 + 1;
    for (Point step{-std::min(width, radius), 0}; step.x <= std::min(width, radius); ++step.x) {
        if (site.is_open(step)) site.create(step, crown);
    }
}

}  // namespace

// A seed needs moist ground under it, and room to grow.
template <>
void act<Behaviour::Seed>(Neighbourhood& site) {
    const std::optional<Growth>& grows = site.material().grows;
    if (!grows || !site.is(Neighbourhood::down, site.tags().moist) ||
        site.is(Neighbourhood::down, site.materials().liquids()))
        return;
    if (!site.is_open(Neighbourhood::up) || !site.happens_by(site.material().pace)) return;
    const int room = static_cast<int>(grows->crown_radius);
    for (int x = -room; x <= room; ++x) {
        if (site.id({x, -2}) == site.nature().stem.id && site.exists({x, -2}) && x != 0) return;
    }
    const auto height = static_cast<int>(grows->height);
    site.note_sighting(change::Grown);
    start_shoot(site, Neighbourhood::here, {site.nature().tip.id, site.id()},
                height - site.roll_below(height / 2 + 1), 0);
}

// A shoot is a growing tip. Its `of` plane names the seed, which says how it grows.
template <>
void act<Behaviour::Shoot>(Neighbourhood& site) {
    const Substance tip = site.substance();
    const std::optional<Growth>& grows = site.materials()[tip.of].grows;
    if (!grows || !site.happens_by(site.material().pace)) return;
    const MaterialChemistry& seed = site.materials().chemistry()[tip.of];
    if (site.waits_for(seed.lacking.to_act)) return;
    const int life = site.byte(LifePlane);
    const int length =
        life == 0 ? std::min(static_cast<int>(grows->height), length_bits) : life & length_bits;
    const int lean = (life & leans_left) != 0 ? -1 : (life & leans_right) != 0 ? 1 : 0;
    const int stray = site.roll_below(12);
    const int sway = stray < 7 ? lean : stray == 7 && grows->branching > 0 ? site.either_side() : 0;
    const Point next{std::clamp(sway - site.drift(), -1, 1), -1};
    const auto has_room = [&](Point step) {
        return site.is_open(step) || (site.exists(step) && site.id(step) == seed.crown.id);
    };

    const bool ends = length <= 1 || !has_room(next);
    site.create(Neighbourhood::here, seed.stem);
    if (seed.crown.id != empty_id) {
        const auto radius = static_cast<int>(grows->crown_radius);
        const bool is_cone = grows->crown_shape == CrownShape::Cone;
        // The foot of a conifer's stem is bare.
        const bool is_off_the_ground = site.id({0, 5}) == seed.stem.id;
        if (is_cone && is_off_the_ground) spread_tier(site, seed.crown, radius, length);
        if (ends && grows->crown_shape == CrownShape::Fronds) spread_fronds(site, seed.crown, radius);
        if (ends) spread_crown(site, seed.crown, grows->crown_shape == CrownShape::Round ? radius : 1);
    }
    if (ends) return;
    start_shoot(site, next, tip, length - 1, lean);
    if (grows->branching == 0) return;
    // A bough is thicker the more it has to carry.
    for (const int side : {1, -1}) {
        if (length > (side > 0 ? 10 : 24) && site.is_open({side, 0})) site.create({side, 0}, seed.stem);
    }
    const int side = lean != 0 && site.roll_below(3) != 0 ? -lean : site.either_side();
    if (length > 6 && length < grows->height * 0.6 && next.x != side && has_room({side, -1}) &&
        site.happens_by(grows->branching)) {
        start_shoot(site, {side, -1}, tip, length * 2 / 3, side);
    }
}

// Life counts the cells to the nearest water through the plant. With no water the count climbs without end.
template <>
void act<Behaviour::Plant>(Neighbourhood& site) {
    constexpr int parched = 200;
    const int thirst = site.byte(LifePlane);
    int nearest = parched;
    const auto is_out_of_date = [&] {
        for (const Point step : Neighbourhood::around) {
            if (site.is(step, site.tags().moist)) nearest = 0;
            if (site.is(step, site.tags().living))
                nearest = std::min(nearest, site.byte(LifePlane, step) + 1);
        }
        return nearest != thirst || thirst >= parched;
    };
    if (!site.happens_if(odds_of(site.material().pace), is_out_of_date)) return;
    if (thirst >= parched) {
        site.note_sighting(change::Aged);
        return site.transform(Neighbourhood::here, site.nature().leaves);
    }
    site.set_byte(LifePlane, Neighbourhood::here, std::min(nearest, thirst + 1));
}

// Turf roots on any earth, spreads along it, and grows a few cells tall. Its life is its height above its
// root.
template <>
void act<Behaviour::Turf>(Neighbourhood& site) {
    constexpr Point down = Neighbourhood::down;
    const bool is_rooted = site.is(down, site.tags().earth);
    if (!is_rooted && site.id(down) != site.id()) {
        // A tuft that was sown in the air comes down, and one that has lost its ground dies.
        if (site.is_open(down) && !site.is_fresh(down) && site.has_gravity()) return site.move(down);
        if (site.happens_by(0.02)) site.create(Neighbourhood::here, {});
        return;
    }
    const int height = is_rooted ? 0 : site.byte(LifePlane, down) + 1;
    if (height != site.byte(LifePlane)) site.set_byte(LifePlane, Neighbourhood::here, std::min(height, 255));
    const int tallest = 2 + site.byte(ShadePlane) / 96;
    if (height > 5 && site.happens_by(0.2)) return site.create(Neighbourhood::here, {});
    if (height < tallest && site.is_empty(Neighbourhood::up) && site.happens_by(site.material().pace))
        site.create(Neighbourhood::up, site.substance());
    if (!is_rooted) return;
    // The ground two cells away does not wake this one, so it stays awake while there is room beside it.
    const auto has_room = [&](Point step) { return step.x != 0 && site.is_empty(step); };
    if (std::ranges::none_of(Neighbourhood::around, has_room) || !site.happens_by(20 * site.material().pace))
        return;
    const Point next{site.either_side() * (1 + site.roll_below(2)), site.roll_below(5) - 2};
    if (site.is_empty(next) && site.is(next + down, site.tags().earth)) site.create(next, site.substance());
}

// A climber grows along the faces of solids in strands: a new cell touches only one other of its kind.
template <>
void act<Behaviour::Climb>(Neighbourhood& site) {
    // Growth depends on cells two away, whose changes do not wake this one. So the cell stays active for a
    // while, then sets hard.
    const auto has_room = [&](Point step) {
        return site.is_empty(step) && (site.is_empty({step.x, 0}) || site.is_empty({0, step.y}));
    };
    if (shade_bits::is_grown(site.byte(ShadePlane)) || !site.happens_if(odds_of(site.material().pace), [&] {
            return std::ranges::any_of(Neighbourhood::around, has_room);
        }))
        return;
    std::array<Point, Neighbourhood::around.size()> spots;
    int count = 0;
    for (const Point step : Neighbourhood::around) {
        if (!has_room(step)) continue;
        int own = 0;
        bool held = false;
        for (const Point next : Neighbourhood::around) {
            if (!site.exists(step + next)) continue;
            const MaterialId other = site.id(step + next);
            own += other == site.id() ? 1 : 0;
            held = held || (other != site.id() && other >= site.materials().first_solid());
        }
        if (own == 1 && (held || (step == Neighbourhood::down && site.byte(LifePlane) < 9)))
            spots[static_cast<std::size_t>(count++)] = step;
    }
    if (count == 0)
        return site.set_byte(ShadePlane, Neighbourhood::here, site.byte(ShadePlane) | shade_bits::grown);
    Point spot = spots[static_cast<std::size_t>(site.roll_below(count))];
    const int hanging = spot == Neighbourhood::down ? site.byte(LifePlane) + 1 + site.roll_below(2) : 0;
    if (const Point slant{site.drift(), 1}; hanging > 0 && site.is_empty(slant)) spot = slant;
    site.create(spot, site.substance());
    site.set_byte(LifePlane, spot, std::min(hanging, 255));
}

}  // namespace scree
