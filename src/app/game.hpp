#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "camera.hpp"
#include "dialog.hpp"
#include "editor.hpp"
#include "governor.hpp"
#include "inventing/workshop.hpp"
#include "palette.hpp"
#include "play.hpp"
#include "probes.hpp"
#include "puzzle.hpp"
#include "studio.hpp"
#include "timer.hpp"
#include "tour.hpp"
#include "views.hpp"

namespace scree {

// All that the player does, with neither SDL nor ImGui. Its jobs are in game.cpp (time and dialogs) and the
// game_*.cpp beside it.
class Game {
public:
    static constexpr int most_doublings = 3;  // of the speed, either way

    // On `file`, or else the first example.
    explicit Game(PlayOptions options, std::optional<OpenedFile> file = {});
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game();

    // It changes only through the history, so no edit can go unnoticed.
    [[nodiscard]] const Sandbox& sandbox() const { return history_.sandbox(); }
    [[nodiscard]] Sandbox& sandbox_to_draw() { return history_.sandbox_to_draw(); }
    [[nodiscard]] const History& history() const { return history_; }
    [[nodiscard]] std::string title() const;
    [[nodiscard]] Look look() const;

    // The world also stands still behind most dialogs, so that what is saved is what was seen. The
    // hourglass does not: it has time to keep.
    [[nodiscard]] bool is_running() const;
    // One sixtieth of a second: a held brush pours, and the world steps if it is running.
    void tick();
    void step();
    // After each frame, of which one step and the drawing took `work_ms`.
    void end_frame(double work_ms, std::chrono::nanoseconds elapsed);
    // Whether something in the background needs more frames.
    [[nodiscard]] bool is_busy() const {
        return autosave_.is_behind() || library.is_busy() || studio.is_busy() || workshop.is_busy() ||
               std::holds_alternative<RecordForm>(dialog_);
    }

    // One undo step.
    void edit(std::string gesture, const Command& command);
    // For a setting that is dragged or stepped: changes that follow one another are one undo step.
    void adjust(const std::string& gesture, const Command& command) { history_.adjust(gesture, command); }
    // In the hourglass, this turns the glass.
    void set_gravity(Gravity gravity);
    void undo();
    void redo();
    // Pauses there.
    void seek(std::uint64_t tick);
    void set_checkpoint();
    [[nodiscard]] bool has_checkpoint() const {
        return checkpoint_ && checkpoint_->second == history_.document();
    }
    void return_to_checkpoint();
    void clear();
    // The light is wanted, but off so that the frames keep up.
    [[nodiscard]] bool has_dropped_light() const { return preferences.light && light_dropped_; }
    // Switched on again after it was dropped, it stays on however slow the frames are.
    void set_light(bool on);
    void halve();
    [[nodiscard]] bool offers_halving() const { return offers_halving_; }
    void decline_halving();

    // Null unless the hourglass is open.
    [[nodiscard]] Timer* timer() { return timer_ ? &*timer_ : nullptr; }
    [[nodiscard]] const Timer* timer() const { return timer_ ? &*timer_ : nullptr; }

    // Null unless the scene is one. The rest of these need it to be.
    [[nodiscard]] const Puzzle* puzzle() const { return sandbox().about().puzzle.get(); }
    [[nodiscard]] bool is_building() const;
    [[nodiscard]] bool has_solved() const { return solved_; }
    [[nodiscard]] std::optional<LibraryItem> next_puzzle() const;
    void build_again();
    void build_anew(bool as_solved);
    void leave_puzzle();

    // Uses the tool in hand at a cell. The editor takes the rest of a drag.
    void press(Point cell, bool erasing, bool shift);
    void pick_at(Point cell);
    // In the selection, or else everywhere.
    void reset(Reset what);
    // Makes the selection's solids rigid bodies, or terrain again.
    void set_loose(bool loose);
    void copy();
    // What was copied last: cells, or a share code.
    void paste();
    // Of the selection, or else the scene.
    void copy_share_code();
    void open_share_code(const std::string& text);
    void save_stamp(const std::string& name);
    void take_stamp(const LibraryItem& item);

    [[nodiscard]] bool has_unsaved_edits() const;
    [[nodiscard]] bool has_file() const { return !document().file.empty(); }
    [[nodiscard]] bool has_user_folder() const { return !options_.user_folder.empty(); }
    // Each of these first asks about unsaved edits.
    void new_world(Size size);
    void open(const LibraryItem& item);
    void open(const std::filesystem::path& file) { open({.name = {}, .file = file}); }
    void start_timer(int seconds);
    // Back to the world that was open before.
    void leave_timer();
    void choose_file_to_open();
    void quit();

