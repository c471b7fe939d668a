// An actor is burnt, chilled, shocked, poisoned, choked and blown about by the cells that it touches.
#include "cell_maker.hpp"
#include "viewpoint.hpp"

namespace scree {
namespace {

std::uint8_t plus(std::uint8_t counter, int more) {
    return static_cast<std::uint8_t>(std::clamp(counter + more, 0, 255));
}

// Sums up the cells in an actor's column, at both ends of it, and before its feet.
struct Touch {
    explicit Touch(const Viewpoint& view) {
        const World& world = view.world;
        const bool may_be_warm = world.grid.uses(HeatPlane);
        hottest = coldest = world.settings().ambient;
        for (const Point step : {Point{0, 1}, Point{}, view.waist(), view.head(), view.head() - Point{0, 1},
                                 Point{view.actor.facing, -1}}) {
            if (!view.exists(step)) continue;
            const Point at = view.place(step);
            const MaterialId id = view.id(step);
            ids.insert(id);
            if (!may_be_warm) continue;
            // Boots and paws keep out some of the ground's heat and cold.
            const double celsius = world.temperature_at(at);
            const double felt = step.y > 0 ? (celsius + room_temperature) / 2 : celsius;
            hottest = std::max(hottest, felt);
            coldest = std::min(coldest, felt);
            if (id == empty_id) continue;
            is_alight = is_alight || world.grid.row(BurnPlane, at.y)[at.x] != 0;
            is_live = is_live || (world.grid.uses(ChargePlane) && world.is_live(at) &&
                                  view.materials.wiring().bare.contains(id));
        }
    }

