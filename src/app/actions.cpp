#include "actions.hpp"

#include <SDL_keyboard.h>
#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "gravity_control.hpp"

namespace scree {
namespace {

constexpr Shortcut ctrl(SDL_Keycode key) {
    return {key, true};
}

template <BrushShape Shape>
Action shape_action(std::string_view name, const char* label, SDL_Keycode key) {
    return {name,
            label,
            {key},
            [](Game& game) { game.brush.shape = Shape; },
            [](const Game& game) { return game.brush.shape == Shape; }};
}

template <Tool Which>
Action tool_action(std::string_view name, const char* label, SDL_Keycode key) {
    return {name,
            label,
            {key},
            [](Game& game) { game.brush.tool = game.brush.tool == Which ? Tool::Paint : Which; },
            [](const Game& game) { return game.brush.tool == Which; }};
}

bool has_open_edges(const Game& game) {
    return game.sandbox().settings().edges == Edges::Open;
}

void single_step(Game& game) {
    game.paused = true;
    game.step();
}

void toggle_edges(Game& game) {
    game.apply(SettingsChange{.edges = has_open_edges(game) ? Edges::Solid : Edges::Open});
}

template <Gravity (*Change)(Gravity, int), int Direction>
Action gravity_action(std::string_view name, const char* label, SDL_Keycode key) {
    const auto run = [](Game& game) {
        game.set_gravity(Change(game.sandbox().settings().gravity, Direction));
    };
    return {name, label, {key}, run, nullptr, true};
}

void flip(Game& game) {
    if (Timer* timer = game.timer()) return timer->flip();
    const Gravity gravity = game.sandbox().settings().gravity;
    game.set_gravity({-gravity.x, -gravity.y});
}

}  // namespace

std::span<const Action> all_actions() {
    static const std::vector<Action> actions{
        {"file.new", "New world…", ctrl(SDLK_n), [](Game& game) { game.show(NewWorldForm{}); }},
        {"file.open", "Open…", ctrl(SDLK_o), [](Game& game) { game.choose_file_to_open(); }},
        {"file.save", "Save", ctrl(SDLK_s), [](Game& game) { game.save(); }},
        {"file.save_as", "Save as…", {SDLK_s, true, true}, [](Game& game) { game.choose_file_to_save(); }},
        {"file.picture", "Export picture…", ctrl(SDLK_e),
         [](Game& game) { game.choose_file_to_save(".png"); }},
        {"file.quit", "Quit", ctrl(SDLK_q), [](Game& game) { game.quit(); }},

        {"world.pause",
         "Pause",
         {SDLK_SPACE},
         [](Game& game) { game.paused = !game.paused; },
         [](const Game& game) { return game.paused; }},
        {"world.step", "Single step", {SDLK_n}, single_step, nullptr, true},
        {"world.clear", "Clear", {SDLK_DELETE}, [](Game& game) { game.clear(); }},
        {"world.edges", "Open edges", {}, toggle_edges, has_open_edges},
        {"world.hourglass", "Hourglass…", {SDLK_h}, [](Game& game) { game.show(DurationForm{}); }},

        gravity_action<turned, -1>("gravity.left", "Turn gravity left", SDLK_LEFT),
        gravity_action<turned, 1>("gravity.right", "Turn gravity right", SDLK_RIGHT),
        gravity_action<strengthened, 1>("gravity.stronger", "Stronger gravity", SDLK_DOWN),
        gravity_action<strengthened, -1>("gravity.weaker", "Weaker gravity", SDLK_UP),
        {"gravity.flip", "Flip", {SDLK_f}, flip},
        {"gravity.none",
         "No gravity",
         {SDLK_g, false, true},
         [](Game& game) {
             game.set_gravity({0, 0});
         }},
        {"gravity.reset", "Normal gravity", {SDLK_g}, [](Game& game) { game.set_gravity({}); }},
        {"gravity.sensor",
         "Follow the controller's tilt",
         {},
         [](Game& game) { game.follows_tilt_sensor = !game.follows_tilt_sensor; },
         [](const Game& game) { return game.follows_tilt_sensor; }},

        tool_action<Tool::Erase>("brush.eraser", "Eraser", SDLK_e),
        tool_action<Tool::Heat>("brush.heat", "Heat", SDLK_w),
        tool_action<Tool::Cool>("brush.cool", "Cool", SDLK_c),
        tool_action<Tool::Hold>("brush.hold", "Hold a temperature", SDLK_t),
        tool_action<Tool::Crush>("brush.crush", "Crush", SDLK_x),
        {"brush.search", "Find a material", ctrl(SDLK_f), [](Game& game) { game.wants_search = true; }},
        shape_action<BrushShape::Round>("brush.round", "Round brush", SDLK_b),
        shape_action<BrushShape::Square>("brush.square", "Square brush", SDLK_q),
        shape_action<BrushShape::Spray>("brush.spray", "Spray", SDLK_s),
        {"brush.smaller",
         "Smaller brush",
         {SDLK_LEFTBRACKET},
         [](Game& game) { game.brush.resize(-1); },
         nullptr,
         true},
        {"brush.larger",
         "Larger brush",
         {SDLK_RIGHTBRACKET},
         [](Game& game) { game.brush.resize(1); },
         nullptr,
         true},
        {"brush.replace",
         "Replace",
         {SDLK_r},
         [](Game& game) { game.brush.replace = !game.brush.replace; },
         [](const Game& game) { return game.brush.replace; }},

        {"view.heat",
         "Heat view",
         {SDLK_v},
         [](Game& game) { game.view = game.view == View::Heat ? View::Normal : View::Heat; },
         [](const Game& game) { return game.view == View::Heat; }},
        {"world.climate", "Climate…", {}, [](Game& game) { game.show(ClimateForm{}); }},
        {"help.encyclopedia",
         "Encyclopedia",
         {SDLK_i},
         [](Game& game) { game.show_encyclopedia = !game.show_encyclopedia; },
         [](const Game& game) { return game.show_encyclopedia; }},
        {"help.controls", "Controls", {SDLK_F1}, [](Game& game) { game.show(ControlsList{}); }},
        {"help.overlay",
         "Timings and awake tiles",
         {SDLK_F3},
         [](Game& game) { game.show_overlay = !game.show_overlay; },
         [](const Game& game) { return game.show_overlay; }},
    };
    return actions;
}

const Action& action(std::string_view name) {
    const auto actions = all_actions();
    const auto found = std::ranges::find(actions, name, &Action::name);
    if (found == actions.end()) throw std::logic_error(fmt::format("no action is called {}", name));
    return *found;
}

std::string describe(Shortcut shortcut) {
    return fmt::format("{}{}{}", shortcut.ctrl ? "Ctrl+" : "", shortcut.shift ? "Shift+" : "",
                       SDL_GetKeyName(shortcut.key));
}

}  // namespace scree
