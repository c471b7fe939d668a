#include <cmath>
#include <numbers>

#include "tools/gestures.hpp"

namespace scree {
namespace {

// Turns the step to the nearest 15 degrees.
Point at_a_round_angle(Point step) {
    constexpr double mark = std::numbers::pi / 12;
    const double angle = std::round(std::atan2(step.y, step.x) / mark) * mark;
    const double length = step.x * std::cos(angle) + step.y * std::sin(angle);
    return {static_cast<int>(std::lround(length * std::cos(angle))),
            static_cast<int>(std::lround(length * std::sin(angle)))};
}

Shape dragged_line(const Game& game, Point start) {
    const Editor& editor = game.editor;
    const Point from = editor.snapped(start) + editor.nudged();
    const Point step = editor.aim(true) - from;
    return dab(game.tools, from, from + (editor.is_shifted() ? at_a_round_angle(step) : step));
}

std::unique_ptr<Gesture> press_line(Game& game, bool erasing) {
    return std::make_unique<ShapeDrag>(game, erasing, dragged_line);
}

}  // namespace

constinit const Tool tool::line{
    .name = "line",
    .label = "Line",
    .shortcut = {'l'},
    .icon = "##line",
    .tip = "Shift keeps to round angles.",
    .options = Tool::Options::Ink,
    .sizing = Tool::Sizing::Radius,
    .has_tip_shape = true,
    .uses_right_button = true,
    .press = press_line,
    .hover = hover_brush,
};

}  // namespace scree
