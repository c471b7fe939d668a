#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "scree/material.hpp"

// These controls let a number be dragged or typed. A double click or a Ctrl+click begins the typing; Enter or
// a click elsewhere ends it, and Escape gives it up.
namespace scree {

// All values are in the units that the player reads and types.
struct SliderScale {
    // The curve maps values to the track. The last two give small values more of it.
    enum class Curve : std::uint8_t { Linear, SquareRoot, Logarithmic };

    double least;
    double most;
    double step = 1;  // Steps count from the least value. 0 allows any value.
    Curve curve = Curve::Linear;
    // Set this to apply a typed number only at the end, where the 1 and the 15 of 150 would have effects.
    bool waits_for_the_end = false;
};

// Draws a slider as wide as ImGui's next item. It shows `text`, and returns whether the value changed.
bool number_slider(const char* id, double& value, const SliderScale& scale, std::string_view text);
bool number_slider(const char* id, int& value, const SliderScale& scale, std::string_view text);
// Draws a number that is dragged elsewhere, without a track or a frame. One click begins the typing.
bool number_label(const char* id, double& value, const SliderScale& scale, std::string_view text,
                  Colour colour);

// Parses the number that a text starts with. It may have a decimal comma, or be minutes and seconds.
std::optional<double> number_in(std::string_view text);

}  // namespace scree
