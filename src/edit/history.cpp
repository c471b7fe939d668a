#include "history.hpp"

#include <algorithm>
#include <iterator>

#include "commands.hpp"
#include "snapshot.hpp"

namespace scree {
namespace {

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

Sandbox History::Moment::rebuild() const {
    Sandbox sandbox(keyframe.rebuild());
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

void History::add_entry(Kind kind, std::string name) {
    const std::uint64_t before = entries_.empty() ? 0 : revision();
    entries_.push_back({kind, ++serials_, before, std::move(name),
                        recorder_.capture(sandbox_.world(), sandbox_.threads()), era_});
    entry_ = entries_.size() - 1;
    commands_run_ = 0;
}

void History::begin_gesture(std::string name) {
    drop_future();
    add_entry(Kind::Gesture, std::move(name));
    open_gesture_ = sandbox_.tick();
    trim();
}

void History::begin_or_continue_gesture(std::string name) {
    if (!open_gesture_ || sandbox_.tick() > *open_gesture_ + tick_rate || undo_name() != name)
        begin_gesture(std::move(name));
}

void History::run(const Command& command) {
    sandbox_.apply(command);
    if (take_ && take_->in_shot) take_->footage.shots.back().edits.push_back({sandbox_.tick(), command});
}

void History::apply(const Command& command) {
    run(command);
    drop_future();
    Entry& entry = entries_.back();
    entry.commands.push_back({sandbox_.tick(), command});
    entry.command_bytes += bytes_of(command);
    ++commands_run_;
    ++changes_;
    if (open_gesture_) open_gesture_ = sandbox_.tick();
}

void History::replace(Sandbox other, std::string gesture, std::uint64_t document) {
    begin_gesture(std::move(gesture));
    open_gesture_.reset();
    end_shot();
    era_->about = std::exchange(sandbox_.about(), other.about());
    era_ = std::make_shared<Era>(Era{other.pending(), {}, document});
    other.world().activity.stir(Rect::of(other.size()));
    sandbox_.restore(std::move(other.world()), era_->script);
    add_entry(Kind::Start);
    ++changes_;
}

void History::forget_the_past() {
    drop_future();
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

void History::drop_future() {
    undone_.clear();
    entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(entry_) + 1, entries_.end());
    entries_.back().commands.resize(commands_run_);
    entries_.back().thinned = false;
}

// Before the world leaves the newest state, so that it can come back.
void History::keep_the_present() {
    open_gesture_.reset();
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
    for (std::size_t index = entry_ + 1; index-- > 0;) {
        if (entries_[index].kind == Kind::Gesture) return index;
    }
    return std::nullopt;
}

std::string_view History::undo_name() const {
    const auto gesture = last_gesture();
    return gesture ? entries_[*gesture].name : std::string_view();
}

std::string_view History::redo_name() const {
    return undone_.empty() ? std::string_view() : undone_.back().entries.front().name;
}

void History::undo() {
    const auto gesture = last_gesture();
    if (!gesture) return;
    keep_the_present();
    Undone undone{{}, entry_ - *gesture, sandbox_.tick()};
    load(*gesture);
    const auto first = entries_.begin() + static_cast<std::ptrdiff_t>(*gesture);
    std::move(first, entries_.end(), std::back_inserter(undone.entries));
    entries_.erase(first, entries_.end());
    // Its keyframe stays, for time to go on from.
    const Entry& was = undone.entries.front();
    entries_.push_back({Kind::Beat, was.serial, was.revision, {}, was.keyframe, was.era});
    undone_.push_back(std::move(undone));
}

void History::redo() {
    if (undone_.empty()) return;
    Undone undone = std::move(undone_.back());
    undone_.pop_back();
    while (!entries_.empty() && entries_.back().serial >= undone.entries.front().serial) entries_.pop_back();
    const std::size_t entry = entries_.size() + undone.entry;
    std::ranges::move(undone.entries, std::back_inserter(entries_));
    load(entry);
    play_due_commands();
    while (sandbox_.tick() < undone.tick) advance();
}

std::uint64_t History::revision() const {
    const Entry& entry = entries_[entry_];
    return entry.kind == Kind::Gesture ? entry.serial : entry.revision;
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
    return {recorder_.capture(sandbox_.world(), sandbox_.threads()), era_, sandbox_.about()};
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
        for (const Entry& entry : entries) total += entry.keyframe.bytes() + entry.command_bytes;
    };
    add(entries_);
    for (const Undone& undone : undone_) add(undone.entries);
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
        entries_.pop_front();
        --entry_;
    }
}

}  // namespace scree
