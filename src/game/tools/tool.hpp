#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "actions/shortcut.hpp"
#include "rect.hpp"
#include "scree/command.hpp"

namespace scree {

class Game;

// A preview is what the window draws of a gesture that has yet to land.
struct ToolPreview {
    // A ghost is a stamp at the place where it would land.
    struct Ghost {
        Stamp stamp;
        Point corner;
    };

    std::vector<Shape> shapes{};       // The shapes include their mirror images.
    std::vector<Shape> body_stroke{};  // These segments land together, as one body.
    std::optional<Ink> ink{};          // With none, the ink in hand is used.
    std::optional<Join> joint{};
    bool joint_is_refused = false;
    std::optional<Point> grip{};  // The hand holds a body there.
    std::optional<Ghost> ghost{};
    std::optional<Rect> marquee{};
};

// A gesture lasts from a press to its release. If it is destroyed first, it has been given up.
class Gesture {
public:
    Gesture() = default;
    Gesture(const Gesture&) = delete;
    Gesture& operator=(const Gesture&) = delete;
    virtual ~Gesture() = default;

    // Runs when the editor's pointer has moved, or may have.
    virtual void drag() {}
    // Runs 60 times a second.
    virtual void hold(bool /*world_runs*/) {}
    virtual void release() {}
    // The call may come in the middle of a tick, so it must not read the cells.
    [[nodiscard]] virtual ToolPreview preview() const { return {}; }
    // Returns whether the gesture changes nothing until it is released.
    [[nodiscard]] virtual bool lands_on_release() const { return false; }
    [[nodiscard]] virtual bool can_be_nudged() const { return lands_on_release(); }
};

// A tool says what a press on the world does, and how the window offers it. tool_list.hpp lists them.
struct Tool {
    // Names the size that the mouse wheel changes.
    enum class Sizing : std::uint8_t { None, Radius, Outline };
    // Names the settings that the bar above the world shows.
    enum class Options : std::uint8_t { Hint, Size, Ink, Selection, Joints };

    std::string_view name;  // The tool's action is "tool." and this name.
    const char* label;
    Shortcut shortcut;
    const char* icon;         // This is a code point of Font Awesome 4, or "##" and a drawing.
    std::string_view tip{};   // The button's tooltip says this.
    std::string_view hint{};  // The bar above the world says this.
    Options options = Options::Hint;
    Sizing sizing = Sizing::None;
    bool has_tip_shape = false;      // The tool's tip can be round or square.
    bool is_freehand = false;        // The tool applies its ink again on each tick.
    double coverage = 1;             // The tool paints at most this share of the cells.
    bool fills_regions = false;      // The tool paints over whatever is there, even with what flows.
    bool uses_right_button = false;  // Otherwise that button erases with the brush.
    bool pans = false;
    bool starts_group = false;

    // Acts at the editor's pointer, and returns the gesture that follows, if any.
    std::unique_ptr<Gesture> (*press)(Game& game, bool right_button) = nullptr;
    // Returns what a press would draw. If this is null, the cell under the pointer is outlined.
    std::vector<Shape> (*hover)(const Game& game) = nullptr;

    // A tool that draws is a shape, which takes any ink.
    [[nodiscard]] constexpr bool draws() const { return options == Options::Ink; }
};

}  // namespace scree