    IdSet ids;
    double hottest = 0;
    double coldest = 0;
    bool is_alight = false;
    bool is_live = false;
};

// A burning actor sheds flames, which light what it runs past.
void shed_flame(const Viewpoint& view) {
    World& world = view.world;
    const std::uint64_t roll = view.roll(Viewpoint::Question::Flame);
    const std::optional<MaterialId> fire = view.materials.find("fire");
    for (const unsigned shift : {0U, 16U}) {
        const auto bits = static_cast<int>(roll >> shift & 0xffffU);
        const Point step{bits % 3 - 1, -(bits / 3 % (view.height + 1))};
        if (!fire || !view.exists(step) || view.id(step) != empty_id) continue;
        world.grid.use(HeatPlane);
        const Point at = view.place(step);
        world.grid.cells().put(world.grid.cells().at(at),
                               CellMaker(world).make({*fire}, at, static_cast<std::uint8_t>(bits)));
        world.present.insert(*fire);
        world.activity.wake_motion(Rect::of(at));
    }
}

void feel_heat(const Viewpoint& view, const Touch& touch) {
    constexpr double scalding = 65;
    constexpr double kindling = 300;
    constexpr double freezing = -12;
    Actor& actor = view.actor;
    const KnownTags& tags = view.materials.chemistry().tags();
    if (touch.ids.meets(tags.wet)) {
        actor.burning = 0;
        if (actor.is_steered()) actor.soaked = 120;
    } else if (actor.burning == 0 && !(actor.is_steered() && actor.soaked > 0) &&
               (touch.is_alight || touch.ids.meets(tags.flame) || touch.hottest > kindling)) {
        actor.ignite();
    }
    if (actor.burning > 0) {
        actor.hurt(14);
        shed_flame(view);
    }
    // Its own flames do it no more harm than that.
    if (touch.hottest > scalding && (actor.burning == 0 || touch.hottest > 1000))
        actor.hurt(static_cast<int>(std::min((touch.hottest - scalding) / 8, 300.0)) + 2);
    const bool is_cold = touch.coldest < freezing && actor.burning == 0;
    actor.chill = plus(actor.chill, is_cold ? 1 + static_cast<int>((freezing - touch.coldest) / 6) : -2);
    if (actor.chill >= Actor::frozen_stiff && is_cold)
        actor.health = static_cast<std::int16_t>(std::max(actor.health - 6, 0));
}

void breathe(const Viewpoint& view) {
    const MaterialId air = view.id(view.head());
    const bool is_under_water =
        view.materials.chemistry().tags().wet.contains(view.id(view.waist())) && view.is_liquid(view.waist());
    const bool has_air =
        !view.blocks(view.head()) && !view.is_liquid(view.head()) && !view.habitat.stifling.contains(air);
    const bool is_among_weed =
        view.id(view.waist()) >= view.materials.first_solid() && !view.blocks(view.waist());
    const bool breathes = view.kind.gait == Gait::Swim ? is_under_water || is_among_weed
                                                       : has_air || (view.kind.amphibious && is_under_water);
    view.actor.choking = plus(view.actor.choking, breathes ? -8 : 2);
    if (view.actor.choking >= Actor::last_gasp) view.actor.hurt(25);
}

void feel_wind(const Viewpoint& view) {
    const Point flow = view.world.air.flow_at(block_of(view.actor.feet()));
    if (flow == Point{}) return;
    const Point wind{flow.x / (flow_of_unit_wind / Actor::unit), flow.y / (flow_of_unit_wind / Actor::unit)};
    const bool is_airborne = view.actor.stance == Actor::Stance::Flying;
    if (!is_airborne && std::max(std::abs(wind.x), std::abs(wind.y)) < Actor::unit) return;
    view.actor.set_velocity(view.actor.velocity() + Point{wind.x / 4, wind.y / 4});
}

void tread_on_mines(const Viewpoint& view) {
    for (const Point step : {Point{0, 1}, Point{1, 0}, Point{-1, 0}, Point{1, 1}, Point{-1, 1}}) {
        if (!view.exists(step) || !view.habitat.mines.contains(view.id(step))) continue;
        view.world.grid.use(BurnPlane);
        const Cells cells = view.world.grid.cells();
        *cells.in(BurnPlane, cells.at(view.place(step))) |= 1U;
        view.world.activity.wake_reactions(Rect::of(view.place(step)));
    }
}

// What leaves an actor starts at its waist, or squirts out from under the body that has crushed it.
Point way_out_from(const Viewpoint& view, int side) {
    constexpr int furthest = 48;  // cells
    Point step = view.waist();
    while (std::abs(step.x) < furthest && view.exists(step) &&
           view.world.body_cells.contains(view.place(step)))
        step.x += side;
    return step;
}

}  // namespace

void bleed(const Viewpoint& view, int drops) {
    if (std::ranges::count(view.kind.leaves, "blood") == 0) return;
    const Dice dice(view.roll(Viewpoint::Question::Remains), 1, Purpose::Actors);
    for (int drop = 0; drop < drops; ++drop) drop_from(view, "blood", dice.roll({drop, 0}));
}

void feel(const Viewpoint& view) {
    constexpr std::uint8_t thoughts_of_shelter = 90;
    Actor& actor = view.actor;
    const Habitat& habitat = view.habitat;
    const Touch touch(view);
    feel_wind(view);
    if (view.kind.fragile) {
        if (touch.hottest > 80 || touch.ids.meets(habitat.sharp)) actor.hurt(Actor::full_health);
        return;
    }
    feel_heat(view, touch);
    breathe(view);
    if (touch.is_live) actor.shock();
    if (touch.ids.meets(habitat.corrosive)) actor.hurt(45);
    if (touch.ids.meets(habitat.sharp)) {
        actor.hurt(20);
        bleed(view, view.is_due(3 * ticks_a_feeling) ? 1 : 0);
    }
    // A poison does no harm underfoot.
    if (habitat.poison.contains(view.id({})) || habitat.poison.contains(view.id(view.head()))) actor.hurt(12);
    if (view.world.present.meets(habitat.mines)) tread_on_mines(view);
    const int mending = touch.ids.meets(habitat.healing) ? 30 : actor.wincing == 0 && view.is_due(32) ? 2 : 0;
    if (actor.is_alive())
        actor.health = static_cast<std::int16_t>(std::min(actor.health + mending, Actor::full_health));

    if (!view.kind.shelters || actor.stance != Actor::Stance::Standing ||
        !view.world.present.meets(view.materials.liquids()))
        return;
    for (Point step{-2, -view.height - 7}; step.x <= 2; ++step.x) {
        for (step.y = -view.height - 7; step.y <= view.waist().y; ++step.y) {
            if (view.is_liquid(step) && !view.is_liquid(step + Point{0, 2}))
                actor.soaked = thoughts_of_shelter;
        }
    }
}

void drop_from(const Viewpoint& view, std::string_view material, std::uint64_t roll) {
    World& world = view.world;
    const MaterialId id = view.materials.id_for(world.index().find_built_in(material).value_or(0));
    if (id == empty_id || world.particles.size() >= most_particles) return;
    const Point way_out = way_out_from(view, (roll >> 24U & 1U) != 0 ? 1 : -1);
    const Point at = view.place(view.exists(way_out) ? way_out : Point{});
    const Vec toss{static_cast<float>(roll & 255U) / 160 - 0.8F + static_cast<float>(sign_of(way_out.x)),
                   -0.4F - static_cast<float>(roll >> 8U & 255U) / 256};
    const Vec velocity = Vec::of(view.frame.across) * toss.x + Vec::of(view.frame.down) * toss.y;
    world.present.insert(id);
    world.particles.push_back(
        Particle::of(CellMaker(world).make({id}, at, static_cast<std::uint8_t>(roll >> 16U)), at, velocity));
}

}  // namespace scree
