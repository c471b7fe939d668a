#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bodies/pose.hpp"
#include "enum_names.hpp"
#include "scree/material.hpp"

namespace scree {

// A widget is something that a script draws over the world.
struct Widget {
    enum class Kind : std::uint8_t { Text, Title, Label, Bar, Button };

    Kind kind = Kind::Text;
    Vec at;  // A label is at a cell. The others are at percentages of the view.
    std::string text{};
    Colour colour = 0xffffffff;
    float share = 0;  // of a bar that is full
};

// An overlay holds what a script last asked of the window. It decides no future, and files leave it out.
struct Overlay {
    struct Shot {
        Vec middle;
        float height = 0;  // cells
    };

    std::vector<Widget> widgets;
    std::vector<std::string> tools;
    std::optional<Shot> camera;
    std::uint64_t keys = 0;  // The script listens for these, as in HeldInput.
    bool steers = false;     // It takes the controls, even with no character.
    bool locks = false;      // It is a game, in which the player may not paint.
};

// Shares a text between a world and its keyframes.
class SharedText {
public:
    SharedText() = default;
    explicit SharedText(std::string text) : text_(std::make_shared<const std::string>(std::move(text))) {}

    [[nodiscard]] std::string_view view() const {
        return text_ ? std::string_view(*text_) : std::string_view();
    }
    friend bool operator==(const SharedText& a, const SharedText& b) {
        return a.text_ == b.text_ || a.view() == b.view();
    }

private:
    std::shared_ptr<const std::string> text_;
};

enum class Outcome : std::uint8_t { None, Won, Lost };
inline constexpr Names<Outcome, 3> outcome_names{{"none", "won", "lost"}};

// Holds all of a script that lasts from one tick to the next.
struct ScriptState {
    [[nodiscard]] bool exists() const { return !source.view().empty(); }
    [[nodiscard]] bool runs() const { return exists() && is_on && error.empty(); }
    // Returns an empty overlay while the script does not run.
    [[nodiscard]] const Overlay& shown() const {
        static const Overlay nothing;
        return overlay && runs() ? *overlay : nothing;
    }
    friend bool operator==(const ScriptState&, const ScriptState&) = default;

    SharedText source{};
    SharedText data{};  // the table `state`, as JSON, unless it is empty
    bool is_on = true;
    bool has_run = false;
    bool has_started = false;  // Its `on_start` has been called.
    std::string error{};       // It has stopped for this cause.
    Outcome outcome = Outcome::None;
    std::string verdict{};
    std::optional<std::int64_t> score{};
    std::uint64_t keys = 0;              // These were down at its last tick.
    std::vector<std::string> pressed{};  // These buttons have been pressed since.
    std::int64_t spent = 0;              // Commands have made it do this much work since.
    std::shared_ptr<const Overlay> overlay{};
};

}  // namespace scree
