#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <variant>

#include "footage.hpp"
#include "keyframes.hpp"
#include "scree/sandbox.hpp"

namespace scree {

class History;

// The commands of one gesture, which are undone together. The undo step begins with the first command that
// the world accepts, so a gesture that is given up before then leaves no trace. If something ends the step
// early, such as a save or an undo, the next command begins another. The gesture is over when this is
// destroyed.
class Transaction {
public:
    Transaction(History& history, std::string name)
        : history_(&history), name_(std::make_shared<const std::string>(std::move(name))) {}

    // Throws Error, and changes nothing, if the world refuses the command.
    void apply(const Command& command);

private:
    History* history_;
    std::shared_ptr<const std::string> name_;  // The history knows the gesture by this pointer.
};

// A sandbox and all that has happened to it, as keyframes and the commands between them. Any tick is played
// again from the keyframe before it. Each way to change the sandbox makes an undo step and a new version.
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
        std::vector<Command> edits{};  // made after the keyframe, at its tick
    };

    // Says which edits have been made. The passing of time does not change it, and undo brings an old one
    // back.
    struct Version {
        std::uint64_t shown;        // the world's revision
        std::uint64_t latest;       // the revision at the end of the timeline
        std::uint64_t description;  // the revision of the title and such

        friend bool operator==(const Version&, const Version&) = default;
    };

    explicit History(Sandbox sandbox, std::size_t budget = usual_budget);

    [[nodiscard]] const Sandbox& sandbox() const { return sandbox_; }
    // For a painter alone, which clears the marks on the tiles that it has drawn.
    [[nodiscard]] Sandbox& sandbox_to_draw() { return sandbox_; }
    [[nodiscard]] std::uint64_t document() const { return era_->document; }
    // These change nothing that is saved.
    void tune(const Tuning& tuning) { sandbox_.tune(tuning); }
    void notify(std::string notice) { sandbox_.world().notify(std::move(notice)); }
    std::vector<std::string> take_notices() { return sandbox_.take_notices(); }

    // An edit in the past sets the rest of the timeline aside, and undoing that edit brings it back.
    // This is a transaction of one command.
    void edit(std::string name, const Command& command) {
        Transaction(*this, std::move(name)).apply(command);
    }
    // For a setting that is dragged or stepped. The command joins the step of a transaction that is under
    // way, or one of the same name that was added to within a second. Otherwise it begins a step.
    void adjust(const std::string& name, const Command& command);
    void replace(Sandbox other, std::string name, std::uint64_t document);
    // The description is outside time: seeking leaves it alone, and undoing it leaves the world alone.
    void describe(About about);
    // Makes the next command begin an undo step, so that undo can return to this very state.
    void end_step() { open_step_.reset(); }
    void forget_the_past();
    void forget_redo() { undone_.clear(); }
    // After a rewind, this plays the recorded edits again.
    void step();

    // The names of the gestures that these would act on; empty if there is none.
    [[nodiscard]] std::string_view undo_name() const;
    [[nodiscard]] std::string_view redo_name() const;
    // Takes back the latest step, even if the timeline stands before it: no edit goes but by its own undo.
    void undo();
    void redo();
    // Differs between any two states of the world that a command lies between.
    [[nodiscard]] std::uint64_t revision() const { return entries_[entry_].revision + commands_run_; }
    [[nodiscard]] Version version() const;
    // Whether the timeline has edits after the tick that is shown.
    [[nodiscard]] bool has_later_edits() const { return version().latest != revision(); }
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
    // The ends of the timeline, each with the edits of its tick made.
    [[nodiscard]] Moment first_moment() const;
    Moment last_moment();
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
    friend class Transaction;

    enum class Kind : std::uint8_t { Start, Beat, Gesture };

    struct Entry {
        [[nodiscard]] std::uint64_t tick() const { return keyframe.counters.tick; }
        [[nodiscard]] std::size_t bytes() const { return keyframe.bytes() + command_bytes + set_aside_bytes; }

        Kind kind;
        std::uint64_t serial;    // It rises along the timeline.
        std::uint64_t revision;  // Each command that has been run adds one to it.
        Keyframe keyframe;
        std::shared_ptr<Era> era;
        std::vector<TimedCommand> commands{};  // up to the next entry
        std::size_t command_bytes = 0;
        bool thinned = false;  // beats after it have gone, so the timeline starts later
        // The rest is for gestures.
        std::string name{};
        std::uint64_t revision_before = 0;
        std::shared_ptr<const std::vector<Entry>> set_aside{};  // the future, if it had edits
        std::size_t set_aside_bytes = 0;
    };

    // The undo step that commands can still join.
    struct OpenStep {
        std::string name;
        std::weak_ptr<const std::string> transaction;
        std::uint64_t tick;  // of its last command
    };

    // A description that another has replaced, by an edit or by an undo.
    struct Description {
        std::uint64_t made;  // The revision that the change took, which orders it among the gestures.
        std::uint64_t revision;
        About about;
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
    void record(const Command& command, const std::string& name, bool joins_open_step);
    Keyframe capture() { return recorder_.capture(sandbox_.world(), sandbox_.threads()); }
    void add_entry(Kind kind);
    void add_gesture(std::string name, Keyframe before);
    std::vector<Entry> cut_off_future(const Keyframe& now);
    void swap_description(Description& other);
    void undo_gesture(std::size_t gesture);
    void redo_gesture(Undone undone);
    [[nodiscard]] bool description_is_last() const;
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
    std::vector<Description> descriptions_;
    std::vector<std::variant<Undone, Description>> undone_;
    // The world stands in this entry, with so many of its commands run.
    std::size_t entry_ = 0;
    std::size_t commands_run_ = 0;
    std::uint64_t serials_ = 0;
    std::uint64_t changes_ = 0;
    std::uint64_t revisions_ = 0;  // the highest so far
    std::uint64_t description_revision_ = 0;
    std::optional<OpenStep> open_step_;
    std::optional<Take> take_;
};

}  // namespace scree
