#include "timeline.hpp"

#include <algorithm>
#include <iterator>

#include "snapshot.hpp"

namespace scree {
namespace {

std::size_t bytes_of(const Command& command) {
    std::size_t total = sizeof(TimedCommand);
    if (const auto* paste = std::get_if<Paste>(&command)) {
        for (const auto& plane : paste->stamp->planes) total += plane.size();
        total += paste->stamp->components.bytes();
    }
    if (const auto* script = std::get_if<Script>(&command); script != nullptr && script->source)
        total += script->source->size();
    if (const auto* define = std::get_if<Define>(&command))
        total += define->materials.size() * sizeof(Material);
    return total;
}

}  // namespace

std::span<const TimedCommand> Era::script_after(std::uint64_t tick) const {
    return {std::ranges::upper_bound(script, tick, {}, &TimedCommand::tick), script.end()};
}

std::size_t Timeline::Entry::commands_by(std::uint64_t last_tick) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(commands, last_tick, {}, &TimedCommand::tick) -
                                    commands.begin());
}

Timeline::Position Timeline::position_at(std::uint64_t tick) const {
    std::size_t entry = entries_.size() - 1;
    while (entries_[entry].tick() > tick) --entry;
    return {entry, entries_[entry].commands_by(tick), tick};
}

std::size_t Timeline::first_of_era() const {
    std::size_t index = position_.entry;
    while (index > 0 && entries_[index - 1].era == current().era) --index;
    return index;
}

std::size_t Timeline::first_seekable() const {
    std::size_t index = position_.entry;
    while (index > 0 && entries_[index - 1].era == current().era && !entries_[index - 1].thinned) --index;
    return index;
}

bool Timeline::is_past_last_keyframe() const {
    return position_.entry + 1 == entries_.size() &&
           (current().tick() < position_.tick || !current().commands.empty());
}

std::optional<std::size_t> Timeline::last_gesture() const {
    for (std::size_t index = entries_.size(); index-- > 0;) {
        if (entries_[index].kind == Kind::Gesture) return index;
    }
    return std::nullopt;
}

std::span<const TimedCommand> Timeline::commands_run_in(std::size_t entry) const {
    const std::span commands(entries_[entry].commands);
    return entry == position_.entry ? commands.first(position_.commands_run) : commands;
}

std::size_t Timeline::bytes() const {
    return bytes_in(entries_);
}

const Command* Timeline::take_due_command() {
    while (position_.commands_run == current().commands.size()) {
        const std::size_t next = position_.entry + 1;
        if (next == entries_.size() || entries_[next].tick() > position_.tick) return nullptr;
        position_ = {next, 0, position_.tick};
    }
    const TimedCommand& timed = current().commands[position_.commands_run];
    if (timed.tick > position_.tick) return nullptr;
    ++position_.commands_run;
    return &timed.command;
}

void Timeline::add_keyframe(Kind kind, Keyframe keyframe, std::shared_ptr<Era> era) {
    const std::uint64_t revision = entries_.empty() ? 0 : state().revision;
    entries_.push_back({kind, ++serials_, revision, std::move(keyframe), std::move(era)});
    position_ = {entries_.size() - 1, 0, entries_.back().tick()};
}

void Timeline::add_gesture(std::string name, Keyframe before) {
    Entry gesture{Kind::Gesture, ++serials_, new_revision(), std::move(before), current().era};
    gesture.name = std::move(name);
    gesture.revision_before = state().revision;
    // A future with no edits is not worth its memory: playing on makes it again.
    const bool keeps_future = latest_revision() != state().revision;
    std::vector<Entry> future = cut_off_future(gesture.keyframe);
    if (keeps_future) {
        gesture.set_aside_bytes = bytes_in(future);
        gesture.set_aside = std::make_shared<const std::vector<Entry>>(std::move(future));
    }
    entries_.push_back(std::move(gesture));
    position_ = {entries_.size() - 1, 0, position_.tick};
}

void Timeline::add_command(const Command& command) {
    entries_.back().commands.push_back({position_.tick, command});
    entries_.back().command_bytes += bytes_of(command);
    ++position_.commands_run;
    ++revisions_;
}

// Returns the future as entries, of which the first stands at this tick. It is empty in the present.
std::vector<Timeline::Entry> Timeline::cut_off_future(const Keyframe& now) {
    if (!is_rewound()) return {};
    Entry& cut = entries_[position_.entry];
    std::vector<Entry> future{{Kind::Periodic, 0, state().revision, now, cut.era}};
    for (TimedCommand& timed : std::span(cut.commands).subspan(position_.commands_run)) {
        future.front().command_bytes += bytes_of(timed.command);
        future.front().commands.push_back(std::move(timed));
    }
    cut.commands.resize(position_.commands_run);
    cut.command_bytes -= future.front().command_bytes;
    future.front().thinned = std::exchange(cut.thinned, false);
    const auto later = entries_.begin() + static_cast<std::ptrdiff_t>(position_.entry) + 1;
    std::move(later, entries_.end(), std::back_inserter(future));
    entries_.erase(later, entries_.end());
    return future;
}

Timeline::Branch Timeline::cut_branch(std::size_t gesture) {
    // If the gesture is still to come, a redo goes to the end of the timeline, where it shows.
    Branch branch{{}, position_.entry < gesture ? position_at(last_tick()) : position_};
    branch.position.entry -= gesture;
    const auto first = entries_.begin() + static_cast<std::ptrdiff_t>(gesture);
    std::move(first, entries_.end(), std::back_inserter(branch.entries));
    entries_.erase(first, entries_.end());
    const Entry& was = branch.entries.front();
    if (was.set_aside) {
        // The restored entries get new serials, so that a redo removes them like any others that have come
        // since.
        for (const Entry& entry : *was.set_aside) entries_.emplace_back(entry).serial = ++serials_;
    } else {
        // The gesture's keyframe stays, for time to go on from.
        entries_.push_back({Kind::Periodic, was.serial, was.revision_before, was.keyframe, was.era});
    }
    position_ = {gesture, 0, was.tick()};
    return branch;
}

void Timeline::graft(Branch branch) {
    while (!entries_.empty() && entries_.back().serial >= branch.entries.front().serial) entries_.pop_back();
    position_ = branch.position;
    position_.entry += entries_.size();
    std::ranges::move(branch.entries, std::back_inserter(entries_));
}

void Timeline::keep_only_the_last() {
    entries_.erase(entries_.begin(), entries_.end() - 1);
    position_.entry = 0;
}

// A periodic keyframe only shortens the way to a tick, so old ones go before any undo step does.
bool Timeline::thin_a_keyframe() {
    for (std::size_t index = 1; index < position_.entry; ++index) {
        Entry& periodic = entries_[index];
        if (periodic.kind != Kind::Periodic) continue;
        if (periodic.era == current().era && entries_[index + 1].tick() + promised_ticks > position_.tick)
            return false;
        Entry& before = entries_[index - 1];
        std::ranges::move(periodic.commands, std::back_inserter(before.commands));
        before.command_bytes += periodic.command_bytes;
        before.thinned = true;
        entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(index));
        --position_.entry;
        return true;
    }
    return false;
}

std::optional<std::uint64_t> Timeline::shed_an_entry() {
    if (thin_a_keyframe()) return std::nullopt;
    const Entry& oldest = entries_.front();
    const auto revision = oldest.kind == Kind::Gesture ? std::optional(oldest.revision) : std::nullopt;
    entries_.pop_front();
    --position_.entry;
    return revision;
}

}  // namespace scree
