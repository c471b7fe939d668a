#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "assets.hpp"
#include "brush.hpp"
#include "file_chooser.hpp"
#include "palette.hpp"
#include "play.hpp"
#include "timer.hpp"

namespace scree {

struct UnsavedQuestion {};
struct ControlsList {};
struct NewWorldForm {
    std::optional<Size> size;  // until it is shown, the window's shape is not known
};
struct ClimateForm {};
struct DurationForm {
    std::string text = "3:00";
};
struct Message {
    std::string heading;
    std::vector<std::string> lines;
};
using Dialog = std::variant<std::monostate, UnsavedQuestion, ControlsList, NewWorldForm, DurationForm,
                            ClimateForm, Message, FileChooser>;

// All that the player does, with neither SDL nor ImGui: the world, its file, the brush and the open dialog.
class Game {
public:
    explicit Game(PlayOptions options);

    [[nodiscard]] Sandbox& sandbox() { return sandbox_; }
    [[nodiscard]] const Sandbox& sandbox() const { return sandbox_; }
    // Goes up whenever another world takes this one's place.
    [[nodiscard]] std::uint64_t generation() const { return generation_; }
    [[nodiscard]] std::string title() const;
    [[nodiscard]] bool has_unsaved_edits() const { return edited_; }

    // The world also stands still behind a dialog, so that what is saved is what was seen. The
    // hourglass does not: it has time to keep.
    [[nodiscard]] bool is_running() const { return !paused && (timer_ || !has_dialog()); }
    // One sixtieth of a second: a held brush pours, and the world steps if it is running.
    void tick();
    void step();
    void apply(const Command& command);
    // In the hourglass, this turns the glass.
    void set_gravity(Gravity gravity);

    // Null unless the hourglass is open.
    [[nodiscard]] Timer* timer() { return timer_ ? &*timer_ : nullptr; }
    [[nodiscard]] const Timer* timer() const { return timer_ ? &*timer_ : nullptr; }

    void begin_stroke(Point cell, bool erasing);
    void move_stroke(Point cell);
    void end_stroke() { stroke_.reset(); }
    [[nodiscard]] bool is_stroking() const { return stroke_.has_value(); }

    // Each of these first asks about unsaved edits.
    void new_world(Size size);
    void open_example(const assets::File& scene);
    void clear();
    void start_timer(int seconds);
    void choose_file_to_open();
    void open_dropped(const std::filesystem::path& file);
    void quit();

    void save();
    void choose_file_to_save(const std::string& extension = ".scree");
    void adopt(Loaded loaded, const std::filesystem::path& file = {});

    [[nodiscard]] bool has_dialog() const { return !std::holds_alternative<std::monostate>(dialog_); }
    [[nodiscard]] Dialog& dialog() { return dialog_; }
    void show(Dialog dialog);
    // The answers to a dialog.
    void cancel();
    void discard_edits();
    void use_chosen(const std::filesystem::path& file);

    [[nodiscard]] bool wants_to_quit() const { return quitting_; }

    Brush brush;
    Palette palette;
    View view = View::Normal;
    bool paused = false;
    bool show_encyclopedia = false;
    bool wants_search = false;  // until the search field has taken the keyboard
    bool show_overlay = false;
    bool follows_tilt_sensor = false;
    std::string notice;  // for the status line, until the next edit

private:
    struct Stroke {
        Point cell;
        bool erasing;
        bool moved;  // since the last tick
    };

    void unless_edits_would_be_lost(std::function<void()> proceed);
    void write(const std::filesystem::path& file);
    void attempt(const std::string& heading, const std::function<void()>& work);
    [[nodiscard]] std::string document_name() const;

    PlayOptions options_;
    Sandbox sandbox_;
    std::uint64_t generation_ = 0;
    std::filesystem::path file_;
    bool may_overwrite_file_ = false;
    std::filesystem::path folder_;
    bool edited_ = false;
    bool quitting_ = false;
    std::optional<Stroke> stroke_;
    std::optional<Timer> timer_;
    Dialog dialog_;
    std::function<void()> interrupted_;  // what the question about unsaved edits is holding up
};

}  // namespace scree
