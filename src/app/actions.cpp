#include "actions.hpp"

#include <SDL_keyboard.h>
#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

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
        {"world.clear", "Clear", {SDLK_DELETE}, [](Game& game) { game.new_world(game.sandbox().size()); }},
        {"world.edges", "Open edges", {}, toggle_edges, has_open_edges},

        {"brush.eraser",
         "Eraser",
         {SDLK_e},
         [](Game& game) { game.brush.material = "empty"; },
         [](const Game& game) { return game.brush.material == "empty"; }},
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
