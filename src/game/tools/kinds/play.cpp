#include "tools/gestures.hpp"

namespace scree {
namespace {

// Uses one of the script's tools on every tick that the button is down.
class ScriptStroke : public Gesture {
public:
    explicit ScriptStroke(Game& game) : game_(game), edit_(game.world.begin("Use the script's tool")) {
        use();
    }

    void drag() override {
        if (game_.world.paused && game_.editor.pointer() != last_) use();
    }
    void hold(bool world_runs) override {
        if (world_runs && game_.world.tick() != tick_) use();
    }

private:
    void use() {
        // A quick stroke leaves no gaps.
        constexpr int spacing = 2;  // cells
        constexpr int most_uses = 24;
        const Point from = std::exchange(last_, game_.editor.pointer());
        const Point step = last_ - from;
        const int uses = std::clamp(std::max(std::abs(step.x), std::abs(step.y)) / spacing, 1, most_uses);
        tick_ = game_.world.tick();
        for (int done = 1; done <= uses; ++done)
            edit_.apply(
                Press{game_.pilot.script_tool, from + Point{step.x * done / uses, step.y * done / uses}});
    }

    Game& game_;
    Transaction edit_;
    Point last_ = game_.editor.pointer();
    std::uint64_t tick_ = 0;
};

// A character that is dropped into the ground stands on top of it instead.
Point open_place_above(const Sandbox& world, Point feet) {
    constexpr int height = 9;  // cells
    int open = 0;
    for (Point at = feet; at.y >= 0; --at.y) {
        open = world.material_at(at).state < State::Powder ? open + 1 : 0;
        if (open == height) return at + Point{0, height - 1};
    }
    return feet;
}

std::unique_ptr<Gesture> press_play(Game& game, bool right_button) {
    if (right_button) return nullptr;
    if (game.pilot.has_a_script_tool()) return std::make_unique<ScriptStroke>(game);
    if (game.mode().rules().is_free && !game.pilot.is_steering() &&
        game.world.size().contains(game.editor.pointer()))
        game.world.edit("Add the player",
                        Spawn{"player", open_place_above(game.world.sandbox(), game.editor.pointer())});
    return nullptr;
}

}  // namespace

constinit const Tool tool::play{
    .name = "play",
    .label = "Play",
    .shortcut = shift('x'),
    .icon = "\uf11b",
    .tip = "Drop a character into the world, and steer it.",
    .hint = "Click to drop the character in. The keys and the mouse then steer it, until Escape.",
    .uses_right_button = true,
    .press = press_play,
};

}  // namespace scree
