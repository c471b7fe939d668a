#include "live_world.hpp"

#include <fmt/core.h>

#include <numeric>
#include <stdexcept>

#include "built_in.hpp"
#include "engine.hpp"

namespace scree {
namespace {

Job run_passes(History& history) {
    while (history.run_pass()) co_yield 0;
}

}  // namespace

LiveWorld::LiveWorld(const PlayOptions& options, Tasks& tasks, Listener listener)
    : tasks_(tasks),
      listener_(std::move(listener)),
      tuning_(options.tuning),
      history_(Sandbox({1, 1}, options.materials)) {
    history_.tune(tuning_);
}

const Sandbox& LiveWorld::sandbox() const {
    if (is_in_a_tick()) throw std::logic_error("the cells cannot be read in the middle of a tick");
    return history_.sandbox();
}

ThreadPool& LiveWorld::threads() {
    static_cast<void>(sandbox());
    return history_.sandbox_to_draw().threads();
}

const TileSet& LiveWorld::repaint(Painter& painter) {
    return painter.catch_up(history_.sandbox_to_draw().world(), threads());
}

Transaction LiveWorld::begin(std::string gesture) {
    cancel_seek();
    return {history_, std::move(gesture)};
}

void LiveWorld::edit(std::string gesture, const Command& command) {
    listener_.before_edit();
    begin(std::move(gesture)).apply(command);
    // Lua can do anything, such as resize the world or make a game of it.
    if (std::holds_alternative<Resize>(command) || std::holds_alternative<Script>(command) ||
        std::holds_alternative<Evaluate>(command))
        listener_.after_jump();
}

void LiveWorld::adjust(const std::string& gesture, const Command& command) {
    cancel_seek();
    history_.adjust(gesture, command);
}

void LiveWorld::replace(Sandbox other, std::string gesture, std::optional<std::uint64_t> document) {
    cancel_seek();
    history_.replace(std::move(other), std::move(gesture), document.value_or(history_.document()));
    listener_.after_jump();
}

bool LiveWorld::abandon_document() {
    const std::uint64_t document = history_.document();
    while (history_.document() == document && !history_.undo_name().empty()) history_.undo();
    history_.forget_redo();
    after_time_travel();
    return history_.document() != document;
}

bool LiveWorld::return_to_document(std::uint64_t document) {
    cancel_seek();
    if (!history_.undo_to_document(document)) return false;
    after_time_travel();
    return true;
}

bool LiveWorld::begin_tick() {
    cancel_seek();
    try {
        history_.begin_tick();
    } catch (const Error& error) {
        paused = true;
        listener_.failed("The world has stopped", error.what());
    }
    return is_in_a_tick();
}

void LiveWorld::end_tick() {
    const Size before = size();
    history_.end_tick();
    const Engine::PassTimes times = history_.sandbox_to_draw().engine().take_times();
    tick_ms_ = 0;
    for (const Engine::PassTime pass : times)
        tick_ms_ += std::chrono::duration<double, std::milli>(pass.whole).count();
    was_awake_ = !cells().activity.worked().empty();
    if (size() != before) listener_.after_jump();
    listener_.after_tick();
}

void LiveWorld::step_at_once() {
    if (!begin_tick()) return;
    run_passes(history_).finish();
    end_tick();
}

void LiveWorld::step() {
    if (tasks_.waits_without_limit()) return step_at_once();
    if (!begin_tick()) return;
    passes_.emplace(ticker_, run_passes(history_));
    finish_tick();
}

void LiveWorld::finish_tick() {
    tasks_.wait_for(ticker_);
    if (passes_->stage() == QueuedJob::Stage::Running) return;
    // A world that is half way through a tick cannot go on.
    if (passes_->stage() == QueuedJob::Stage::Failed) std::rethrow_exception(passes_->failure());
    passes_.reset();
    end_tick();
}

void LiveWorld::after_time_travel() {
    history_.take_notices();  // The way there was played again, and its news is old.
    history_.take_printed();
    note_later_work();
    listener_.after_jump();
}

void LiveWorld::note_later_work() {
    Authored later = history_.authored_later();
    later_script_ = std::move(later.script);
    Catalogue all;
    if (!later.materials.empty()) all = with_definitions(history_.sandbox().materials(), later.materials);
    // A drag along the timeline comes here on every frame, and an index is slow to make.
    if (all == later_catalogue_) return;
    later_catalogue_ = std::move(all);
    try {
        later_index_ = later_catalogue_.empty() ? nullptr : MaterialIndex::of(later_catalogue_);
    } catch (const Error&) {
        later_index_.reset();  // The past cannot take these materials.
    }
}

void LiveWorld::jump(std::string label, std::optional<Route> route, void (History::*go)(),
                     std::string reply) {
    cancel_seek();
    const auto arrival = std::make_shared<Arrival>();
    const auto arrive = [this, arrival, go, words = std::move(reply)] {
        history_.accept(std::move(*arrival));
        (history_.*go)();
        after_time_travel();
        listener_.reply(words);
    };
    if (!route) return arrive();
    const auto fail = [this](const std::string& cause) { listener_.failed("Cannot go there", cause); };
    tasks_.start(player_, play_route(std::move(*route), tuning_, arrival), {std::move(label), fail, arrive});
}

void LiveWorld::undo() {
    if (history_.undo_name().empty()) return;
    jump("Undoing", history_.route_of_undo(), &History::undo,
         fmt::format("Undone: {}", history_.undo_name()));
}

void LiveWorld::redo() {
    if (history_.redo_name().empty()) return;
    jump("Redoing", history_.route_of_redo(), &History::redo,
         fmt::format("Redone: {}", history_.redo_name()));
}

void LiveWorld::seek(std::uint64_t tick) {
    paused = true;
    listener_.before_edit();
    destination_ = std::clamp(tick, history_.first_tick(), history_.last_tick());
    pursue_destination();
}

void LiveWorld::seek_at_once(std::uint64_t tick) {
    paused = true;
    listener_.before_edit();
    cancel_seek();
    history_.seek(tick);
    after_time_travel();
}

void LiveWorld::cancel_seek() {
    destination_.reset();
    if (playing_) playing_->job.cancel();
    playing_.reset();
}

void LiveWorld::play(Route route, bool to_destination) {
    if (playing_) playing_->job.cancel();
    const auto arrival = std::make_shared<Arrival>();
    const std::uint64_t first_tick = route.keyframe.counters.tick;
    const std::uint64_t last_tick = route.end.tick;
    playing_ = {QueuedJob(player_, play_route(std::move(route), tuning_, arrival)), arrival, first_tick,
                last_tick, to_destination};
}

void LiveWorld::take_arrival() {
    if (!playing_ || playing_->job.stage() == QueuedJob::Stage::Running) return;
    const Playing played = *std::exchange(playing_, std::nullopt);
    if (played.job.stage() == QueuedJob::Stage::Failed) {
        if (std::exchange(destination_, std::nullopt))
            listener_.failed("Cannot go there", cause_of(played.job.failure()));
        return;
    }
    if (!played.is_to_destination) played.arrival->world.reset();
    history_.accept(std::move(*played.arrival));
    if (!played.is_to_destination) return;
    // The destination may have moved on, but a drag along the timeline should show something meanwhile.
    history_.seek(played.last_tick);
    after_time_travel();
}

void LiveWorld::pursue_destination() {
    while (destination_ && *destination_ != tick()) {
        std::optional<Route> route = history_.route_to(*destination_);
        if (!route) {
            if (playing_ && playing_->is_to_destination) playing_->is_to_destination = false;
            history_.seek(history_.stage_toward(*destination_));
            after_time_travel();
            if (*destination_ != tick() && !tasks_.waits_without_limit()) return;
            continue;
        }
        const bool is_on_the_way =
            playing_ && (playing_->is_to_destination ||
                         (playing_->first_tick <= *destination_ && *destination_ <= playing_->last_tick));
        if (!is_on_the_way) play(std::move(*route), true);
        tasks_.wait_for(player_);
        take_arrival();
        if (playing_) return;
    }
    if (!std::exchange(destination_, std::nullopt)) return;
    listener_.after_seek();
    if (playing_) playing_->is_to_destination = false;
    if (playing_ || tasks_.waits_without_limit()) return;
    if (std::optional<Route> route = history_.route_to_more_steps()) play(std::move(*route), false);
}

void LiveWorld::tend() {
    if (passes_) return finish_tick();
    take_arrival();
    pursue_destination();
}

std::optional<Progress> LiveWorld::seek_progress() const {
    if (!destination_ || !playing_) return std::nullopt;
    return Progress{*destination_ < tick() ? "Going back" : "Going forward", playing_->job.progress()};
}

}  // namespace scree
