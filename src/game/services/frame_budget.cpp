#include "frame_budget.hpp"

#include "game.hpp"

namespace scree {

void FrameBudget::watch(double work_ms, std::chrono::nanoseconds elapsed) {
    constexpr Size smallest{320, 180};  // A world of fewer cells is not what makes a machine slow.
    const LoadMeter::Verdict verdict = meter_.watch(work_ms, elapsed);
    const WhenSlow when_slow = game_.preferences.when_slow;
    if (verdict == LoadMeter::Verdict::RoomToSpare || when_slow == WhenSlow::Nothing) {
        light_dropped_ = offers_halving_ = false;
        return;
    }
    if (verdict != LoadMeter::Verdict::TooSlow) return;
    if (game_.look().light && game_.display.view == View::Normal && !keeps_light_) {
        light_dropped_ = true;
        game_.notices.announce("Light effects are off for now, to keep up. The View menu brings them back.");
    } else if (game_.world.size() != not_to_halve_ && game_.world.size().area() > smallest.area()) {
        offers_halving_ = true;
        // The offer must not come in the middle of a stroke, nor cost the player a recorded future.
        const History& history = game_.world.history();
        const bool harmless = !game_.editor.is_dragging() && !game_.dialogs.is_open() &&
                              !history.is_rewound() && history.redo_name().empty();
        if (when_slow == WhenSlow::Halve && harmless) halve();
    }
}

bool FrameBudget::has_dropped_light() const {
    return game_.preferences.light && light_dropped_;
}

void FrameBudget::set_light(bool on) {
    keeps_light_ = on && has_dropped_light();
    light_dropped_ = false;
    game_.preferences.light = on;
}

void FrameBudget::halve() {
    decline_halving();
    game_.world.edit("Halve the resolution", Resize{halved(game_.world.size()), {}, true});
    game_.notices.reply("The world's resolution is halved. Undo brings it back.");
}

void FrameBudget::decline_halving() {
    offers_halving_ = false;
    not_to_halve_ = game_.world.size();
}

}  // namespace scree