    // To the file as last saved; it can be undone.
    void revert();
    void save();
    void choose_file_to_save(FileChooser::Mode mode = FileChooser::Mode::Save,
                             const std::string& extension = ".scree");
    void adopt(Loaded loaded, const std::filesystem::path& file = {});
    // Asks what to make of a file that holds only a picture. For any other it returns false. Throws Error.
    bool offer_picture(const std::filesystem::path& file, bool may_lose_edits);
    void describe(About about);
    // The description as it is saved and shared: edits go out under the player's name, with credit to the
    // scene's maker.
    [[nodiscard]] About signed_about() const;
    void browse(Shelf shelf);
    void offer_to_restore();
    void restore(std::shared_ptr<AutosaveSlot> slot);

    [[nodiscard]] bool has_dialog() const { return !std::holds_alternative<std::monostate>(dialog_); }
    [[nodiscard]] Dialog& dialog() { return dialog_; }
    [[nodiscard]] const Dialog& dialog() const { return dialog_; }
    void show(Dialog dialog);
    // The answers to a dialog.
    void cancel();
    void discard_edits();
    void overwrite();
    void use_chosen(const std::filesystem::path& file);
    void use_picture();

    [[nodiscard]] bool wants_to_quit() const { return quitting_; }

private:
    // The file that one or more of the history's eras belong to.
    struct Document {
        std::filesystem::path file{};
        bool may_overwrite = false;
        About opened_as{};
        std::optional<std::uint64_t> digest{};  // of the file, as this game last read or wrote it
        std::optional<History::Version> opened_version{};
        std::optional<History::Version> saved_version{};
        std::optional<std::string> stated_author{};  // The player has said whose it is.
        bool solution_was_shown = false;
    };
    struct Clipboard {
        Stamp stamp;
        std::shared_ptr<const MaterialTable> materials;
        std::string outdates{};  // the system's text at the time
    };
    struct SystemClipboard {
        std::function<std::string()> read = [] { return std::string(); };
        std::function<void(const std::string&)> write = [](const std::string&) {};
    };

    [[nodiscard]] const Document& document() const { return documents_[history_.document()]; }
    [[nodiscard]] Document& document() { return documents_[history_.document()]; }
    [[nodiscard]] std::string document_name() const;
    void replace_world(Sandbox sandbox, std::string gesture);
    void after_a_jump();
    void after_time_travel();
    void govern(double work_ms, std::chrono::nanoseconds elapsed);
    void keep_to_the_puzzle();
    void watch_the_goals();
    [[nodiscard]] About with_credits(About about) const;
    // Empty if signing would change nothing.
    std::optional<Sandbox> signed_copy();
    void interact_at(Point cell);
    // Whether it has offered the file as a picture, or said why it cannot.
    bool took_as_picture(const std::filesystem::path& file);
    void hold(const Clipboard& cells);
    void unless_edits_would_be_lost(std::function<void()> proceed);
    // Unless `forced`, it asks first if the document's own file has changed.
    void write(const std::filesystem::path& file, bool forced = false);
    bool write_document(const Sandbox& contents, const std::filesystem::path& file, bool forced);
    void note_file_is_current();
    void attempt(const std::string& heading, const std::function<void()>& work);

    PlayOptions options_;
    PreferenceFile preference_file_;
    History history_;
    Autosave autosave_;
    std::string autosave_warning_;
    std::vector<Document> documents_;
    std::filesystem::path folder_;
    bool quitting_ = false;
    std::optional<Timer> timer_;
    std::uint64_t document_before_timer_ = 0;
    std::optional<std::pair<History::Moment, std::uint64_t>> checkpoint_;  // and its document
    Clipboard clipboard_;
    Dialog dialog_;
    std::function<void()> interrupted_;  // what the question about unsaved edits is holding up
    History::Version given_up_{};        // The player may leave this version without another question.
    Governor governor_;
    bool solved_ = false;
    bool light_dropped_ = false;
    bool keeps_light_ = false;
    bool offers_halving_ = false;
    Size not_to_halve_;

public:
    Preferences preferences;
    Toolbox tools;
    Editor editor;
    Palette palette;
    Camera camera;
    Probes probes;
    Library library;
    SystemClipboard system_clipboard;
    Studio studio{history_};
    Workshop workshop{*this, options_};  // after the library, which it gives the player's materials
    Tour tour;
    View view = View::Normal;
    bool finding = false;  // the chosen material stands out
    bool paused = false;
    int speed_doublings = 0;
    bool shows_hint = false;
    bool show_panels = true;
    bool show_encyclopedia = false;
    bool wants_search = false;  // until the search field has taken the keyboard
    bool show_inspector = false;
    bool show_overlay = false;
    bool follows_tilt_sensor = false;
    std::string notice;  // for the status line, until the next edit
};

}  // namespace scree
