#pragma once

#include <string>
#include <string_view>

#include "authored.hpp"
#include "excerpts.hpp"
#include "route.hpp"
#include "take.hpp"
#include "undo_stack.hpp"

namespace scree {

class History;

// A transaction groups the commands of one gesture, which are undone together. The undo step begins with the
// first command that the world accepts, so a gesture that is given up before then leaves no trace. If
// something ends the step early, such as a save or an undo, the next command begins another. The gesture is
// over when the transaction is destroyed.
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

// A history is a sandbox and all that has happened to it. Each way to change the sandbox makes an undo step
// and a new version.
class History {
public:
    // A 32-bit program, as in a browser, has little room.
    static constexpr std::size_t usual_budget = std::size_t{sizeof(void*) < 8 ? 192 : 512} << 20;

    // A version says which edits have been made. The passing of time does not change it, and undo brings an
    // old one back.
    struct Version {
        std::uint64_t shown;        // the revision of the world as shown
        std::uint64_t latest;       // the revision at the end of the timeline
        std::uint64_t description;  // the revision of the title and the rest of About

        friend bool operator==(const Version&, const Version&) = default;
    };

    explicit History(Sandbox sandbox, std::size_t budget = usual_budget);

    [[nodiscard]] const Sandbox& sandbox() const { return sandbox_; }
    // Only a painter may use this, to clear the marks on the tiles that it has drawn.
    [[nodiscard]] Sandbox& sandbox_to_draw() { return sandbox_; }
    [[nodiscard]] std::uint64_t document() const { return timeline_.current().era->document; }
    // These change nothing that is saved.
    void tune(const Tuning& tuning) { sandbox_.tune(tuning); }
    std::vector<std::string> take_notices() { return sandbox_.take_notices(); }
    std::vector<std::string> take_printed() { return std::exchange(sandbox_.world().printed, {}); }

    // Runs a transaction of one command. An edit in the past sets the rest of the timeline aside, and undoing
    // that edit brings it back. The materials and the script that were made there stay, as part of the edit.
    void edit(std::string name, const Command& command) {
        Transaction(*this, std::move(name)).apply(command);
    }
    // Runs a command for a setting that is dragged or stepped. It joins the step of a transaction that is
    // under way, or a step of the same name that was added to within a second. Otherwise it begins a step.
    void adjust(const std::string& name, const Command& command);
    void replace(Sandbox other, std::string name, std::uint64_t document);
    // The description is outside time: seeking leaves it alone, and undoing it leaves the world alone.
    void describe(About about);
    // Changes a part of the description that is dragged or typed. It joins an open step of the same name.
    void redescribe(const std::string& name, About about);
    // Makes the next command begin an undo step, so that undo can return to this very state.
    void end_step() { open_step_.reset(); }
    void forget_the_past();
    void forget_redo() { undo_stack_.forget_redo(); }

    // Takes a tick. After a rewind, this plays the recorded edits again.
    void step();
    // These take a tick in parts, as the engine's do. Only `run_pass` may be called on another thread.
    void begin_tick();
    bool run_pass();
    void end_tick();
    [[nodiscard]] bool is_in_a_tick() const { return in_a_tick_; }
    // While the history is frozen or in a tick, any change to it throws std::logic_error.
    void freeze(bool frozen) { frozen_ = frozen; }

    // Each gives the name of the step that it would act on, or nothing.
    [[nodiscard]] std::string_view undo_name() const { return undo_stack_.undo_name(timeline_); }
    [[nodiscard]] std::string_view redo_name() const { return undo_stack_.redo_name(); }
    // Takes back the latest step, even if the timeline is rewound to before it, so that an edit is only ever
    // removed by its own undo.
    void undo();
    void redo();
    // Says whether the next undo would bring back another document.
    [[nodiscard]] bool undo_leaves_document() const;
    // Takes back, as one step, all that was done since that document was left. Returns false, and changes
    // nothing, if the history no longer reaches so far.
    bool undo_to_document(std::uint64_t document);
    // The revision differs between any two states of the world that a command lies between.
    [[nodiscard]] std::uint64_t revision() const { return timeline_.state().revision; }
    [[nodiscard]] Version version() const;
    // Says whether the timeline has edits after the tick that is shown.
    [[nodiscard]] bool has_later_edits() const { return timeline_.latest_revision() != revision(); }
    // This count goes up with each command, and each jump to another state.
    [[nodiscard]] std::uint64_t changes() const { return changes_; }

