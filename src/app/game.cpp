#include "game.hpp"

#include <fmt/core.h>

#include <utility>

#include "disk.hpp"
#include "gravity_control.hpp"
#include "hourglass.hpp"

namespace scree {
namespace {

std::filesystem::path starting_folder(const std::filesystem::path& user_folder) {
    std::error_code gone;
    std::filesystem::path current = std::filesystem::current_path(gone);
    // A desktop starts programs in the root or the home folder.
    if (current.has_relative_path() && current != home_folder()) return current;
    if (user_folder.empty()) return home_folder();
    try {
        make_folder(user_folder / "saves");
        return user_folder / "saves";
    } catch (const Error&) {
        return home_folder();  // The autosave and the settings will say what is wrong.
    }
}

}  // namespace

Game::Game(PlayOptions options, std::optional<OpenedFile> file)
    : options_(std::move(options)),
      preference_file_(options_.user_folder),
      history_(Sandbox({1, 1}, options_.materials)),
      autosave_(options_.user_folder),
      documents_(1),
      folder_(starting_folder(options_.user_folder)),
      preferences(preference_file_.kept()),
      editor(history_, tools, preferences),
      library(options_.materials, options_.user_folder) {
    history_.tune(options_.tuning);
    if (file) {
        adopt(std::move(file->contents), file->path);
    } else {
        adopt(items_of(assets::scenes()).front().load(options_.materials));
        notice =
            "Drag to pour sand. The right button erases, the wheel sizes the brush, and F1 lists the rest.";
    }
    history_.forget_the_past();
    if (!file && has_user_folder() && !std::exchange(preferences.toured, true)) {
        tour.start(*this);
        notice.clear();
    }
    if (!preference_file_.problem().empty())
        notice = "The settings were reset. " + preference_file_.problem();
    // A pipe cannot be read a second time.
    if (std::error_code absent; file && is_regular_file(file->path, absent)) took_as_picture(file->path);
    if (!options_.failure_to_open.empty()) show(Message{"Cannot open that file", {options_.failure_to_open}});
    if (!has_dialog()) offer_to_restore();
}

Game::~Game() {
    preference_file_.keep(preferences);
    if (quitting_) autosave_.forget();
}

std::string Game::title() const {
    if (timer_) {
        const std::string left = hourglass::clock_text(hourglass::seconds_left(sandbox().world()));
        return fmt::format("{}{} - Scree", timer_->has_run_out() ? "Time is up" : left,
                           paused ? " (paused)" : "");
    }
    return fmt::format("{}{}{}{} - Scree", has_unsaved_edits() ? "*" : "", document_name(),
                       autosave_.problem().empty() ? "" : " (not autosaved)", paused ? " (paused)" : "");
}

Look Game::look() const {
    return {view, preferences.light && !light_dropped_,
            finding ? std::optional(sandbox().world().materials().id_of(tools.material)) : std::nullopt};
}

bool Game::is_running() const {
    return !paused && (timer_ || !has_dialog() || std::holds_alternative<PartForm>(dialog_));
}

void Game::tick() {
    tools.remember_if_loose(sandbox().world().materials());
    editor.tick(is_running());
    if (timer_) {
        const Gravity gravity = timer_->turn();
        if (gravity != sandbox().settings().gravity)
            adjust("Turn the glass", SettingsChange{.gravity = gravity});
    }
    if (is_running()) step();
}

void Game::step() {
    const Size before = sandbox().size();
    try {
        history_.step();
    } catch (const Error& error) {
        paused = true;
        show(Message{"The world has stopped", {error.what()}});
    }
    if (sandbox().size() != before) {
        after_a_jump();
    } else {
        probes.sample(sandbox());
    }
    watch_the_goals();
    if (timer_) timer_->watch(sandbox().world());
}

void Game::end_frame(double work_ms, std::chrono::nanoseconds elapsed) {
    if (!timer_ && puzzle() == nullptr && is_running()) govern(work_ms, elapsed);
    tour.follow(*this);
    workshop.tend(elapsed);
    preference_file_.keep(preferences);
    if (has_unsaved_edits()) {
        autosave_.keep(history_, document().file, elapsed);
    } else {
        autosave_.forget();
    }
    if (const std::vector<std::string> news = history_.take_notices(); !news.empty()) {
        notice.clear();
        for (const std::string& each : news) notice += (notice.empty() ? "" : " ") + capitalised(each) + '.';
    }
    if (auto news = studio.follow(elapsed)) notice = std::move(*news);
    if (const auto failure = preference_file_.take_failure())
        notice = "Cannot keep the settings: " + *failure;
    // For as long as it lasts, it is there whenever nothing else has to be said.
    const std::string warning = autosave_.problem().empty() ? "" : "Cannot autosave: " + autosave_.problem();
    if (notice.empty() || notice == autosave_warning_ || (autosave_warning_.empty() && !warning.empty()))
        notice = warning;
    autosave_warning_ = warning;
}

void Game::govern(double work_ms, std::chrono::nanoseconds elapsed) {
    constexpr Size smallest{320, 180};  // a world of fewer cells is not what makes a machine slow
    const Governor::Verdict verdict = governor_.watch(work_ms, elapsed);
    if (verdict == Governor::Verdict::RoomToSpare || preferences.when_slow == WhenSlow::Nothing) {
        light_dropped_ = offers_halving_ = false;
    } else if (verdict == Governor::Verdict::TooSlow && look().light && view == View::Normal &&
               !keeps_light_) {
        light_dropped_ = true;
        notice = "Light effects are off for now, to keep up. The View menu brings them back.";
    } else if (verdict == Governor::Verdict::TooSlow && sandbox().size() != not_to_halve_ &&
               sandbox().size().area() > smallest.area()) {
        offers_halving_ = true;
        // Not in the middle of a stroke, nor where it would cost the player a recorded future.
        const bool harmless =
            !editor.is_dragging() && !has_dialog() && !history_.is_rewound() && history_.redo_name().empty();
        if (preferences.when_slow == WhenSlow::Halve && harmless) halve();
    }
}

void Game::set_light(bool on) {
    keeps_light_ = on && has_dropped_light();
    light_dropped_ = false;
    preferences.light = on;
}

void Game::halve() {
    decline_halving();
    edit("Halve the resolution", Resize{halved(sandbox().size()), {}, true});
    notice = "The world's resolution is halved. Undo brings it back.";
}

void Game::decline_halving() {
    offers_halving_ = false;
    not_to_halve_ = sandbox().size();
}

void Game::edit(std::string gesture, const Command& command) {
    editor.interrupt();
    history_.edit(std::move(gesture), command);
    if (std::holds_alternative<Resize>(command)) after_a_jump();
    notice.clear();
}

void Game::set_gravity(Gravity gravity) {
    if (timer_) {
        if (gravity != Gravity{0, 0}) timer_->turn_to(angle_of(gravity));
    } else if (gravity != sandbox().settings().gravity && puzzle() == nullptr) {
        adjust("Change gravity", SettingsChange{.gravity = gravity});
    }
}

// For whenever the world has been put in another state at a stroke.
void Game::after_a_jump() {
    editor.put_away();
    // The selection stays if it can, or a second Delete would clear the world.
    if (editor.selection.area()) editor.selection.select(*editor.selection.area());
    tools.keep_to(sandbox().world().materials());
    keep_to_the_puzzle();
    probes.sample(sandbox());
    offers_halving_ = false;
}

void Game::after_time_travel() {
    history_.take_notices();  // the way there was played again, and its news is old
    after_a_jump();
}

void Game::undo() {
    if (editor.is_previewing()) return editor.put_away();
    if (history_.undo_name().empty()) return;
    notice = fmt::format("Undone: {}", history_.undo_name());
    history_.undo();
    after_time_travel();
}

void Game::redo() {
    if (history_.redo_name().empty()) return;
    notice = fmt::format("Redone: {}", history_.redo_name());
    history_.redo();
    after_time_travel();
}

void Game::seek(std::uint64_t tick) {
    paused = true;
    history_.seek(tick);
    notice = history_.is_rewound() && puzzle() == nullptr
                 ? "This is the past. An edit here replaces what came after, until it is undone. End returns "
                   "to the present."
                 : "";
    after_time_travel();
}

void Game::replace_world(Sandbox sandbox, std::string gesture) {
    history_.replace(std::move(sandbox), std::move(gesture), history_.document());
    after_a_jump();
}

void Game::set_checkpoint() {
    checkpoint_ = {history_.now(), history_.document()};
    notice = "The checkpoint is set. F9 returns to it.";
}

void Game::return_to_checkpoint() {
    if (!has_checkpoint()) {
        notice = "This scene has no checkpoint. F5 sets one.";
        return;
    }
    Sandbox then = checkpoint_->first.rebuild();
    // The description stays as it is now, unless clearing has taken it away.
    if (sandbox().about() != About{}) then.about() = sandbox().about();
    replace_world(std::move(then), "Return to the checkpoint");
    notice = "Back at the checkpoint.";
}

void Game::clear() {
    if (timer_) return start_timer(timer_->seconds());
    if (puzzle() != nullptr) return build_anew(false);
    Settings settings = sandbox().settings();
    settings.neck = {};  // It belongs to an hourglass's shape, and the player has no control for it.
    replace_world(Sandbox(World(sandbox().size(), sandbox().world().shared_materials(),
                                {.seed = sandbox().seed()}, settings)),
                  "Clear");
    notice = "Cleared, with gravity and the other settings kept. Undo brings it back.";
}

void Game::show(Dialog dialog) {
    dialog_ = std::move(dialog);
    if (has_dialog()) editor.interrupt();
    history_.end_step();
}

void Game::cancel() {
    interrupted_ = nullptr;
    show({});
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
