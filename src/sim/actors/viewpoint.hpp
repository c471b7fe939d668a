#pragma once

#include "crowd.hpp"
#include "habitat.hpp"

namespace scree {

inline constexpr Point underfoot{0, 1};

// Holds all that actors see during one tick.
struct ActorContext {
    World& world;
    const Habitat& habitat;
    const Crowd& crowd;
    Dice dice;
    std::vector<Actor>& newborn;  // They join the world once all have had their turns.
};

// Shows the world from one actor's feet. Steps and speeds are in gravity's frame: x is across and y is down.
class Viewpoint {
public:
    Viewpoint(const ActorContext& whole, Actor& own, int index)
        : context(whole),
          world(whole.world),
          habitat(whole.habitat),
          materials(whole.world.materials()),
          actor(own),
          kind(own.kind()),
          height(kind.sprite.size.height),
          girth(own.is_steered() && own.is_alive() ? 1 : 0),
          frame(world.stance_at(own.feet())),
          cells_(world.grid.cells()),
          across_(cells_.offset(frame.across)),
          down_(cells_.offset(frame.down)),
          cell_(cells_.at(own.feet())),
          index_(index) {}

    [[nodiscard]] Point in_grid(Point step) const { return frame.across * step.x + frame.down * step.y; }
    [[nodiscard]] Point in_frame(Point vector) const {
        return {vector.x * frame.across.x + vector.y * frame.across.y,
                vector.x * frame.down.x + vector.y * frame.down.y};
    }
    [[nodiscard]] Point place(Point step) const { return actor.feet() + in_grid(step); }
    [[nodiscard]] bool exists(Point step) const { return world.size().contains(place(step)); }
    [[nodiscard]] Point head() const { return {0, 1 - height}; }
    [[nodiscard]] Point waist() const { return {0, -height / 2}; }

    // The step must be within `reach`, which the padding covers.
    [[nodiscard]] MaterialId id(Point step) const { return cell_[step.x * across_ + step.y * down_]; }
    // This takes any step. All beyond the world is empty to it.
    [[nodiscard]] MaterialId far_id(Point step) const { return exists(step) ? id(step) : empty_id; }
    [[nodiscard]] bool blocks(Point step) const {
        return habitat.obstacles.contains(id(step)) && (girth == 0 || is_firm(step));
    }
    [[nodiscard]] bool is_liquid(Point step) const { return materials.liquids().contains(id(step)); }
    [[nodiscard]] bool is_stuck() const {
        return habitat.sticky.contains(id({})) || habitat.sticky.contains(id(underfoot));
    }
    // Returns the index of the body that has this cell, or `no_body`. It takes any step.
    [[nodiscard]] int body_at(Point step) const {
        return exists(step) && world.body_cells.contains(place(step))
                   ? world.body_set.point_at(place(step)).body
                   : no_body;
    }
    // Says whether the actor would have room with its feet there.
    [[nodiscard]] bool fits(Point step) const {
        for (int up = 0; up < height; ++up) {
            for (int aside = -girth; aside <= girth; ++aside) {
                if (blocks(step + Point{aside, -up})) return false;
            }
        }
        return true;
    }

    [[nodiscard]] Point speed() const { return in_frame(actor.velocity()); }
    void set_speed(Point to) const { actor.set_velocity(in_grid(to)); }
    // The distance is in parts of a cell.
    void shift(Point distance) {
        actor.place = actor.place + in_grid(distance);
        cell_ = cells_.at(actor.feet());
    }
    void turn_round() const { actor.facing = static_cast<std::int8_t>(-actor.facing); }

    // Each question has its own dice, so that one that is skipped changes no other.
    enum class Question : std::uint8_t { Whim, Daring, Catch, Birth, Laying, Flame, Remains, Gear = 8 };
    [[nodiscard]] std::uint64_t roll(Question question) const {
        return context.dice.roll({index_, static_cast<int>(question)});
    }
    [[nodiscard]] bool is_due(unsigned period) const {
        return (world.counters.tick + actor.variety) % period == 0;
    }
    [[nodiscard]] bool is_helpless() const {
        return !actor.is_alive() || actor.stunned > 0 || actor.held > 0 || actor.chill >= Actor::frozen_stiff;
    }

    const ActorContext& context;
    World& world;
    const Habitat& habitat;
    const MaterialTable& materials;
    Actor& actor;
    const Species& kind;
    const int height;
    const int girth;  // It takes up so many more columns to either side.
    const Frame frame;

private:
    // The player's character brushes past specks and falling grains.
    [[nodiscard]] bool is_firm(Point step) const;

    Cells cells_;
    std::ptrdiff_t across_;
    std::ptrdiff_t down_;
    const std::uint8_t* cell_;
    int index_;
};

// An actor feels on every fourth tick, thinks on every eighth, and moves on each.
inline constexpr unsigned ticks_a_feeling = 4;
inline constexpr unsigned ticks_a_thought = 8;
void feel(const Viewpoint& view);
void think(const Viewpoint& view);
void move_actor(Viewpoint& view);
// These take the place of thinking and moving for the player's character.
void steer(Viewpoint& view, const Input& input);
void use_gear(const Viewpoint& view, const Input& input);

// Throws out a cell of a built-in material from the actor's waist, if the world has room for that.
void drop_from(const Viewpoint& view, std::string_view material, std::uint64_t roll);
// Throws out drops of blood, if the actor's kind has any.
void bleed(const Viewpoint& view, int drops);

}  // namespace scree
