#pragma once

#include <bitset>
#include <optional>

#include "bindings.hpp"
#include "world.hpp"

namespace scree {

class Game;

// The pilot turns the player's controls into input commands, and keeps the camera on what they steer.
class Pilot {
public:
    // These readings are copies, so that panels can show them in the middle of a tick.
    struct Seen {
        std::optional<Actor> character;
        Player player;
        ScriptState script;
    };
    // A controller's sticks are from -1 to 1.
    struct Sticks {
        Vec move;
        Vec aim;
    };

    explicit Pilot(Game& game) : game_(game) {}

    [[nodiscard]] const Seen& seen() const { return seen_; }
    // The controls steer while the Play tool is in hand, and there is something to steer.
    [[nodiscard]] bool is_steering() const;

    // These may be called at any time. The first returns whether the key is a control's, and has been taken.
    bool use_key(Key key, bool is_down);
    void use_button(Control control, bool is_down);
    void use_sticks(Sticks sticks) { sticks_ = sticks; }
    void let_go();

    // Returns the tick at which the character died or the game was decided, if that was seen.
    [[nodiscard]] std::optional<std::uint64_t> ending() const { return ending_; }
    // Returns the tick at which the character was dropped in, or 0 if it came with the scene.
    [[nodiscard]] std::uint64_t start() const { return start_; }
    // Goes back to that tick, and drops what came after it as soon as play goes on.
    void try_again_from(std::uint64_t tick);

    // The game calls these between ticks.
    void before_tick();
    void after_tick();
    void after_opening();
    // Renews `seen`. Ticks do this too, but an edit or another tool may come after the last one, and a paused
    // world has none, so each drawing needs its own call.
    void read();

    Control touch_gear = Control::Dig;  // A finger on the world uses this.
    std::string script_tool;            // The Play tool uses this one of the script's, if it has such a tool.
    [[nodiscard]] bool has_a_script_tool() const;

private:
    using Controls = std::bitset<control_names.spellings.size()>;

    [[nodiscard]] Controls held() const;
    [[nodiscard]] Input wanted_input(Controls controls) const;
    void aim_camera(double ease);

    Game& game_;
    Seen seen_;
    std::vector<Key> keys_;
    Controls buttons_;
    Controls tapped_;  // A press that is over before the next tick still counts.
    Sticks sticks_;
    bool aims_by_stick_ = false;
    std::optional<Input> sent_ = Input{};
    std::optional<std::uint64_t> ending_;
    std::uint64_t start_ = 0;
    bool was_steering_ = false;
    bool is_trying_again_ = false;
};

}  // namespace scree
