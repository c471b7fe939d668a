#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "scree/material.hpp"

// Numbers that can be dragged and typed. A double click or a Ctrl+click begins the typing; Enter or a click
// elsewhere ends it, and Escape gives it up.
namespace scree {

// In the units that the player reads and types.
struct SliderScale {
    // How the track is shared out. The last two give small values more of it.
    enum class Curve : std::uint8_t { Linear, SquareRoot, Logarithmic };

    double least;
    double most;
    double step = 1;  // from the least; 0 for any value
    Curve curve = Curve::Linear;
    bool waits_for_the_end = false;  // of the typing, where the 1 and the 15 of 150 would have effects
};

// As wide as ImGui's next item. It shows `text`, and returns whether the value changed.
bool number_slider(const char* id, double& value, const SliderScale& scale, std::string_view text);
bool number_slider(const char* id, int& value, const SliderScale& scale, std::string_view text);
// The same without a track or a frame, for a number that is dragged elsewhere. One click begins the typing.
bool number_label(const char* id, double& value, const SliderScale& scale, std::string_view text,
                  Colour colour);

// The number that a text starts with. It may have a decimal comma, or be minutes and seconds.
std::optional<double> number_in(std::string_view text);

}  // namespace scree
