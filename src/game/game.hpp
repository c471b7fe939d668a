#pragma once

#include <deque>

#include "capture/capture.hpp"
#include "dialog_host.hpp"
#include "documents/documents.hpp"
#include "documents/file_service.hpp"
#include "encyclopedia/demonstration.hpp"
#include "encyclopedia/discoveries.hpp"
#include "gallery/gallery.hpp"
#include "live_world.hpp"
#include "material_editor/material_editor.hpp"
#include "modes/modes.hpp"
#include "notices.hpp"
#include "play/outing.hpp"
#include "play/pilot.hpp"
#include "play/puzzle_maker.hpp"
#include "play/script_editor.hpp"
#include "services/checkpoint.hpp"
#include "services/clipboard.hpp"
#include "services/effects.hpp"
#include "services/frame_budget.hpp"
#include "services/held_keys.hpp"
#include "services/palette.hpp"
#include "services/probes.hpp"
#include "services/tour.hpp"
#include "tools/editor.hpp"
#include "view/camera.hpp"
#include "view/display.hpp"
#include "view/follower.hpp"
#include "view/reminder.hpp"

namespace scree {

// The game puts its parts together, and gives them their turns in a frame. It knows neither SDL nor ImGui.
class Game {
public:
    // It starts on `file`, or else on the first example.
    explicit Game(PlayOptions play_options, std::optional<OpenedFile> file = {});
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game();

    // A frame is `begin_frame`, the player's input, as many of `tick` as are due, the drawing and
    // `end_frame`.
    void begin_frame();
    // This is one sixtieth of a second: a held brush pours, and the world steps if it is running.
    void tick();
    // Lets the parts note what they show of the cells. The world must be between ticks.
    void before_drawing();
    // One step and the drawing took `work_ms`.
    void end_frame(double work_ms, std::chrono::nanoseconds elapsed);

    // Whatever input or a panel wants done is a request. It is done at once if it can be. Otherwise it waits
    // its turn, until the tick, the task or the laying out that is in its way has ended.
    void request(std::function<void()> work);
    // This request is dropped if its dialog has gone by then.
    void answer(std::function<void()> work);
    // Panels are laid out within this call, which keeps them from changing the world.
    void lay_out(const std::function<void()>& panels);

    // The world also stands still behind most dialogs, so that what is saved is what was seen.
    [[nodiscard]] bool is_running() const;
    // Says whether something in the background needs more frames.
    [[nodiscard]] bool is_busy() const;
    // These are about the long work that the player is waiting for, if there is any.
    [[nodiscard]] std::optional<Progress> progress() const;
    void cancel_work();

    // Until the first edit, a game that was started without a file offers the puzzles and The Descent.
    [[nodiscard]] bool offers_games() const { return untouched_ == world.history().changes(); }
    void decline_games() { untouched_.reset(); }
    // Fits a start without a file to a window as small as a phone's. The camera must have its canvas.
    void start_in_a_small_window();

    [[nodiscard]] std::string title() const;
    [[nodiscard]] Look look() const;
    // A saved picture or a recording has light even if the window has dropped it, since it need not keep up.
    [[nodiscard]] Look look_for_files() const;
    [[nodiscard]] Mode& mode() const { return modes.current(); }

    // Each part may use those before it as it is made.
    PlayOptions options;
    PreferenceFile preference_file{options.user_folder};
    Preferences preferences = preference_file.kept();
    Notices notices;
    Tasks tasks{options.patience};
    LiveWorld world;
    Documents documents{world, preferences};
    DialogHost dialogs;
    Toolbox tools;
    Editor editor{*this};
    Palette palette;
    Display display;
    Camera camera;
    Follower follower;
    HeldKeys held_keys;
    Pilot pilot{*this};
    ScriptEditor script_editor{*this};
    PuzzleMaker puzzle_maker{*this};
    Outing outing{*this};
    Probes probes;
    Effects effects;
    Discoveries discoveries;
    Demonstration demonstration;
    ThumbnailCache thumbnails{options.materials, options.user_folder};
    Clipboard clipboard{*this};
    Checkpoint checkpoint{*this};
    Capture capture{world};
    FileService files{*this};
    Gallery gallery{*this};
    FrameBudget frame_budget{*this};
    MaterialEditor material_editor{*this};
    Modes modes{*this};
    Tour tour;
    Reminder hidden_interface{std::chrono::seconds(3)};  // It tells what is in hand, and the way back.
    Reminder cleared_world{std::chrono::seconds(6)};
    bool follows_tilt_sensor = options.is_handheld();

private:
    [[nodiscard]] bool is_free() const;
    void run_requests();
    void after_tick();
    void after_jump();
    void follow_hidden_interface(std::chrono::nanoseconds elapsed);
    void do_chores(double work_ms, std::chrono::nanoseconds elapsed);

    std::deque<std::function<void()>> requests_;
    std::optional<std::uint64_t> untouched_;  // The history began with this count of changes.
    bool is_laying_out_ = false;
    bool is_in_a_request_ = false;
    std::optional<std::chrono::nanoseconds>
        chores_owed_;  // So much time has passed since they were asked for.
};

}  // namespace scree
