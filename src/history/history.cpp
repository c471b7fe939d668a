#include "history.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine.hpp"

namespace scree {

void Transaction::apply(const Command& command) {
    std::optional<History::OpenStep>& step = history_->open_step_;
    history_->record(command, *name_, step && step->transaction.lock() == name_);
    if (step) step->transaction = name_;
}

History::History(Sandbox sandbox, std::size_t budget) : sandbox_(std::move(sandbox)), budget_(budget) {
    timeline_.add_keyframe(Timeline::Kind::Start, capture(),
                           std::make_shared<Era>(Era{sandbox_.pending(), {}}));
}

void History::check_unlocked() const {
    if (frozen_ || in_a_tick_) throw std::logic_error("the world may not change now; this needs a request");
}

Keyframe History::capture() {
    if (in_a_tick_) throw std::logic_error("there is no keyframe in the middle of a tick");
    return keyframes_.capture(sandbox_.world(), sandbox_.threads());
}

void History::run(const Command& command) {
    sandbox_.apply(command);
    take_.note_edit(sandbox_.tick(), command);
}

void History::record(const Command& command, const std::string& name, bool joins_open_step) {
    check_unlocked();
    if (is_rewound()) {
        Authored later = authored_later();
        if (const auto* script = std::get_if<Script>(&command); script != nullptr && script->source)
            later.script.reset();
        for (const Command& kept : later.commands()) {
            try {
                log(kept, name, joins_open_step);
                joins_open_step = true;
            } catch (const Error&) {
                // The past cannot take it, and undo can still bring it back.
            }
        }
    }
    log(command, name, joins_open_step);
}

void History::log(const Command& command, const std::string& name, bool joins_open_step) {
    std::optional<Keyframe> before;
    if (!joins_open_step) before = capture();
    run(command);  // The sandbox may refuse the command, so nothing is noted until it has run.
    if (before) {
        undo_stack_.forget_redo();
        timeline_.add_gesture(name, std::move(*before));
        open_step_ = OpenStep{name, {}, 0};
    }
    if (open_step_) open_step_->tick = sandbox_.tick();
    timeline_.add_command(command);
    ++changes_;
    if (before) trim();
}

void History::adjust(const std::string& name, const Command& command) {
    const bool joins =
        open_step_ && (!open_step_->transaction.expired() ||
                       (open_step_->name == name && sandbox_.tick() <= open_step_->tick + tick_rate));
    record(command, name, joins);
}

void History::describe(About about) {
    check_unlocked();
    if (about == sandbox_.about()) return;
    end_step();
    undo_stack_.describe(sandbox_.about(), std::move(about), timeline_.new_revision(),
                         "Change the description");
    ++changes_;
}

void History::redescribe(const std::string& name, About about) {
    check_unlocked();
    if (open_step_ && open_step_->name == name) {
        undo_stack_.amend_description(sandbox_.about(), std::move(about), timeline_.new_revision());
    } else {
        undo_stack_.describe(sandbox_.about(), std::move(about), timeline_.new_revision(), name);
        open_step_ = OpenStep{name, {}, sandbox_.tick()};
    }
    ++changes_;
}

void History::replace(Sandbox other, std::string name, std::uint64_t document) {
    check_unlocked();
    end_step();
    undo_stack_.forget_redo();
    reverse_steps_.clear();
    timeline_.add_gesture(std::move(name), capture());
    trim();
    take_.cut();
    timeline_.current().era->about = std::exchange(sandbox_.about(), other.about());
    const auto era = std::make_shared<Era>(Era{other.pending(), {}, document});
    other.world().activity.wake_motion(Rect::of(other.size()));
    sandbox_.restore(std::move(other.world()), era->script);
    timeline_.add_keyframe(Timeline::Kind::Start, capture(), era);
    ++changes_;
}

void History::forget_the_past() {
    check_unlocked();
    end_step();
    undo_stack_.forget_redo();
    undo_stack_.forget_descriptions_before(timeline_.new_revision());
    timeline_.add_keyframe(Timeline::Kind::Start, capture(), timeline_.current().era);
    timeline_.keep_only_the_last();
}

void History::step() {
    begin_tick();
    while (run_pass()) {
    }
    end_tick();
}

void History::begin_tick() {
    check_unlocked();
    take_.before_tick([&] { return std::move(next_ticks(0).shots.front()); });
    sandbox_.engine().begin_tick(sandbox_.world());
    in_a_tick_ = true;
}

bool History::run_pass() {
    return sandbox_.engine().run_pass(sandbox_.world());
}

void History::end_tick() {
    in_a_tick_ = false;
    const bool was_rewound = is_rewound();
    sandbox_.end_tick();
    timeline_.note_tick(sandbox_.tick());
    while (const Command* command = timeline_.take_due_command()) run(*command);
    take_.after_tick(sandbox_.size());
    if (was_rewound) return;
    reverse_steps_.clear();
    arrival_ = {};
    if (sandbox_.tick() % Timeline::keyframe_ticks != 0) return;
    timeline_.add_keyframe(Timeline::Kind::Periodic, capture(), timeline_.current().era);
    trim();
}

// Keeps the newest state as a keyframe before the world leaves it, so that the world can come back.
void History::keep_the_present() {
    end_step();
    if (timeline_.is_past_last_keyframe())
        timeline_.add_keyframe(Timeline::Kind::Periodic, capture(), timeline_.current().era);
}

// Brings the sandbox to where the timeline has moved.
void History::show_position(const std::shared_ptr<Era>& era_before) {
    const Timeline::Position& position = timeline_.position();
    const Timeline::Entry& entry = timeline_.current();
    const auto arrival = std::make_shared<Arrival>(std::exchange(arrival_, {}));
    if (!arrival->world || arrival->state != timeline_.state())
        play_route(Route::through(entry, position.commands_run, position.tick), sandbox_.engine().tuning(),
                   arrival)
            .finish();
    sandbox_.restore(std::move(*arrival->world), entry.era->script_after(position.tick));
    if (position.commands_run == 0 && position.tick == entry.tick())
        keyframes_.go_on_from(entry.keyframe, sandbox_.world());
    if (entry.era != era_before) era_before->about = std::exchange(sandbox_.about(), entry.era->about);
    take_.cut();
    ++changes_;
}

void History::undo() {
    check_unlocked();
    if (const auto gesture = undo_stack_.gesture_to_undo(timeline_)) {
        keep_the_present();
        const std::shared_ptr<Era> era = timeline_.current().era;
        undo_stack_.push_branch(timeline_.cut_branch(*gesture));
        show_position(era);
    } else if (undo_stack_.undo_description(sandbox_.about())) {
        end_step();
        ++changes_;
    }
}

bool History::undo_leaves_document() const {
    const auto gesture = undo_stack_.gesture_to_undo(timeline_);
    return gesture && timeline_.entries()[*gesture].era->document != document();
}

bool History::undo_to_document(std::uint64_t document) {
    check_unlocked();
    for (std::size_t index = timeline_.entries().size(); index-- > 0;) {
        if (timeline_.entries()[index].era->document != document) continue;
        if (timeline_.entries()[index].kind != Timeline::Kind::Gesture) return false;
        keep_the_present();
        const std::shared_ptr<Era> era = timeline_.current().era;
        const bool was_described = undo_stack_.forget_descriptions_after(timeline_.entries()[index].revision);
        undo_stack_.push_branch(timeline_.cut_branch(index));
        // Redo cannot put descriptions back among the gestures of one branch.
        if (was_described) undo_stack_.forget_redo();
        show_position(era);
        return true;
    }
    return false;
}

void History::redo() {
    check_unlocked();
    if (undo_stack_.branch_to_redo() != nullptr) {
        const std::shared_ptr<Era> era = timeline_.current().era;
        timeline_.graft(undo_stack_.pop_branch());
        show_position(era);
    } else if (undo_stack_.redo_description(sandbox_.about())) {
        ++changes_;
    }
}

void History::seek(std::uint64_t tick) {
    check_unlocked();
    tick = std::clamp(tick, first_tick(), last_tick());
    if (tick == sandbox_.tick()) return;
    keep_the_present();
    const StateId from = timeline_.state();
    timeline_.move_to(timeline_.position_at(tick));
    if (const StateId to = timeline_.state(); reverse_steps_.reach(from, tick) == to && arrival_.state != to)
        arrival_ = {to, reverse_steps_.rewind(std::move(sandbox_.world()), from, to), {}};
    show_position(timeline_.current().era);
}

Route History::route_with_steps(const Timeline::Position& start, const Timeline::Position& end) const {
    const Timeline::Entry& first = timeline_.entries()[start.entry];
    Route route{first.keyframe, first.era, {}, timeline_.state_at(end)};
    for (std::size_t index = start.entry; index <= end.entry; ++index) {
        const Timeline::Entry& entry = timeline_.entries()[index];
        std::ranges::copy(std::span(entry.commands).first(entry.commands_by(end.tick)),
                          std::back_inserter(route.edits));
    }
    for (std::uint64_t tick = first.tick(); tick <= end.tick; ++tick)
        route.revisions.push_back(timeline_.state_at(timeline_.position_at(tick)).revision);
    return route;
}

std::optional<Route> History::route_to(std::uint64_t tick) const {
    tick = std::clamp(tick, first_tick(), last_tick());
    if (tick == sandbox_.tick()) return std::nullopt;
    const Timeline::Position end = timeline_.position_at(tick);
    if (reverse_steps_.reach(timeline_.state(), tick) == timeline_.state_at(end)) return std::nullopt;
    const Timeline::Entry& entry = timeline_.entries()[end.entry];
    // A player who goes back is likely to go further back, so such a route also makes reverse steps.
    return tick < sandbox_.tick() && tick > entry.tick() ? route_with_steps(end, end)
                                                         : Route::through(entry, end.commands_run, tick);
}

std::optional<Route> History::route_of_undo() const {
    const auto gesture = undo_stack_.gesture_to_undo(timeline_);
    if (!gesture) return std::nullopt;
    const Timeline::Entry& entry = timeline_.entries()[*gesture];
    return Route{entry.keyframe, entry.era, {}, {entry.revision_before, entry.tick()}};
}

std::optional<Route> History::route_of_redo() const {
    const Timeline::Branch* const branch = undo_stack_.branch_to_redo();
    if (branch == nullptr) return std::nullopt;
    const auto [entry, commands_run, tick] = branch->position;
    return Route::through(branch->entries[entry], commands_run, tick);
}

std::optional<Route> History::route_to_more_steps() const {
    const StateId earliest = reverse_steps_.reach(timeline_.state(), first_tick());
    if (!is_rewound() || earliest.tick == first_tick() ||
        earliest.tick + Timeline::keyframe_ticks <= sandbox_.tick() ||
        reverse_steps_.bytes_between(timeline_.state(), earliest) > ReverseSteps::most_bytes / 2)
        return std::nullopt;
    return route_with_steps(timeline_.position_at(earliest.tick - 1), timeline_.position_at(earliest.tick));
}

void History::accept(Arrival arrival) {
    reverse_steps_.add(std::exchange(arrival.steps, {}), std::max(arrival.state.tick, sandbox_.tick()));
    if (arrival.world) arrival_ = std::move(arrival);
}

std::uint64_t History::stage_toward(std::uint64_t tick) const {
    constexpr std::size_t bytes_a_frame = std::size_t{16} << 20;
    return reverse_steps_.reach(timeline_.state(), tick, bytes_a_frame).tick;
}

History::Version History::version() const {
    return {revision(), timeline_.latest_revision(), undo_stack_.description_revision()};
}

std::vector<std::uint64_t> History::gesture_ticks() const {
    std::vector<std::uint64_t> ticks;
    for (std::size_t index = timeline_.first_seekable(); index < timeline_.entries().size(); ++index) {
        const Timeline::Entry& entry = timeline_.entries()[index];
        if (entry.kind == Timeline::Kind::Gesture) ticks.push_back(entry.tick());
    }
    return ticks;
}

Moment History::now() {
    return {capture(), timeline_.current().era, sandbox_.about()};
}

Moment History::last_moment() {
    // The world never leaves the present without keeping it as the last entry.
    const Timeline::Entry& last = timeline_.entries().back();
    return is_rewound() ? Moment{last.keyframe, last.era, sandbox_.about()} : now();
}

Moment History::opening_moment() const {
    const Timeline::Entry& first = timeline_.entries()[timeline_.first_of_era()];
    return {first.keyframe, first.era, sandbox_.about()};
}

Footage History::next_ticks(std::uint64_t ticks) {
    return {{{capture(), sandbox_.pending(), {}, sandbox_.tick(), ticks}}, sandbox_.size()};
}

std::size_t History::bytes() const {
    return keyframes_.packed_bytes() + timeline_.bytes() + undo_stack_.bytes();
}

std::size_t History::settled_bytes() {
    keyframes_.finish_packing();
    trim();
    return bytes();
}

void History::trim() {
    while (timeline_.position().entry > 0 && bytes() > budget_) {
        // An older description may belong to a world that undo can no longer reach.
        if (const auto gesture = timeline_.shed_an_entry()) undo_stack_.forget_descriptions_before(*gesture);
    }
}

}  // namespace scree
