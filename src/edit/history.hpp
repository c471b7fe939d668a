#pragma once

#include <deque>
#include <string>
#include <string_view>

#include "footage.hpp"
#include "keyframes.hpp"
#include "scree/sandbox.hpp"

namespace scree {

// A sandbox and all that has happened to it, as keyframes and the commands between them. Any tick is played
// again from the keyframe before it.
class History {
public:
    static constexpr std::uint64_t keyframe_ticks = 120;
    static constexpr std::uint64_t promised_ticks = 3600;  // the timeline is cut to this before undo steps go
    static constexpr std::size_t usual_budget = std::size_t{512} << 20;

    // A run of ticks from one starting state. Opening a file begins another.
    struct Era {
        std::vector<TimedCommand> script;  // what was still to run at its start
        About about;
        std::uint64_t document = 0;  // the caller's own label
    };

    // A state to come back to, or to save on another thread.
    struct Moment {
        [[nodiscard]] Sandbox rebuild() const;

        Keyframe keyframe;
        std::shared_ptr<const Era> era;
        About about;
    };

    explicit History(Sandbox sandbox, std::size_t budget = usual_budget);

    // A change that goes round `apply` and `step` is not recorded.
    [[nodiscard]] Sandbox& sandbox() { return sandbox_; }
    [[nodiscard]] const Sandbox& sandbox() const { return sandbox_; }
    [[nodiscard]] std::uint64_t document() const { return era_->document; }

    // Opens an undo step: all from here to the next one is undone together.
    void begin_gesture(std::string name);
    // The same, but it carries on the last step if that has this name and was added to within a second.
    void begin_or_continue_gesture(std::string name);
    // Both drop whatever future there was.
    void apply(const Command& command);
    void replace(Sandbox other, std::string gesture, std::uint64_t document);
    void forget_the_past();
    void drop_future();
    // After a rewind, this plays the recorded edits again.
    void step();

    // The names of the gestures that these would act on; empty if there is none.
    [[nodiscard]] std::string_view undo_name() const;
    [[nodiscard]] std::string_view redo_name() const;
    void undo();
    void redo();
    // Differs between any two states that an edit lies between.
    [[nodiscard]] std::uint64_t revision() const;
    // Goes up with each command, and each jump to another state.
    [[nodiscard]] std::uint64_t changes() const { return changes_; }

    // The timeline.
    [[nodiscard]] std::uint64_t first_tick() const;
    [[nodiscard]] std::uint64_t last_tick() const;
    [[nodiscard]] std::vector<std::uint64_t> gesture_ticks() const;
    [[nodiscard]] bool is_rewound() const;
    // To that tick as it was left, with its edits made; or to the nearest that the timeline has.
    void seek(std::uint64_t tick);

    Moment now();
    // The earliest kept state, with the commands that lead from it to now still to run. The last of them is
    // at the present tick.
    struct Replay {
        Sandbox start;
        std::vector<TimedCommand> commands;
    };
    [[nodiscard]] Replay replay() const;

    // Those that led to now, with their edits; fewer if the timeline is shorter.
    [[nodiscard]] Footage last_ticks(std::uint64_t ticks) const;
    // From now, if the player does nothing.
    Footage next_ticks(std::uint64_t ticks);

    // A take keeps the steps from here on as they are seen, whatever is later undone or rewound.
    void begin_take(std::uint64_t most_ticks);
    // Empty unless there is a take.
    [[nodiscard]] std::optional<std::uint64_t> ticks_taken() const;
    Footage end_take();

    // Waits for compression, and then gives what the history takes.
    std::size_t settled_bytes();

private:
    enum class Kind : std::uint8_t { Start, Beat, Gesture };

    struct Entry {
        [[nodiscard]] std::uint64_t tick() const { return keyframe.counters.tick; }

        Kind kind;
        std::uint64_t serial;
        std::uint64_t revision;  // before it
        std::string name;
        Keyframe keyframe;
        std::shared_ptr<Era> era;
        std::vector<TimedCommand> commands{};  // up to the next entry
        std::size_t command_bytes = 0;
        bool thinned = false;  // beats after it have gone, so the timeline starts later
    };

    // What an undo took away.
    struct Undone {
        std::vector<Entry> entries;  // from the gesture's own
        std::size_t entry;           // where the world stood, counted from that
        std::uint64_t tick;
    };

    struct Take {
        std::uint64_t ticks_left;
        Footage footage{};
        bool in_shot = false;  // the last shot leads to the present state
    };

    void advance();
    void run(const Command& command);
    void end_shot();
    void add_entry(Kind kind, std::string name = {});
    void keep_the_present();
    void load(std::size_t entry);
    void play_due_commands();
    void trim();
    bool thin_a_beat();
    [[nodiscard]] std::size_t bytes() const;
    // Those that have been run.
    [[nodiscard]] std::span<const TimedCommand> commands_of(std::size_t entry) const;
    [[nodiscard]] std::optional<std::size_t> last_gesture() const;
    [[nodiscard]] std::size_t first_of_era() const;
    [[nodiscard]] std::size_t first_of_timeline() const;

    Sandbox sandbox_;
    std::size_t budget_;
    Recorder recorder_;
    std::shared_ptr<Era> era_;
    std::deque<Entry> entries_;
    std::vector<Undone> undone_;
    // The world stands in this entry, with so many of its commands run.
    std::size_t entry_ = 0;
    std::size_t commands_run_ = 0;
    std::uint64_t serials_ = 0;
    std::uint64_t changes_ = 0;
    std::optional<std::uint64_t> open_gesture_;  // the tick of its last command
    std::optional<Take> take_;
};

}  // namespace scree
