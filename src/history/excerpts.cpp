#include "excerpts.hpp"

#include <algorithm>
#include <iterator>

#include "commands.hpp"

namespace scree {
namespace {

// A reader refuses too much drawing at one tick, and too many pasted cells, so a replay starts after that.
std::size_t first_entry_of_replay(const Timeline& timeline, const MaterialIndex& materials) {
    std::size_t start = timeline.position().entry;
    std::uint64_t tick = timeline.position().tick;
    std::int64_t drawn = 0;
    std::int64_t pasted = 0;
    for (std::size_t index = start + 1; index-- > timeline.first_of_era();) {
        const auto commands = timeline.commands_run_in(index);
        for (std::size_t left = commands.size(); left > 0; --left) {
            const TimedCommand& timed = commands[left - 1];
            if (std::exchange(tick, timed.tick) != timed.tick && drawn <= limits::cells_drawn_per_tick)
                drawn = 0;
            drawn += check(timed.command, materials, timeline.entries()[index].keyframe.size);
            pasted += cells_pasted(timed.command);
        }
        if (drawn > limits::cells_drawn_per_tick || pasted > limits::cells_pasted_per_file) break;
        start = index;
    }
    return start;
}

void append_edits_from(std::size_t entry, const Timeline& timeline, std::vector<TimedCommand>& edits) {
    for (; entry <= timeline.position().entry; ++entry)
        std::ranges::copy(timeline.commands_run_in(entry), std::back_inserter(edits));
}

}  // namespace

Sandbox Moment::rebuild() const {
    std::optional<Sandbox> sandbox;
    rebuild_into(sandbox).finish();
    return std::move(*sandbox);
}

Job Moment::rebuild_into(std::optional<Sandbox>& result) const {
    std::optional<World> world;
    for (Job job = keyframe.rebuild_into(world); job.resume();) co_yield job.progress();
    Sandbox& sandbox = result.emplace(std::move(*world));
    for (const Command& edit : edits) sandbox.apply(edit);
    const auto pending = era->script_after(sandbox.tick());
    sandbox.schedule(std::vector(pending.begin(), pending.end()));
    sandbox.about() = about;
}

Moment first_moment_of(const Timeline& timeline, const About& about) {
    const Timeline::Position first = timeline.position_at(timeline.first_tick());
    const Timeline::Entry& entry = timeline.entries()[first.entry];
    Moment moment{entry.keyframe, entry.era, about};
    for (const TimedCommand& timed : std::span(entry.commands).first(first.commands_run))
        moment.edits.push_back(timed.command);
    return moment;
}

Replay replay_of(const Timeline& timeline, const Sandbox& now) {
    const std::size_t first = first_entry_of_replay(timeline, now.world().index());
    const Timeline::Entry& entry = timeline.entries()[first];
    const auto script = entry.era->script_after(entry.tick());
    Replay replay{entry.keyframe,
                  now.about(),
                  {script.begin(), std::ranges::upper_bound(script, now.tick(), {}, &TimedCommand::tick)}};
    append_edits_from(first, timeline, replay.commands);
    std::ranges::stable_sort(replay.commands, {}, &TimedCommand::tick);
    if (replay.commands.empty() || replay.commands.back().tick < now.tick())
        replay.commands.push_back({now.tick(), SettingsChange{}});
    return replay;
}

Shot last_shot_of(const Timeline& timeline, std::uint64_t ticks) {
    ticks = std::min(ticks, timeline.position().tick - timeline.first_tick());
    const std::uint64_t first_tick = timeline.position().tick - ticks;
    const std::size_t first = std::min(timeline.position_at(first_tick).entry, timeline.position().entry);
    const Timeline::Entry& entry = timeline.entries()[first];
    const auto script = entry.era->script_after(entry.tick());
    Shot shot{entry.keyframe, {script.begin(), script.end()}, {}, first_tick, ticks};
    append_edits_from(first, timeline, shot.edits);
    return shot;
}

}  // namespace scree
