#pragma once

#include <optional>
#include <string>
#include <vector>

#include "id_set.hpp"
#include "names.hpp"
#include "scree/picture.hpp"

// This file has the ways to look at a world, and the scales of those that show a quantity.
namespace scree {

inline constexpr Names<View, 8> view_names{
    {"normal", "flat", "heat", "speed", "state", "pressure", "wind", "gravity"}};

constexpr bool shows_air(View view) {
    return view == View::Pressure || view == View::Wind;
}

struct Look {
    View view = View::Normal;
    bool light = true;  // glow, depth and haze, in the normal view
    std::optional<int>
        found{};  // The material of this id, if there is one, stands out, with all else dimmed.

    friend bool operator==(const Look&, const Look&) = default;
};

Colour heat_colour(double celsius);
Colour speed_colour(double cells_a_tick);
Colour pressure_colour(double pressure);
// The hue shows the wind's direction, and the brightness its speed in cells a tick.
Colour wind_colour(double across, double down);
// The pull is in units of normal gravity.
Colour gravity_colour(double across, double down);
Colour state_colour(State state);

struct Legend {
    struct Mark {
        Colour colour;
        std::string label;
    };
    std::vector<Mark> marks;  // from the lowest; none for a view that needs no legend
    bool blends = false;      // colours run evenly from one mark to the next
    // If the marks are directions, each fades evenly from this colour to its own, past evenly spaced labels.
    Colour fades_from = 0;
    std::vector<std::string> fade_labels{};
};
Legend legend_of(View view);

}  // namespace scree
