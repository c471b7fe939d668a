#include "history.hpp"

#include <algorithm>
#include <iterator>

#include "commands.hpp"
#include "snapshot.hpp"

namespace scree {
namespace {

constexpr std::string_view description_step = "Change the description";

std::span<const TimedCommand> still_to_run(const std::vector<TimedCommand>& script, std::uint64_t tick) {
    return {std::ranges::upper_bound(script, tick, {}, &TimedCommand::tick), script.end()};
}

std::size_t bytes_of(const Command& command) {
    std::size_t total = sizeof(TimedCommand);
    if (const auto* paste = std::get_if<Paste>(&command)) {
        for (const auto& plane : paste->stamp->planes) total += plane.size();
        total += paste->stamp->rig.cells() * sizeof(Member);
    }
    return total;
}

}  // namespace

void Transaction::apply(const Command& command) {
    std::optional<History::OpenStep>& step = history_->open_step_;
    history_->record(command, *name_, step && step->transaction.lock() == name_);
    if (step) step->transaction = name_;
}

Sandbox History::Moment::rebuild() const {
    Sandbox sandbox(keyframe.rebuild());
    for (const Command& edit : edits) sandbox.apply(edit);
    const auto pending = still_to_run(era->script, sandbox.tick());
    sandbox.schedule({pending.begin(), pending.end()});
    sandbox.about() = about;
    return sandbox;
}

History::History(Sandbox sandbox, std::size_t budget)
    : sandbox_(std::move(sandbox)),
      budget_(budget),
      era_(std::make_shared<Era>(Era{sandbox_.pending(), {}})) {
    add_entry(Kind::Start);
}

void History::add_entry(Kind kind) {
    entries_.push_back({kind, ++serials_, entries_.empty() ? 0 : revision(), capture(), era_});
    entry_ = entries_.size() - 1;
    commands_run_ = 0;
}

void History::add_gesture(std::string name, Keyframe before) {
    Entry gesture{Kind::Gesture, ++serials_, ++revisions_, std::move(before), era_};
    gesture.name = std::move(name);
    gesture.revision_before = revision();
    // A future with no edits is not worth its memory: playing on makes it again.
    const bool keeps_future = has_later_edits();
    std::vector<Entry> future = cut_off_future(gesture.keyframe);
    if (keeps_future) {
        for (const Entry& entry : future) gesture.set_aside_bytes += entry.bytes();
        gesture.set_aside = std::make_shared<const std::vector<Entry>>(std::move(future));
    }
    undone_.clear();
    entries_.push_back(std::move(gesture));
    entry_ = entries_.size() - 1;
    commands_run_ = 0;
}

// Returns the future as entries, of which the first stands at this tick. It is empty in the present.
std::vector<History::Entry> History::cut_off_future(const Keyframe& now) {
    if (!is_rewound()) return {};
    Entry& current = entries_[entry_];
    std::vector<Entry> future{{Kind::Beat, 0, revision(), now, era_}};
    for (TimedCommand& timed : std::span(current.commands).subspan(commands_run_)) {
        future.front().command_bytes += bytes_of(timed.command);
        future.front().commands.push_back(std::move(timed));
    }
    current.commands.resize(commands_run_);
    current.command_bytes -= future.front().command_bytes;
    future.front().thinned = std::exchange(current.thinned, false);
    const auto later = entries_.begin() + static_cast<std::ptrdiff_t>(entry_) + 1;
    std::move(later, entries_.end(), std::back_inserter(future));
    entries_.erase(later, entries_.end());
    return future;
}

void History::run(const Command& command) {
    sandbox_.apply(command);
    if (take_ && take_->in_shot) take_->footage.shots.back().edits.push_back({sandbox_.tick(), command});
}

void History::record(const Command& command, const std::string& name, bool joins_open_step) {
    std::optional<Keyframe> before;
    if (!joins_open_step) before = capture();
    run(command);  // It may refuse, so nothing is noted until it has run.
    if (before) {
        add_gesture(name, std::move(*before));
        open_step_ = OpenStep{name, {}, 0};
    }
    if (open_step_) open_step_->tick = sandbox_.tick();
    Entry& entry = entries_.back();
    entry.commands.push_back({sandbox_.tick(), command});
    entry.command_bytes += bytes_of(command);
    ++commands_run_;
    ++revisions_;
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
    if (about == sandbox_.about()) return;
    end_step();
    undone_.clear();
    const std::uint64_t made = ++revisions_;
    swap_description(descriptions_.emplace_back(Description{made, made, std::move(about)}));
}

void History::swap_description(Description& other) {
    std::swap(sandbox_.about(), other.about);
    std::swap(description_revision_, other.revision);
    ++changes_;
}

void History::replace(Sandbox other, std::string name, std::uint64_t document) {
    end_step();
    add_gesture(std::move(name), capture());
    trim();
    end_shot();
    era_->about = std::exchange(sandbox_.about(), other.about());
    era_ = std::make_shared<Era>(Era{other.pending(), {}, document});
    other.world().activity.stir(Rect::of(other.size()));
    sandbox_.restore(std::move(other.world()), era_->script);
    add_entry(Kind::Start);
    ++changes_;
}

void History::forget_the_past() {
    end_step();
    undone_.clear();
    descriptions_.clear();
    add_entry(Kind::Start);
    entries_.erase(entries_.begin(), entries_.end() - 1);
    entry_ = 0;
}

void History::step() {
    if (!take_ || take_->ticks_left == 0) {
        end_shot();
        return advance();
    }
    if (!take_->in_shot) take_->footage.shots.push_back(std::move(next_ticks(0).shots.front()));
    take_->in_shot = true;
    advance();
    ++take_->footage.shots.back().ticks;
    take_->footage.world = sandbox_.size();
    --take_->ticks_left;
}

void History::advance() {
    const bool live = !is_rewound();
    sandbox_.step();
    if (!live) return play_due_commands();
    if (sandbox_.tick() % keyframe_ticks != 0) return;
    add_entry(Kind::Beat);
    trim();
}

void History::play_due_commands() {
    while (true) {
        const auto& commands = entries_[entry_].commands;
        for (; commands_run_ < commands.size(); ++commands_run_) {
            if (commands[commands_run_].tick > sandbox_.tick()) return;
            run(commands[commands_run_].command);
        }
        const std::size_t next = entry_ + 1;
        if (next == entries_.size() || entries_[next].tick() > sandbox_.tick()) return;
        entry_ = next;
        commands_run_ = 0;
    }
}

// Before the world leaves the newest state, so that it can come back.
void History::keep_the_present() {
    end_step();
    const Entry& last = entries_.back();
    if (entry_ + 1 == entries_.size() && (last.tick() < sandbox_.tick() || !last.commands.empty()))
        add_entry(Kind::Beat);
}

void History::load(std::size_t entry) {
    end_shot();
    const Entry& target = entries_[entry];
    sandbox_.restore(target.keyframe.rebuild(), still_to_run(target.era->script, target.tick()));
    recorder_.go_on_from(target.keyframe, sandbox_.world());
    if (target.era != era_) era_->about = std::exchange(sandbox_.about(), target.era->about);
    era_ = target.era;
    ++changes_;
    entry_ = entry;
    commands_run_ = 0;
}

std::optional<std::size_t> History::last_gesture() const {
    for (std::size_t index = entries_.size(); index-- > 0;) {
        if (entries_[index].kind == Kind::Gesture) return index;
    }
    return std::nullopt;
}

bool History::description_is_last() const {
    const auto gesture = last_gesture();
    return !descriptions_.empty() && (!gesture || entries_[*gesture].revision < descriptions_.back().made);
}

std::string_view History::undo_name() const {
    if (description_is_last()) return description_step;
    const auto gesture = last_gesture();
    return gesture ? entries_[*gesture].name : std::string_view();
}

std::string_view History::redo_name() const {
    if (undone_.empty()) return {};
    const auto* gesture = std::get_if<Undone>(&undone_.back());
    return gesture != nullptr ? gesture->entries.front().name : description_step;
}

void History::undo() {
    if (description_is_last()) {
        swap_description(descriptions_.back());
        undone_.emplace_back(std::move(descriptions_.back()));
        descriptions_.pop_back();
    } else if (const auto gesture = last_gesture()) {
        undo_gesture(*gesture);
    }
}

void History::undo_gesture(std::size_t gesture) {
    keep_the_present();
    // If the gesture is still to come, redo goes to the end of the timeline, where it shows.
    Undone undone = entry_ < gesture ? Undone{{}, entries_.size() - 1 - gesture, last_tick()}
                                     : Undone{{}, entry_ - gesture, sandbox_.tick()};
    load(gesture);
    const auto first = entries_.begin() + static_cast<std::ptrdiff_t>(gesture);
    std::move(first, entries_.end(), std::back_inserter(undone.entries));
    entries_.erase(first, entries_.end());
    const Entry& was = undone.entries.front();
    if (was.set_aside) {
        // With new serials, redo takes them away like any others that have come since.
        for (const Entry& entry : *was.set_aside) entries_.emplace_back(entry).serial = ++serials_;
    } else {
        // Its keyframe stays, for time to go on from.
        entries_.push_back({Kind::Beat, was.serial, was.revision_before, was.keyframe, was.era});
    }
    undone_.emplace_back(std::move(undone));
}

void History::redo() {
    if (undone_.empty()) return;
    auto undone = std::move(undone_.back());
    undone_.pop_back();
    if (auto* description = std::get_if<Description>(&undone)) {
        swap_description(descriptions_.emplace_back(std::move(*description)));
    } else {
        redo_gesture(std::get<Undone>(std::move(undone)));
    }
}

void History::redo_gesture(Undone undone) {
    while (!entries_.empty() && entries_.back().serial >= undone.entries.front().serial) entries_.pop_back();
    const std::size_t entry = entries_.size() + undone.entry;
    std::ranges::move(undone.entries, std::back_inserter(entries_));
    load(entry);
    play_due_commands();
    while (sandbox_.tick() < undone.tick) advance();
}

History::Version History::version() const {
    return {revision(), entries_.back().revision + entries_.back().commands.size(), description_revision_};
}

std::size_t History::first_of_era() const {
    std::size_t index = entry_;
    while (index > 0 && entries_[index - 1].era == era_) --index;
    return index;
}

std::size_t History::first_of_timeline() const {
    std::size_t index = entry_;
    while (index > 0 && entries_[index - 1].era == era_ && !entries_[index - 1].thinned) --index;
    return index;
}

std::uint64_t History::first_tick() const {
    return entries_[first_of_timeline()].tick();
}

std::uint64_t History::last_tick() const {
    return std::max(entries_.back().tick(), sandbox_.tick());
}

std::vector<std::uint64_t> History::gesture_ticks() const {
    std::vector<std::uint64_t> ticks;
    for (std::size_t index = first_of_timeline(); index < entries_.size(); ++index) {
        if (entries_[index].kind == Kind::Gesture) ticks.push_back(entries_[index].tick());
    }
    return ticks;
}

bool History::is_rewound() const {
    return sandbox_.tick() < last_tick();
}

void History::seek(std::uint64_t tick) {
    tick = std::clamp(tick, first_tick(), last_tick());
    if (tick == sandbox_.tick()) return;
    keep_the_present();
    end_shot();
    std::size_t nearest = entries_.size() - 1;
    while (entries_[nearest].tick() > tick) --nearest;
    if (nearest != entry_ || tick < sandbox_.tick()) load(nearest);
    play_due_commands();
    while (sandbox_.tick() < tick) advance();
}

History::Moment History::now() {
    return {capture(), era_, sandbox_.about()};
}

History::Moment History::first_moment() const {
    const std::uint64_t tick = first_tick();
    std::size_t index = first_of_timeline();
    while (index + 1 < entries_.size() && entries_[index + 1].tick() == tick) ++index;
    Moment moment{entries_[index].keyframe, era_, sandbox_.about()};
    for (const TimedCommand& timed : entries_[index].commands) {
        if (timed.tick == tick) moment.edits.push_back(timed.command);
    }
    return moment;
}

History::Moment History::last_moment() {
    // The world never leaves the present without keeping it as the last entry.
    return is_rewound() ? Moment{entries_.back().keyframe, era_, sandbox_.about()} : now();
}

std::span<const TimedCommand> History::commands_of(std::size_t entry) const {
    const std::span commands(entries_[entry].commands);
    return entry == entry_ ? commands.first(commands_run_) : commands;
}

History::Replay History::replay() const {
    // A reader refuses too much drawing at one tick, and too many pasted cells; the replay starts after that.
    std::size_t start = entry_;
    std::uint64_t tick = sandbox_.tick();
    std::int64_t drawn = 0;
    std::int64_t pasted = 0;
    for (std::size_t index = entry_ + 1; index-- > first_of_era();) {
        const auto commands = commands_of(index);
        for (std::size_t left = commands.size(); left > 0; --left) {
            const TimedCommand& timed = commands[left - 1];
            if (std::exchange(tick, timed.tick) != timed.tick && drawn <= limits::cells_drawn_per_tick)
                drawn = 0;
            drawn += check(timed.command, sandbox_.world().materials(), entries_[index].keyframe.size);
            pasted += cells_pasted(timed.command);
        }
        if (drawn > limits::cells_drawn_per_tick || pasted > limits::cells_pasted_per_file) break;
        start = index;
    }

    Replay replay{Sandbox(entries_[start].keyframe.rebuild()), {}};
    replay.start.about() = sandbox_.about();
    const auto script = still_to_run(era_->script, replay.start.tick());
    replay.commands.assign(script.begin(),
                           std::ranges::upper_bound(script, sandbox_.tick(), {}, &TimedCommand::tick));
    for (std::size_t index = start; index <= entry_; ++index)
        std::ranges::copy(commands_of(index), std::back_inserter(replay.commands));
    std::ranges::stable_sort(replay.commands, {}, &TimedCommand::tick);
    if (replay.commands.empty() || replay.commands.back().tick < sandbox_.tick())
        replay.commands.push_back({sandbox_.tick(), SettingsChange{}});
    return replay;
}

Footage History::last_ticks(std::uint64_t ticks) const {
    ticks = std::min(ticks, sandbox_.tick() - first_tick());
    const std::uint64_t first = sandbox_.tick() - ticks;
    std::size_t start = entry_;
    while (entries_[start].tick() > first) --start;
    const auto script = still_to_run(era_->script, entries_[start].tick());
    Shot shot{entries_[start].keyframe, {script.begin(), script.end()}, {}, first, ticks};
    for (std::size_t index = start; index <= entry_; ++index)
        std::ranges::copy(commands_of(index), std::back_inserter(shot.edits));
    return {{std::move(shot)}, sandbox_.size()};
}

Footage History::next_ticks(std::uint64_t ticks) {
    return {{{now().keyframe, sandbox_.pending(), {}, sandbox_.tick(), ticks}}, sandbox_.size()};
}

void History::begin_take(std::uint64_t most_ticks) {
    take_ = Take{most_ticks};
}

std::optional<std::uint64_t> History::ticks_taken() const {
    return take_ ? std::optional(take_->footage.ticks()) : std::nullopt;
}

void History::end_shot() {
    if (take_) take_->in_shot = false;
}

Footage History::end_take() {
    Footage footage = take_ ? std::move(take_->footage) : Footage{};
    take_.reset();
    return footage;
}

std::size_t History::bytes() const {
    std::size_t total = recorder_.packed_bytes();
    const auto add = [&](const auto& entries) {
        for (const Entry& entry : entries) total += entry.bytes();
    };
    add(entries_);
    for (const auto& step : undone_) {
        if (const auto* undone = std::get_if<Undone>(&step)) add(undone->entries);
    }
    return total;
}

std::size_t History::settled_bytes() {
    recorder_.finish_packing();
    trim();
    return bytes();
}

// A beat only shortens the way to a tick, so old ones go before any undo step does.
bool History::thin_a_beat() {
    for (std::size_t index = 1; index < entry_; ++index) {
        Entry& beat = entries_[index];
        if (beat.kind != Kind::Beat) continue;
        if (beat.era == era_ && entries_[index + 1].tick() + promised_ticks > sandbox_.tick()) return false;
        Entry& before = entries_[index - 1];
        std::ranges::move(beat.commands, std::back_inserter(before.commands));
        before.command_bytes += beat.command_bytes;
        before.thinned = true;
        entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(index));
        --entry_;
        return true;
    }
    return false;
}

void History::trim() {
    while (entry_ > 0 && bytes() > budget_) {
        if (thin_a_beat()) continue;
        // An older description may belong to a world that undo can no longer reach.
        if (const Entry& oldest = entries_.front(); oldest.kind == Kind::Gesture)
            std::erase_if(descriptions_,
                          [&](const Description& each) { return each.made < oldest.revision; });
        entries_.pop_front();
        --entry_;
    }
}

}  // namespace scree
