#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scree/command.hpp"
#include "scree/picture.hpp"

namespace scree {

class Game;

// A mode says what the player may do with the open world, and what is shown of it. This base is free play,
// and another mode overrides what it does otherwise. modes.cpp lists them.
class Mode {
public:
    struct Rules {
        bool is_free = true;      // The tour, the eyedropper and halving are for free play alone.
        bool shows_cells = true;  // Otherwise the mode paints its own picture, and there are no tools.
        // No tick is dropped, even behind a dialog or while the window is minimised.
        bool keeps_time = false;
        bool is_built_at_the_start = false;  // All edits are at the first tick, which is the one to autosave.
        bool has_panels = true;              // Otherwise the world has the window to itself.
    };
    // Describes a mouse event on the window, in pixels.
    struct Pointer {
        enum class Does : std::uint8_t { Press, Move, Release };

        Does does;
        Point pixel;
    };

    explicit Mode(Game& game) : game_(game) {}
    Mode(const Mode&) = delete;
    Mode& operator=(const Mode&) = delete;
    virtual ~Mode() = default;

    // Says whether the open world is one for this mode.
    static bool suits(const Game& /*game*/) { return true; }

    [[nodiscard]] virtual Rules rules() const { return {}; }
    // An action's name begins with its menu's and a dot.
    [[nodiscard]] virtual bool allows(std::string_view /*action*/) const { return true; }
    [[nodiscard]] virtual std::string title() const;
    // Says whether frames are needed although the player does nothing.
    [[nodiscard]] virtual bool is_moving() const;
    // Once this is true, the player can go on to a built-in scene without a question about edits.
    [[nodiscard]] virtual bool has_done_its_job() const { return false; }
    // Says whether the player can go back to their own world without a question about edits.
    [[nodiscard]] virtual bool holds_only_an_attempt() const { return has_done_its_job(); }

    // The game calls these hooks.
    virtual void after_opening() {}
    virtual void after_jump() {}
    virtual void before_tick() {}
    virtual void after_tick() {}
    virtual void before_drawing() {}
    // Throws Error if the mode takes no stamps.
    virtual void before_stamp() {}

    // Returns true if the mode has used a press on the world, which the tool then does not get.
    virtual bool takes_press() { return false; }
    // Gives as much of a tool's stroke as the mode allows.
    [[nodiscard]] virtual std::vector<Paint> allowed_part(const Paint& stroke) const { return {stroke}; }
    virtual void clear();
    virtual void set_gravity(Gravity gravity);
    virtual void flip_gravity();
    // A mode that has made a world of its own goes back to the one that was open before.
    virtual void leave_scratch() {}

    // Only a mode that does not show the cells needs these.
    virtual void point(Pointer /*pointer*/) {}
    [[nodiscard]] virtual Size picture_size() const;
    [[nodiscard]] virtual const Picture* picture() const { return nullptr; }
    // Returns true once each time that the player should be alerted.
    virtual bool take_alarm() { return false; }

protected:
    // The names are of actions, or of whole menus.
    static bool is_among(std::string_view action, std::initializer_list<std::string_view> names);

    Game& game_;
};

}  // namespace scree
