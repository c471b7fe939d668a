#include "game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "disk.hpp"
#include "gravity_control.hpp"
#include "hourglass.hpp"
#include "scree/error.hpp"
#include "text.hpp"
#include "world.hpp"

namespace scree {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_name = 60;  // characters

fs::path starting_folder() {
    std::error_code gone;
    const fs::path current = fs::current_path(gone);
    // A desktop starts programs in the root folder.
    return current.has_relative_path() ? current : home_folder();
}

}  // namespace

Game::Game(PlayOptions options)
    : options_(std::move(options)), sandbox_({1, 1}, options_.materials), folder_(starting_folder()) {
    open_example(assets::scenes().front());
    notice = "Drag to pour sand. The right button erases, the wheel sizes the brush, and F1 lists the rest.";
}

std::string Game::title() const {
    if (timer_) {
        const std::string left = hourglass::clock_text(hourglass::seconds_left(sandbox_.world()));
        return fmt::format("{}{} - Scree", timer_->has_run_out() ? "Time is up" : left,
                           paused ? " (paused)" : "");
    }
    return fmt::format("{}{}{} - Scree", edited_ ? "*" : "", document_name(), paused ? " (paused)" : "");
}

std::string Game::document_name() const {
    const std::string name = file_.empty() ? sandbox_.about().title : file_.filename().string();
    return name.empty() ? "Untitled" : shortened(name, longest_name);
}

void Game::tick() {
    brush.remember_if_loose(sandbox_.world().materials());
    if (stroke_ && !std::exchange(stroke_->moved, false)) {
        apply(brush.held(stroke_->cell, stroke_->erasing, sandbox_.world().materials()));
    }
    if (timer_) timer_->turn(sandbox_);
    if (is_running()) step();
}

void Game::step() {
    try {
        sandbox_.step();
    } catch (const Error& error) {
        paused = true;
        show(Message{"The world has stopped", {error.what()}});
    }
    if (timer_) timer_->watch(sandbox_.world());
}

void Game::set_gravity(Gravity gravity) {
    if (timer_) {
        if (gravity != Gravity{0, 0}) timer_->turn_to(angle_of(gravity));
    } else if (gravity != sandbox_.settings().gravity) {
        apply(SettingsChange{.gravity = gravity});
    }
}

void Game::apply(const Command& command) {
    sandbox_.apply(command);
    if (!std::exchange(edited_, true)) notice.clear();
}

void Game::begin_stroke(Point cell, bool erasing) {
    stroke_ = Stroke{cell, erasing, true};
    if (!erasing && brush.tool == Tool::Paint) palette.note_use(brush.material);
    apply(brush.stroke(cell, cell, erasing, sandbox_.world().materials()));
}

void Game::move_stroke(Point cell) {
    if (!stroke_ || stroke_->cell == cell) return;
    apply(brush.stroke(stroke_->cell, cell, stroke_->erasing, sandbox_.world().materials()));
    stroke_ = Stroke{cell, stroke_->erasing, true};
}

void Game::new_world(Size size) {
    unless_edits_would_be_lost([this, size] {
        attempt("Cannot make that world", [&] { adopt({Sandbox(size, options_.materials), {}}); });
    });
}

void Game::open_example(const assets::File& scene) {
    unless_edits_would_be_lost([this, scene] {
        adopt(load_bytes(scene.bytes, scene.name, {.materials = options_.materials}));
        paused = false;
    });
}

void Game::clear() {
    if (timer_) return start_timer(timer_->seconds());
    new_world(sandbox_.size());
}

void Game::start_timer(int seconds) {
    unless_edits_would_be_lost([this, seconds] {
        adopt({hourglass::make(seconds, options_.materials), {}});
        timer_.emplace(seconds);
        paused = false;
    });
}

void Game::choose_file_to_open() {
    unless_edits_would_be_lost([this] { show(FileChooser(FileChooser::Mode::Open, folder_, "")); });
}

void Game::open_dropped(const fs::path& file) {
    unless_edits_would_be_lost([this, file] {
        attempt("Cannot open that file", [&] { adopt(load(file, {.materials = options_.materials}), file); });
    });
}

void Game::quit() {
    unless_edits_would_be_lost([this] { quitting_ = true; });
}

void Game::adopt(Loaded loaded, const fs::path& file) {
    loaded.sandbox.tune(options_.tuning);
    sandbox_ = std::move(loaded.sandbox);
    ++generation_;
    timer_.reset();
    edited_ = false;
    end_stroke();
    std::error_code ignored;
    file_ = file.empty() ? file : fs::absolute(file, ignored);
    if (!file.empty()) folder_ = file_.parent_path();
    // Writing over a text scene would lose its comments and commands, so that takes a question.
    may_overwrite_file_ = extension_of(file) == ".scree";
    notice = shortened(sandbox_.about().description, 200);
    const Catalogue& materials = sandbox_.materials();
    if (std::ranges::count(materials, brush.material, &Material::name) == 0)
        brush.material = materials.front().name;
    if (!sandbox_.world().materials().has(brush.last_loose)) brush.last_loose = materials.front().name;
    show(loaded.warnings.empty() ? Dialog() : Message{"Opened, with warnings", std::move(loaded.warnings)});
}

void Game::save() {
    if (may_overwrite_file_) {
        attempt("Cannot save", [&] { write(file_); });
    } else {
        choose_file_to_save();
    }
}

void Game::choose_file_to_save(const std::string& extension) {
    std::string name = file_.empty() ? document_name() : file_.stem().string();
    // A title is a stranger's text, and must not lead to another folder.
    std::ranges::replace(name, '/', '-');
    std::ranges::replace(name, ':', '.');
    show(FileChooser(FileChooser::Mode::Save, folder_, name + extension));
}

void Game::write(const fs::path& file) {
    scree::save(sandbox_, file);
    folder_ = file.parent_path();
    notice = "Saved " + printable(file.string());
    if (extension_of(file) == ".png") {
        // A picture does not keep the world, so the question still stands.
        show(interrupted_ ? Dialog(UnsavedQuestion{}) : Dialog());
        return;
    }
    file_ = file;
    may_overwrite_file_ = true;
    edited_ = false;
    discard_edits();
}

void Game::use_chosen(const fs::path& file) {
    auto& chooser = std::get<FileChooser>(dialog_);
    try {
        if (chooser.mode() == FileChooser::Mode::Save) return write(file);
        adopt(load(file, {.materials = options_.materials}), file);
    } catch (const Error& error) {
        chooser.to_overwrite.reset();
        chooser.problem = error.what();
    }
}

void Game::show(Dialog dialog) {
    end_stroke();
    dialog_ = std::move(dialog);
}

void Game::cancel() {
    interrupted_ = nullptr;
    show({});
}

void Game::discard_edits() {
    show({});
    if (const auto proceed = std::exchange(interrupted_, nullptr)) proceed();
}

void Game::unless_edits_would_be_lost(std::function<void()> proceed) {
    interrupted_ = std::move(proceed);
    if (edited_) {
        show(UnsavedQuestion{});
    } else {
        discard_edits();
    }
}

void Game::attempt(const std::string& heading, const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        interrupted_ = nullptr;
        show(Message{heading, {error.what()}});
    }
}

}  // namespace scree
