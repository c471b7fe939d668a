#include "footage.hpp"

namespace scree {

std::uint64_t Footage::ticks() const {
    std::uint64_t total = 0;
    for (const Shot& shot : shots) total += shot.ticks;
    return total;
}

Playback::Playback(const Footage& footage)
    : footage_(footage), sandbox_(World({1, 1}, footage.shots.front().keyframe.materials, {})) {
    begin_shot();
}

void Playback::begin_shot() {
    const Shot& shot = footage_.shots[shot_];
    sandbox_.restore(shot.keyframe.rebuild(), shot.script);
    edits_made_ = 0;
    make_due_edits();
}

void Playback::make_due_edits() {
    const std::vector<TimedCommand>& edits = footage_.shots[shot_].edits;
    for (; edits_made_ < edits.size() && edits[edits_made_].tick <= sandbox_.tick(); ++edits_made_)
        sandbox_.apply(edits[edits_made_].command);
}

bool Playback::play_to(std::uint64_t ticks, const std::stop_token& stop) {
    const std::size_t was = shot_;
    while (shot_ + 1 < footage_.shots.size() && ticks > ticks_before_shot_ + footage_.shots[shot_].ticks)
        ticks_before_shot_ += footage_.shots[shot_++].ticks;
    if (shot_ != was) begin_shot();
    const std::uint64_t target = footage_.shots[shot_].first_tick + ticks - ticks_before_shot_;
    while (sandbox_.tick() < target && !stop.stop_requested()) {
        sandbox_.step();
        make_due_edits();
    }
    return !stop.stop_requested();
}

}  // namespace scree
