// An actor's needs come in a fixed order: safety, food, shelter, young, and then whim.
#include "grid/speed.hpp"
#include "handling.hpp"
#include "staircase.hpp"
#include "viewpoint.hpp"

namespace scree {
namespace {

using Aim = Actor::Aim;
using Question = Viewpoint::Question;

void head_for(const Viewpoint& view, Point step, Aim aim, int patience) {
    Actor& actor = view.actor;
    if (step.x != 0 && actor.stance != Actor::Stance::Climbing)
        actor.facing = static_cast<std::int8_t>(sign_of(step.x));
    actor.rising = static_cast<std::int8_t>(std::abs(step.y) < 2 ? 0 : -sign_of(step.y));
    actor.aim = aim;
    actor.patience = static_cast<std::uint8_t>(patience);
}

// Looks at a fan of cells, the nearest first, and returns the step to the first that passes the test.
template <class Test>
std::optional<Point> look_for(const Viewpoint& view, int furthest, int spread, Test test) {
    const int sway = static_cast<int>(view.world.counters.tick / ticks_a_thought % 3);
    for (int distance = 1 + sway; distance <= furthest; distance += 2 + distance / 5) {
        const int rows = 3 + distance * spread / 4;
        for (const int side : {int{view.actor.facing}, -view.actor.facing}) {
            for (Point step{side * distance, -view.height - rows + sway}; step.y <= rows;
                 step.y += 1 + rows / 6) {
                if (test(step)) return step;
            }
        }
    }
    return std::nullopt;
}

Actor* nearest_of(const Viewpoint& view, std::uint64_t species, int radius) {
    Actor* nearest = nullptr;
    if (!view.context.crowd.has_any(species)) return nearest;
    view.context.crowd.for_each_near(view.actor.feet(), radius, species,
                                     [&](std::size_t index, int distance) {
                                         Actor& other = view.world.actors[index];
                                         if (distance > radius || !other.is_alive()) return;
                                         radius = distance;
                                         nearest = &other;
                                     });
    return nearest;
}

Point step_to_actor(const Viewpoint& view, const Actor& other) {
    return view.in_frame(other.feet() - view.actor.feet());
}

bool flees(const Viewpoint& view) {
    constexpr int sight_of_fire = 26;  // cells
    const Actor& actor = view.actor;
    const IdSet& dangers = view.habitat.dangers;
    if (actor.burning > 0) {
        const bool doubles_back = view.roll(Question::Whim) % 12 == 0;
        head_for(view, {doubles_back ? -actor.facing : actor.facing, 0}, Aim::Flee, 3);
        return true;
    }
    std::optional<Point> threat;
    if (view.world.present.meets(dangers))
        threat =
            look_for(view, sight_of_fire, 1, [&](Point step) { return dangers.contains(view.far_id(step)); });
    if (const Actor* const hunter =
            threat ? nullptr : nearest_of(view, view.kind.predators, static_cast<int>(view.kind.sight) / 2))
        threat = hunter->aim == Aim::Chase ? std::optional(step_to_actor(view, *hunter)) : std::nullopt;
    if (threat) head_for(view, Point{} - *threat, Aim::Flee, 8);
    return actor.aim == Aim::Flee && actor.patience > 0;
}

void feed(Actor& actor, double share) {
    actor.belly = static_cast<std::uint16_t>(
        std::min(actor.belly + static_cast<int>(share * Actor::full_belly), Actor::full_belly));
    actor.health = static_cast<std::int16_t>(std::min(actor.health + 40, Actor::full_health));
    actor.aim = Aim::Eat;
    actor.patience = 3;
}

bool has_a_clear_way(const Viewpoint& view, Point to) {
    bool is_clear = true;
    walk_staircase(view.head(), to - view.head(), [&](Point step) {
        return is_clear = !view.habitat.obstacles.contains(view.far_id(step));
    });
    return is_clear;
}

// Prey that has grown scarce hides among its food, and mostly gets away. Otherwise hunters would eat the last
// of it.
bool catches(const Viewpoint& view, const Actor& prey) {
    constexpr int plenty = 5;  // prey for each hunter
    const Crowd& crowd = view.context.crowd;
    const int hunters = crowd.population_of_any(prey.kind().predators);
    const bool is_wild = view.kind.breeds > 0 && crowd.population(view.actor.species) > 1 &&
                         view.world.present.meets(view.habitat.food[prey.species]);
    const double ease =
        std::min(crowd.population(prey.species) / (plenty * static_cast<double>(hunters)), 1.0);
    return !is_wild || (view.roll(Question::Catch) & 0xffffffffU) < odds_of(ease * ease * ease);
}

bool hunts(const Viewpoint& view) {
    Actor* const prey = nearest_of(view, view.kind.prey, static_cast<int>(view.kind.sight));
    if (prey == nullptr) return false;
    const Point step = step_to_actor(view, *prey);
    const int jaws = view.kind.sprite.size.width / 2 + 2;
    if (std::abs(step.x) > jaws || std::abs(step.y) > view.height + 2) {
        head_for(view, step, Aim::Chase, 0);
    } else if (!has_a_clear_way(view, step - Point{0, prey->kind().sprite.size.height - 1}) ||
               !catches(view, *prey)) {
        // It has to get its breath back.
        head_for(view, {}, Aim::Rest, 0);
        view.actor.stun(200);
    } else if (prey->is_steered()) {
        prey->hurt(static_cast<int>(view.kind.bite * Actor::full_health));
        push_actor(*prey, Vec::of(view.in_grid({sign_of(step.x), -1})) * 1.1F);
        bleed(Viewpoint(view.context, *prey, -1), 2);
        view.world.events.push_back(Event::of(Cue::Knock, prey->feet()));
        view.actor.stun(60);
    } else if (view.kind.infects) {
        prey->species = view.actor.species;
        prey->stun(90);
    } else {
        bleed(Viewpoint(view.context, *prey, -1), prey->kind().sprite.size.height);
        prey->health = 0;
        prey->fading = 0;
        view.world.events.push_back({Event::Death, prey->feet(), prey->species});
        feed(view.actor, view.kind.meal);
        view.actor.patience = 12;
    }
    return true;
}

// A grazer spares the roots of turf.
bool is_edible(const Viewpoint& view, Point step) {
    const MaterialId id = view.far_id(step);
    if (!view.habitat.food[view.actor.species].contains(id)) return false;
    return view.materials[id].behaviour != Behaviour::Turf || view.far_id(step + Point{0, 1}) == id;
}

void bite(const Viewpoint& view, Point step) {
    World& world = view.world;
    const Point at = view.place(step);
    const Cells cells = world.grid.cells();
    // What a swimmer eats gives its place back to the water.
    const bool is_in_water =
        view.exists(view.waist()) && view.is_liquid(view.waist()) && !view.is_liquid(step);
    world.note_replacement(at, empty_id, false);
    cells.put(cells.at(at), is_in_water ? cells.get(cells.at(view.place(view.waist()))) : blank_cell);
    world.activity.wake_motion(Rect::of(at));
    feed(view.actor, view.kind.prey != 0 ? view.kind.meal / 3 : view.kind.meal);
}

bool forages(const Viewpoint& view) {
    if (!view.world.present.meets(view.habitat.food[view.actor.species])) return false;
    const int mouth = view.kind.sprite.size.width / 2 + 1;
    for (Point step{0, -view.height - 1}; step.y <= 2; ++step.y) {
        for (int ahead = mouth; ahead >= -1; --ahead) {
            step.x = ahead * view.actor.facing;
            if (!is_edible(view, step)) continue;
            bite(view, step);
            return true;
        }
    }
    const bool is_grounded = view.kind.gait == Gait::Walk || view.kind.gait == Gait::Hop;
    const std::optional<Point> food = look_for(view, static_cast<int>(view.kind.sight), is_grounded ? 1 : 4,
                                               [&](Point step) { return is_edible(view, step); });
    if (food) head_for(view, *food, Aim::Forage, 0);
    return food.has_value();
}

bool has_roof(const Viewpoint& view, int across) {
    constexpr int highest_roof = 40;  // cells
    const auto is_solid = [&](int up) { return view.far_id({across, -up}) >= view.materials.first_solid(); };
    if (view.habitat.obstacles.contains(view.far_id({across, view.head().y}))) return false;
    for (int up = view.height; up < highest_roof; ++up) {
        if (is_solid(up)) return true;
    }
    return false;
}

bool shelters(const Viewpoint& view) {
    constexpr int margin = 3;  // cells
    Actor& actor = view.actor;
    const auto is_dry = [&](int across) {
        return has_roof(view, across - margin) && has_roof(view, across + margin);
    };
    if (actor.soaked == 0) return false;
    if (is_dry(0)) {
        // It stays for as long as it sees rain.
        const auto is_a_drop = [&](Point step) {
            return step.y < 0 && view.materials.liquids().contains(view.far_id(step)) &&
                   view.far_id(step + Point{0, 2}) == empty_id;
        };
        if (look_for(view, 60, 1, is_a_drop)) actor.soaked = std::max<std::uint8_t>(actor.soaked, 60);
        head_for(view, {}, Aim::Rest, 3);
        return true;
    }
    for (int distance = 2; distance <= 3 * static_cast<int>(view.kind.sight); distance += 2 + distance / 16) {
        for (const int side : {int{actor.facing}, -actor.facing}) {
            if (!is_dry(side * distance)) continue;
            head_for(view, {side, 0}, Aim::Chase, 3);
            return true;
        }
    }
    return false;
}

void breed(const Viewpoint& view) {
    constexpr int cost = Actor::full_belly / 4;
    Actor& actor = view.actor;
    const Crowd& crowd = view.context.crowd;
    if (view.kind.breeds == 0 || actor.barren > 0 || actor.belly < 2 * cost ||
        crowd.population(actor.species) < 2)
        return;
    const std::uint64_t roll = view.roll(Question::Birth);
    actor.barren = thoughts_between_litters(view.kind, roll);
    int kin = 0;
    crowd.for_each_near(actor.feet(), static_cast<int>(view.kind.sight), std::uint64_t{1} << actor.species,
                        [&](std::size_t /*index*/, int /*distance*/) { ++kin; });
    if (kin >= view.kind.crowd) return;
    actor.belly = static_cast<std::uint16_t>(actor.belly - cost);
    for (int young = 0; young < view.kind.litter; ++young)
        view.context.newborn.push_back(
            new_actor(actor.species, actor.feet(), Dice(roll, 0, Purpose::Actors).roll({young, 0})));
}

void follow_a_whim(const Viewpoint& view) {
    const std::uint64_t roll = view.roll(Question::Whim);
    const bool is_hungry = view.kind.stamina > 0 && view.actor.belly < Actor::full_belly / 2;
    const bool rests = !is_hungry && roll % 3 == 0;
    const int side = (roll >> 8U) % (is_hungry ? 12 : 3) == 0 ? -view.actor.facing : view.actor.facing;
    int drop = 2 * (static_cast<int>((roll >> 16U) % 3) - 1);
    if (view.kind.gait == Gait::Fly) {
        // A flier keeps within sight of the ground.
        int altitude = 1;
        while (altitude < view.kind.sight && view.exists({0, altitude}) &&
               view.far_id({0, altitude}) < view.materials.first_heavy())
            ++altitude;
        drop = altitude >= view.kind.sight ? 2 : altitude < view.kind.sight / 4 ? -2 : drop;
    }
    const bool is_grounded = view.kind.gait == Gait::Walk || view.kind.gait == Gait::Hop;
    head_for(view, {side, drop}, rests ? Aim::Rest : Aim::Roam,
             3 + static_cast<int>((roll >> 24U) % (is_grounded ? 24 : 8)));
}

void grow_older(const Viewpoint& view) {
    constexpr double stamina_of_the_hardy = 6000;  // ticks
    Actor& actor = view.actor;
    const Species& kind = view.kind;
    const auto used = static_cast<int>(Actor::full_belly * ticks_a_thought /
                                       (kind.stamina > 0 ? kind.stamina : stamina_of_the_hardy));
    actor.belly = static_cast<std::uint16_t>(std::max(actor.belly - used, 0));
    if (actor.belly == 0 && kind.stamina > 0) actor.hurt(15);
    if (kind.lifespan > 0 && actor.age > kind.lifespan * (0.75 + actor.variety / 131'072.0)) actor.health = 0;
    if (actor.barren > 0) --actor.barren;
    if (actor.patience > 0) --actor.patience;
    if (actor.soaked > 0) --actor.soaked;
}

}  // namespace

void think(const Viewpoint& view) {
    constexpr std::uint64_t thoughts_a_laying = 200;
    Actor& actor = view.actor;
    grow_older(view);
    if (view.is_helpless() || (!view.kind.fragile && flees(view))) return;
    // One that has just been turned back by a wall keeps going for a while, and one that eats goes on
    // chewing.
    if (actor.patience > 0 && actor.aim >= Aim::Chase) return;
    const bool has_appetite = actor.belly < Actor::full_belly * (view.kind.prey != 0 ? 6 : 8) / 10;
    if ((has_appetite || view.kind.infects) && hunts(view)) return;
    breed(view);
    if (view.kind.shelters && shelters(view)) return;
    if (has_appetite && forages(view)) return;
    if (const std::uint64_t roll = view.roll(Question::Laying); !view.kind.lays.empty() &&
                                                                actor.belly > Actor::full_belly / 2 &&
                                                                (roll >> 32U) % thoughts_a_laying == 0)
        drop_from(view, view.kind.lays, roll);
    if (actor.patience == 0) follow_a_whim(view);
}

}  // namespace scree