    [[nodiscard]] std::uint64_t first_tick() const { return timeline_.first_tick(); }
    [[nodiscard]] std::uint64_t last_tick() const { return timeline_.last_tick(); }
    [[nodiscard]] std::vector<std::uint64_t> gesture_ticks() const;
    [[nodiscard]] bool is_rewound() const { return timeline_.is_rewound(); }
    // Goes to the end of that tick, with its edits made, or to the nearest tick that the timeline has.
    void seek(std::uint64_t tick);

    // A jump may have to play many ticks again. The caller can have its route played elsewhere first and hand
    // over the arrival, after which the jump is quick. Where there is no route, it is quick in any case.
    [[nodiscard]] std::optional<Route> route_to(std::uint64_t tick) const;
    [[nodiscard]] std::optional<Route> route_of_undo() const;
    [[nodiscard]] std::optional<Route> route_of_redo() const;
    // Returns a route that makes earlier reverse steps, if those at hand will soon run out.
    [[nodiscard]] std::optional<Route> route_to_more_steps() const;
    void accept(Arrival arrival);
    // Gives the furthest tick on the way to `tick` that a seek with no route reaches within about a frame.
    [[nodiscard]] std::uint64_t stage_toward(std::uint64_t tick) const;

    Moment now();
    // These return the ends of the timeline, each with the edits of its tick made.
    [[nodiscard]] Moment first_moment() const { return first_moment_of(timeline_, sandbox_.about()); }
    Moment last_moment();
    // Returns the state in which this timeline began, before any edit.
    [[nodiscard]] Moment opening_moment() const;
    // Returns the materials and the script that the player made after the tick that is shown.
    [[nodiscard]] Authored authored_later() const { return authored_after(timeline_); }
    [[nodiscard]] Replay replay() const { return replay_of(timeline_, sandbox_); }

    // Gives the ticks that led to now, with their edits; fewer if the timeline is shorter.
    [[nodiscard]] Footage last_ticks(std::uint64_t ticks) const {
        return {{last_shot_of(timeline_, ticks)}, sandbox_.size()};
    }
    // Gives the ticks from now, as they will be if the player does nothing.
    Footage next_ticks(std::uint64_t ticks);
    [[nodiscard]] Take& take() { return take_; }
    [[nodiscard]] const Take& take() const { return take_; }

    // Waits for compression, and then gives the memory that the history takes, without its reverse steps.
    std::size_t settled_bytes();

private:
    friend class Transaction;

    // The open step is the undo step that commands can still join.
    struct OpenStep {
        std::string name;
        std::weak_ptr<const std::string> transaction;
        std::uint64_t tick;  // Its last command was run at this tick.
    };

    void check_unlocked() const;
    Keyframe capture();
    void run(const Command& command);
    void record(const Command& command, const std::string& name, bool joins_open_step);
    void log(const Command& command, const std::string& name, bool joins_open_step);
    void keep_the_present();
    [[nodiscard]] Route route_with_steps(const Timeline::Position& start,
                                         const Timeline::Position& end) const;
    void show_position(const std::shared_ptr<Era>& era_before);
    void trim();
    [[nodiscard]] std::size_t bytes() const;

    Sandbox sandbox_;
    std::size_t budget_;
    KeyframeMaker keyframes_;
    Timeline timeline_;
    UndoStack undo_stack_;
    ReverseSteps reverse_steps_;
    Arrival arrival_;
    Take take_;
    std::optional<OpenStep> open_step_;
    std::uint64_t changes_ = 0;
    bool in_a_tick_ = false;
    bool frozen_ = false;
};

}  // namespace scree
