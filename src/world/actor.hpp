#pragma once

#include <algorithm>
#include <cstdint>

#include "frame.hpp"
#include "species.hpp"

namespace scree {

// An actor that burns or freezes to death leaves these, whatever its species.
inline constexpr std::string_view ashes_of_an_actor = "ash";
inline constexpr std::string_view ice_of_an_actor = "snow";

// An actor is a person or an animal. It is no cell, but stands in a column of them that is as tall as its
// sprite. Files store these bytes as they are.
struct Actor {
    static constexpr int unit = 256;  // Places and speeds are in this many parts of a cell.
    static constexpr int top_speed = 7 * unit;
    static constexpr int full_health = 1000;
    static constexpr int full_belly = 60'000;
    static constexpr int frozen_stiff = 120;  // With this much chill it cannot move.
    static constexpr int last_gasp = 200;     // With this much choking it begins to die.
    static constexpr int ticks_to_fade = 48;

    enum class Stance : std::uint8_t { Standing, Falling, Swimming, Climbing, Flying };
    enum class Aim : std::uint8_t { Rest, Roam, Flee, Chase, Forage, Eat };

    static constexpr Point middle_of(Point cell) { return cell * unit + Point{unit / 2, unit / 2}; }

    [[nodiscard]] const Species& kind() const { return all_species()[species]; }
    [[nodiscard]] bool is_alive() const { return health > 0; }
    [[nodiscard]] bool is_steered() const { return kind().gait == Gait::Steered; }
    [[nodiscard]] Point feet() const { return {place.x >> 8, place.y >> 8}; }
    [[nodiscard]] Point centre(const Frame& frame) const {
        return feet() - frame.down * (kind().sprite.size.height / 2);
    }
    // Returns the cells that its sprite covers.
    [[nodiscard]] Rect bounds(const Frame& frame) const {
        const Size size = kind().sprite.size;
        const Point aside = frame.across * (size.width / 2);
        return Rect::between(feet() - aside, feet() + aside - frame.down * (size.height - 1));
    }
    [[nodiscard]] Point velocity() const { return {speed_x, speed_y}; }
    void set_velocity(Point to) {
        speed_x = static_cast<std::int16_t>(std::clamp(to.x, -top_speed, top_speed));
        speed_y = static_cast<std::int16_t>(std::clamp(to.y, -top_speed, top_speed));
    }
    void hurt(int damage) {
        if (damage <= 0) return;
        health = static_cast<std::int16_t>(std::max(health - damage, 0));
        wincing = 10;
    }
    void ignite() { burning = 200; }
    void stun(int ticks) { stunned = static_cast<std::uint8_t>(std::max<int>(stunned, ticks)); }
    void shock() {
        hurt(70);
        stun(40);
        tingling = 20;
    }
    friend bool operator==(const Actor&, const Actor&) = default;

    Point place;  // of its feet
    std::int16_t speed_x = 0;
    std::int16_t speed_y = 0;
    std::uint32_t age = 0;      // ticks
    std::uint16_t variety = 0;  // This picks its colours, and the ticks on which it thinks.
    std::uint16_t belly = 0;
    std::uint16_t barren = 0;  // It has no young for this many more thoughts.
    std::int16_t health = full_health;
    SpeciesId species = 0;
    Stance stance = Stance::Falling;
    Aim aim = Aim::Rest;
    std::int8_t facing = 1;     // 1 or -1, along gravity's `across`
    std::int8_t rising = 0;     // A flier or a swimmer heads up at 1, and down at -1.
    std::uint8_t patience = 0;  // It keeps to its aim for this many more thoughts.
    std::uint8_t soaked = 0;    // It shelters for this many more thoughts.
    std::uint8_t choking = 0;   // This and the next grow while it suffers so.
    std::uint8_t chill = 0;
    std::uint8_t stride = 0;  // This counts its movement, for the sprite.
    // These count down in ticks.
    std::uint8_t burning = 0;
    std::uint8_t stunned = 0;
    std::uint8_t tingling = 0;
    std::uint8_t wincing = 0;
    std::uint8_t held = 0;
    std::uint8_t fading = ticks_to_fade;  // It does so once it is dead.
};
static_assert(sizeof(Actor) == 40, "an actor has no padding");

}  // namespace scree
