#pragma once

#include <deque>
#include <span>
#include <string>

#include "keyframes.hpp"
#include "scree/sandbox.hpp"

namespace scree {

// An era is a run of ticks from one starting state. Opening a file begins another.
struct Era {
    // Gives the scene's own commands that come after that tick.
    [[nodiscard]] std::span<const TimedCommand> script_after(std::uint64_t tick) const;

    std::vector<TimedCommand> script;  // the scene's commands that were still to run at the start
    About about;
    std::uint64_t document = 0;  // the caller's own label
};

// A StateId tells any two states of a history apart. Each command makes a new revision.
struct StateId {
    std::uint64_t revision = 0;
    std::uint64_t tick = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 mistakes the generated comparison with 0.
    friend auto operator<=>(const StateId&, const StateId&) = default;
};

// A timeline is keyframes, the commands between them, and a position among those. It runs nothing itself.
class Timeline {
public:
    static constexpr std::uint64_t keyframe_ticks = 60;
    // To save memory, the seekable past is cut to this many ticks before any undo step is dropped.
    static constexpr std::uint64_t promised_ticks = 3600;

    enum class Kind : std::uint8_t { Start, Periodic, Gesture };

    struct Entry {
        [[nodiscard]] std::uint64_t tick() const { return keyframe.counters.tick; }
        [[nodiscard]] std::size_t bytes() const { return keyframe.bytes() + command_bytes + set_aside_bytes; }
        // Counts the commands that have been run by the end of that tick.
        [[nodiscard]] std::size_t commands_by(std::uint64_t last_tick) const;

        Kind kind;
        std::uint64_t serial;    // rises along the timeline
        std::uint64_t revision;  // at the keyframe; each command that is run adds one
        Keyframe keyframe;
        std::shared_ptr<Era> era;
        std::vector<TimedCommand> commands{};  // The commands lead to the next entry.
        std::size_t command_bytes = 0;
        bool thinned = false;  // Keyframes after it have gone, so the ticks that can be sought start later.
        // The rest is for gestures.
        std::string name{};
        std::uint64_t revision_before = 0;
        // the future that it cut off, if that had edits
        std::shared_ptr<const std::vector<Entry>> set_aside{};
        std::size_t set_aside_bytes = 0;
    };

    struct Position {
        std::size_t entry = 0;
        std::size_t commands_run = 0;  // how many of that entry's commands have been run
        std::uint64_t tick = 0;
    };

    // A branch is what an undo takes away: the entries from the gesture's own on, and a position among them.
    struct Branch {
        std::vector<Entry> entries;
        Position position;
    };

    // Counts the bytes of a run of entries, with each change of materials along it.
    static std::size_t bytes_in(const auto& entries) {
        std::size_t total = 0;
        for (const Entry* before = nullptr; const Entry& entry : entries) {
            total += entry.bytes();
            if (before != nullptr) total += before->keyframe.material_bytes_beside(entry.keyframe);
            before = &entry;
        }
        return total;
    }

    [[nodiscard]] const std::deque<Entry>& entries() const { return entries_; }
    [[nodiscard]] const Position& position() const { return position_; }
    [[nodiscard]] const Entry& current() const { return entries_[position_.entry]; }
    // Gives the end of that tick, with its edits made.
    [[nodiscard]] Position position_at(std::uint64_t tick) const;
    [[nodiscard]] StateId state_at(const Position& where) const {
        return {entries_[where.entry].revision + where.commands_run, where.tick};
    }
    [[nodiscard]] StateId state() const { return state_at(position_); }
    [[nodiscard]] std::uint64_t latest_revision() const {
        return entries_.back().revision + entries_.back().commands.size();
    }
    std::uint64_t new_revision() { return ++revisions_; }

    [[nodiscard]] std::size_t first_of_era() const;
    [[nodiscard]] std::size_t first_seekable() const;
    [[nodiscard]] std::uint64_t first_tick() const { return entries_[first_seekable()].tick(); }
    [[nodiscard]] std::uint64_t last_tick() const { return std::max(entries_.back().tick(), position_.tick); }
    [[nodiscard]] bool is_rewound() const { return position_.tick < last_tick(); }
    // Says whether the position is past the last keyframe, so that leaving it would lose it.
    [[nodiscard]] bool is_past_last_keyframe() const;
    [[nodiscard]] std::optional<std::size_t> last_gesture() const;
    // Gives those of the entry's commands that have been run.
    [[nodiscard]] std::span<const TimedCommand> commands_run_in(std::size_t entry) const;
    [[nodiscard]] std::size_t bytes() const;

    void move_to(const Position& where) { position_ = where; }
    void note_tick(std::uint64_t tick) { position_.tick = tick; }
    // While rewound, returns the next recorded command and moves past it, if it is due. Otherwise returns
    // null.
    const Command* take_due_command();

    // Each of these adds to the end, and moves there. A gesture first cuts off any future.
    void add_keyframe(Kind kind, Keyframe keyframe, std::shared_ptr<Era> era);
    void add_gesture(std::string name, Keyframe before);
    void add_command(const Command& command);

    // Takes away the gesture and all after it, and moves to the state before it.
    Branch cut_branch(std::size_t gesture);
    void graft(Branch branch);
    void keep_only_the_last();
    // Drops the least useful entry before the position. If that was a gesture, returns its revision.
    std::optional<std::uint64_t> shed_an_entry();

private:
    std::vector<Entry> cut_off_future(const Keyframe& now);
    bool thin_a_keyframe();

    std::deque<Entry> entries_;
    Position position_;
    std::uint64_t serials_ = 0;
    std::uint64_t revisions_ = 0;  // the highest revision so far
};

}  // namespace scree
