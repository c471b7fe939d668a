#pragma once

#include <optional>

#include "footage.hpp"

namespace scree {

// A take keeps the ticks from its start on as they are seen, whatever is later undone or rewound.
class Take {
public:
    void begin(std::uint64_t most_ticks) {
        *this = {};
        ticks_left_ = most_ticks;
    }
    // Returns the ticks recorded so far, or nothing unless a take has begun.
    [[nodiscard]] std::optional<std::uint64_t> ticks() const {
        return ticks_left_ ? std::optional(footage_.ticks()) : std::nullopt;
    }
    Footage end() { return std::exchange(*this, {}).footage_; }

    // The history calls the rest. `start_shot` gives a shot of no ticks from the present state.
    template <class StartShot>
    void before_tick(StartShot start_shot) {
        if (ticks_left_.value_or(0) == 0) return cut();
        if (!std::exchange(in_shot_, true)) footage_.shots.push_back(start_shot());
    }
    void after_tick(Size world) {
        if (!in_shot_) return;
        ++footage_.shots.back().ticks;
        footage_.world = world;
        --*ticks_left_;
    }
    void note_edit(std::uint64_t tick, const Command& command) {
        if (in_shot_) footage_.shots.back().edits.push_back({tick, command});
    }
    void cut() { in_shot_ = false; }

private:
    std::optional<std::uint64_t> ticks_left_;
    Footage footage_;
    bool in_shot_ = false;  // The last shot leads to the present state.
};

}  // namespace scree
