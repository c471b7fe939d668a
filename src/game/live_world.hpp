#pragma once

#include "history.hpp"
#include "painter.hpp"
#include "play_options.hpp"
#include "tasks.hpp"

namespace scree {

// This is the one door to the running simulation: submit a command, go to another time, or read. A slow tick
// runs on while frames are drawn, and then neither the cells can be read nor anything changed; see
// Game::request.
class LiveWorld {
public:
    static constexpr int most_doublings = 3;  // The speed can be doubled or halved so many times.

    // The world tells its owner of these.
    struct Listener {
        std::function<void()> before_edit;
        std::function<void()> after_tick;
        // The world has been put in another state at a stroke.
        std::function<void()> after_jump;
        std::function<void()> after_seek;
        std::function<void(const std::string&)> reply;
        std::function<void(const std::string& heading, const std::string& cause)> failed;
    };

    LiveWorld(const PlayOptions& options, Tasks& tasks, Listener listener);

    // These can be read at any time.
    [[nodiscard]] Size size() const { return history_.sandbox().size(); }
    [[nodiscard]] std::uint64_t tick() const { return history_.sandbox().tick(); }
    [[nodiscard]] const Settings& settings() const { return history_.sandbox().settings(); }
    // These three list what the player may paint. In the past that includes what was invented later, so their
    // entries need not be those of the cells.
    [[nodiscard]] const Catalogue& catalogue() const { return materials().catalogue(); }
    [[nodiscard]] const MaterialIndex& materials() const { return *shared_index(); }
    [[nodiscard]] std::shared_ptr<const MaterialIndex> shared_index() const {
        return later_index_ && history_.is_rewound() ? later_index_ : shared_materials()->shared_index();
    }
    // Returns the script that was written after the tick that is shown, or null.
    [[nodiscard]] const std::string* later_script() const {
        return later_script_ && history_.is_rewound() ? &*later_script_ : nullptr;
    }
    [[nodiscard]] const std::shared_ptr<const MaterialTable>& shared_materials() const {
        return history_.sandbox().world().shared_materials();
    }
    [[nodiscard]] const std::vector<Sign>& signs() const { return history_.sandbox().signs(); }
    [[nodiscard]] const About& about() const { return history_.sandbox().about(); }
    [[nodiscard]] const History& history() const { return history_; }
    [[nodiscard]] bool is_in_a_tick() const { return history_.is_in_a_tick(); }
    // These are of the last tick: the milliseconds that it took, and whether it had any work.
    [[nodiscard]] double tick_ms() const { return tick_ms_; }
    [[nodiscard]] bool was_awake() const { return was_awake_; }

    // These are for between ticks, and throw std::logic_error otherwise.
    [[nodiscard]] const Sandbox& sandbox() const;
    [[nodiscard]] const World& cells() const { return sandbox().world(); }
    // Brings the painter's picture up to date, and gives the tiles whose pixels have changed.
    const TileSet& repaint(Painter& painter);
    [[nodiscard]] ThreadPool& threads();
    Moment now() { return history_.now(); }
    Moment last_moment() { return history_.last_moment(); }
    Footage next_ticks(std::uint64_t ticks) { return history_.next_ticks(ticks); }
    std::vector<std::string> take_notices() { return history_.take_notices(); }
    std::vector<std::string> take_printed() { return history_.take_printed(); }
    [[nodiscard]] Take& take() { return history_.take(); }

    // Each of these makes an undo step, as the history's call of the same name does.
    Transaction begin(std::string gesture);
    void edit(std::string gesture, const Command& command);
    void adjust(const std::string& gesture, const Command& command);
    void describe(About about) { history_.describe(std::move(about)); }
    void redescribe(const std::string& gesture, About about) {
        history_.redescribe(gesture, std::move(about));
    }
    void replace(Sandbox other, std::string gesture, std::optional<std::uint64_t> document = {});
    void end_step() { history_.end_step(); }
    void forget_the_past() { history_.forget_the_past(); }
    // Undoes all that was done to this document, beyond redo. Returns whether another has come back.
    bool abandon_document();
    // Goes back to that document as it was left. Returns false if the history no longer reaches it.
    bool return_to_document(std::uint64_t document);
    // While the world is frozen, any change to it throws std::logic_error.
    void freeze(bool frozen) { history_.freeze(frozen); }

    // Each of these ends within the frame's patience, or else goes on through `tend`.
    void step();
    void undo();
    void redo();
    // The world pauses there. An edit or a step gives up a seek that is still on its way.
    void seek(std::uint64_t tick);
    // These do all their work, however long it takes.
    void step_at_once();
    void seek_at_once(std::uint64_t tick);
    // The game calls this at the start of each frame.
    void tend();

    // This is the tick that is being sought, or else the one that is shown.
    [[nodiscard]] std::uint64_t aim() const { return destination_.value_or(tick()); }
    [[nodiscard]] bool is_seeking() const { return destination_.has_value(); }
    [[nodiscard]] std::optional<Progress> seek_progress() const;
    void cancel_seek();
    [[nodiscard]] bool is_busy() const { return is_in_a_tick() || is_seeking() || playing_; }

    bool paused = false;
    int speed_doublings = 0;

private:
    // This is a route that is being played.
    struct Playing {
        QueuedJob job;
        std::shared_ptr<Arrival> arrival;
        std::uint64_t first_tick;
        std::uint64_t last_tick;
        bool is_to_destination;  // Otherwise it only makes reverse steps, ahead of need.
    };

    bool begin_tick();
    void end_tick();
    void finish_tick();
    void jump(std::string label, std::optional<Route> route, void (History::*go)(), std::string reply);
    void after_time_travel();
    void note_later_work();
    void play(Route route, bool to_destination);
    void take_arrival();
    void pursue_destination();

    Tasks& tasks_;
    Listener listener_;
    Tuning tuning_;
    History history_;
    Catalogue later_catalogue_;  // `later_index_` was made from this.
    std::shared_ptr<const MaterialIndex> later_index_;
    std::optional<std::string> later_script_;
    double tick_ms_ = 0;
    bool was_awake_ = true;
    std::optional<QueuedJob> passes_;
    std::optional<std::uint64_t> destination_;
    std::optional<Playing> playing_;
    // The queues are the last members, so that their threads end first.
    WorkerQueue player_{0};
    WorkerQueue ticker_{0};
};

}  // namespace scree
