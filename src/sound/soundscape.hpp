#pragma once

#include <array>
#include <vector>

#include "world.hpp"

namespace scree {

// Holds an amount as each ear gets it.
struct Stereo {
    float left = 0;
    float right = 0;

    [[nodiscard]] float sum() const { return left + right; }
    friend bool operator==(Stereo, Stereo) = default;
};

// A soundscape is what one tick sounds like from one place.
struct Soundscape {
    // Each source's amount is a number of cells, but for that of a blast, which is in units of `blast`.
    enum Source : std::uint8_t { Sand, Drops, Surf, Fire, Steam, Wires, Blast, Thunder, Glass, Rubble };
    static constexpr std::size_t sources = Rubble + 1;

    enum class Timbre : std::uint8_t { Stone, Wood, Metal, Glass };
    struct Knock {
        Timbre timbre = Timbre::Stone;
        float mass = 0;  // in cells of water
        Stereo speed;    // cells a tick

        friend bool operator==(const Knock&, const Knock&) = default;
    };

    [[nodiscard]] bool is_silent() const { return *this == Soundscape{}; }
    friend bool operator==(const Soundscape&, const Soundscape&) = default;

    std::array<Stereo, sources> amounts{};
    std::vector<Knock> knocks;
};

// Returns how much each ear hears of a cell, from 0 to 1, for one who sees `view`.
Stereo share_of_ears(Point at, Rect view);
// Listens to the tick that the world has just taken.
Soundscape listen(const World& world, Rect view);

}  // namespace scree
