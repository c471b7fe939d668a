#include "game.hpp"

#include <fmt/core.h>

#include <utility>

namespace scree {
namespace {

// Sets a flag for as long as it lasts.
class Raised {
public:
    explicit Raised(bool& flag) : flag_(flag) { flag_ = true; }
    Raised(const Raised&) = delete;
    Raised& operator=(const Raised&) = delete;
    ~Raised() { flag_ = false; }

private:
    bool& flag_;
};

}  // namespace

Game::Game(PlayOptions play_options, std::optional<OpenedFile> file)
    : options(std::move(play_options)),
      world(
          options, tasks,
          {.before_edit =
               [this] {
                   editor.interrupt();
                   notices.dismiss();
               },
           .after_tick = [this] { after_tick(); },
           .after_jump = [this] { after_jump(); },
           .after_seek =
               [this] {
                   if (world.history().is_rewound() && !mode().rules().is_built_at_the_start)
                       notices.reply(
                           "This is the past. An edit here replaces what came after, until it is undone. End "
                           "returns to the present.");
               },
           .reply = [this](const std::string& text) { notices.reply(text); },
           .failed = [this](const std::string& heading,
                            const std::string& cause) { dialogs.fail(heading, cause); }}),
      dialogs([this] {
          if (dialogs.is_open()) editor.interrupt();
          world.end_step();
      }) {
    if (preference_file.is_new()) preferences.simple = true;
    if (file) {
        files.adopt(std::move(file->contents), file->path);
    } else {
        files.open_first_example();
        notices.reply(
            "Drag to pour sand. The right button erases, the wheel sizes the brush, and F1 lists the rest.");
    }
    world.forget_the_past();
    if (!file && !options.is_embedded) untouched_ = world.history().changes();
    if (!file && !options.user_folder.empty() && !std::exchange(preferences.toured, true)) {
        tour.start(*this);
        notices.dismiss();
    }
    if (!preference_file.problem().empty())
        notices.announce("The settings were reset. " + preference_file.problem());
    // A pipe cannot be read a second time.
    if (std::error_code absent; file && is_regular_file(file->path, absent))
        files.offer_picture(file->path, [] {});
    if (!options.failure_to_open.empty()) dialogs.fail("Cannot open that file", options.failure_to_open);
    if (options.browser && !options.browser->scene.empty()) {
        tour.end();
        options.browser->only_shows_card ? gallery.visit(options.browser->scene)
                                         : gallery.open(options.browser->scene);
    }
    if (!dialogs.is_open()) files.offer_to_restore();
}

Game::~Game() {
    preference_file.keep(preferences);
}

void Game::start_in_a_small_window() {
    if (!offers_games()) return;
    tour.end();                    // The tour is of a larger window.
    palette.shelf = "everything";  // The dock has the basics.
    notices.reply("Drag to pour sand. Two fingers pan and zoom.");
    // The whole of the first example would be a thin strip on an upright phone.
    constexpr float least_share = 0.8F;  // The world fills this much of the canvas's height.
    const Rect canvas = camera.canvas();
    const float scale = std::ceil(least_share * static_cast<float>(canvas.height()) /
                                  static_cast<float>(mode().picture_size().height));
    camera.pinch(scale / camera.viewport().scale(), canvas.middle());
}

bool Game::is_free() const {
    return !is_laying_out_ && !world.is_in_a_tick() && !tasks.is_blocking();
}

void Game::request(std::function<void()> work) {
    requests_.push_back(std::move(work));
    run_requests();
}

void Game::answer(std::function<void()> work) {
    request([this, asked = dialogs.changes(), reply = std::move(work)] {
        if (dialogs.changes() == asked) reply();
    });
}

void Game::run_requests() {
    while (!requests_.empty() && is_free() && !is_in_a_request_) {
        const Raised raised(is_in_a_request_);
        const std::function<void()> work = std::move(requests_.front());
        requests_.pop_front();
        work();
    }
}

void Game::lay_out(const std::function<void()>& panels) {
    {
        const Raised raised(is_laying_out_);
        world.freeze(true);
        panels();
        world.freeze(false);
    }
    run_requests();
}

void Game::begin_frame() {
    tasks.begin_frame();
    world.tend();
    if (!world.is_in_a_tick()) tasks.tend();
    run_requests();
}

bool Game::is_running() const {
    return !world.paused && !world.is_seeking() && !tasks.is_blocking() &&
           (mode().rules().keeps_time || !dialogs.is_open() || dialogs.is_beside_the_world());
}

void Game::tick() {
    run_requests();
    if (!is_free()) return;
    tools.remember_if_poured(world.materials());
    editor.tick(is_running());
    pilot.before_tick();
    mode().before_tick();
    if (is_running()) mode().rules().keeps_time ? world.step_at_once() : world.step();
}

void Game::before_drawing() {
    // An edit in the past may have been unable to bring a later material along.
    tools.keep_to(world.materials());
    probes.sample(world.sandbox());
    pilot.read();
    mode().before_drawing();
}

void Game::after_tick() {
    follower.follow(world.cells(), camera);
    // A script that stops on an error gives the tools back.
    const bool was_locked = pilot.seen().script.shown().locks;
    pilot.after_tick();
    if (was_locked != pilot.seen().script.shown().locks) modes.follow();
    probes.sample(world.sandbox());
    const Rect seen = camera.viewport().cells_in(camera.canvas());
    effects.after_tick(world.cells(),
                       mode().rules().shows_cells && !seen.empty() ? seen : Rect::of(world.size()),
                       !preferences.muted && preferences.volume > 0, preferences.flashes);
    const std::vector<Change> seen_first = discoveries.follow(world.cells(), preferences.discoveries);
    // What a scene makes by itself is not the player's doing.
    if (!seen_first.empty() && documents.current().opened_version != world.history().version())
        discoveries.announce(seen_first, preferences.made);
    mode().after_tick();
}

void Game::after_jump() {
    effects.clear();
    editor.put_away();
    // The selection stays if it can, or a second Delete would clear the world.
    if (editor.selection.area()) editor.selection.select(*editor.selection.area());
    modes.follow();
    tools.keep_to(world.materials());
    pilot.read();
    probes.sample(world.sandbox());
    frame_budget.withdraw_offer();
}

void Game::end_frame(double work_ms, std::chrono::nanoseconds elapsed) {
    notices.advance(elapsed);
    effects.advance(elapsed);
    discoveries.advance(elapsed);
    demonstration.advance(elapsed);
    follow_hidden_interface(elapsed);
    preference_file.keep(preferences);
    if (const auto failure = preference_file.take_failure())
        notices.announce("Cannot keep the settings: " + *failure);
    const bool are_asked_for = chores_owed_.has_value();
    chores_owed_ = chores_owed_.value_or(std::chrono::nanoseconds{}) + elapsed;
    if (!are_asked_for)
        request([this, work_ms] { do_chores(work_ms, *std::exchange(chores_owed_, std::nullopt)); });
}

void Game::follow_hidden_interface(std::chrono::nanoseconds elapsed) {
    hidden_interface.follow(display.show_panels ? ""
                                                : fmt::format("{} {} {} {}", tools.tool->name, tools.material,
                                                              tools.species, static_cast<int>(tools.ink)),
                            elapsed);
}

// These need the world to be between ticks.
void Game::do_chores(double work_ms, std::chrono::nanoseconds elapsed) {
    modes.drop_retired();
    if (mode().rules().is_free && is_running()) frame_budget.watch(work_ms, elapsed);
    tour.follow(*this);
    const bool is_cleared = mode().rules().is_free && world.history().undo_name() == "Clear";
    cleared_world.follow(is_cleared ? std::to_string(world.history().changes()) : "", elapsed);
    material_editor.tend(elapsed);
    script_editor.tend(elapsed);
    puzzle_maker.tend();
    gallery.tend();
    files.autosave(elapsed);
    for (const std::string& news : world.take_notices()) notices.announce(capitalised(news) + '.');
    for (std::string& news : capture.follow(elapsed)) notices.announce(std::move(news));
}

bool Game::is_busy() const {
    return !requests_.empty() || world.is_busy() || tasks.is_busy() || notices.has_waiting() ||
           effects.is_showing() || files.is_busy() || thumbnails.is_busy() || capture.is_busy() ||
           material_editor.is_busy() || script_editor.is_busy() || gallery.is_busy() ||
           demonstration.is_running() || dialogs.shows<RecordForm>();
}

std::optional<Progress> Game::progress() const {
    return tasks.is_busy() ? tasks.progress() : world.seek_progress();
}

void Game::cancel_work() {
    tasks.is_busy() ? tasks.cancel() : world.cancel_seek();
}

std::string Game::title() const {
    return fmt::format("{}{} - Scree", mode().title(), world.paused ? " (paused)" : "");
}

Look Game::look() const {
    // Without its light a cave would be no cave, so only the player turns that off.
    const bool is_dark = world.settings().sky == Sky::Cave;
    Look look{display.view, preferences.light && (is_dark || !frame_budget.has_dropped_light())};
    if (display.finding) {
        const std::optional<MaterialId> id = world.shared_materials()->find(tools.material);
        look.found = id ? int{*id} : -1;
    }
    return look;
}

Look Game::look_for_files() const {
    return {display.view, preferences.light, look().found};
}

}  // namespace scree
