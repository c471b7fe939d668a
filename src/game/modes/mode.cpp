#include "mode.hpp"

#include <fmt/core.h>

#include "game.hpp"

namespace scree {

bool Mode::is_among(std::string_view action, std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, action) + std::ranges::count(names, action.substr(0, action.find('.'))) >
           0;
}

std::string Mode::title() const {
    return fmt::format("{}{}{}", game_.documents.has_unsaved_edits() ? "*" : "", game_.documents.name(),
                       game_.files.cannot_autosave() ? " (not autosaved)" : "");
}

bool Mode::is_moving() const {
    return game_.is_running();
}

Size Mode::picture_size() const {
    return game_.world.size();
}

void Mode::clear() {
    LiveWorld& world = game_.world;
    Settings settings = world.settings();
    settings.neck = {};  // The neck belongs to an hourglass's shape, and the player has no control for it.
    world.replace(
        Sandbox(World(world.size(), world.shared_materials(), {.seed = world.sandbox().seed()}, settings)),
        "Clear");
    game_.notices.reply("Cleared, with gravity and the other settings kept. Undo brings it back.");
}

void Mode::set_gravity(Gravity gravity) {
    if (gravity != game_.world.settings().gravity)
        game_.world.adjust("Change gravity", SettingsChange{.gravity = gravity});
}

void Mode::flip_gravity() {
    const Gravity gravity = game_.world.settings().gravity;
    set_gravity({-gravity.x, -gravity.y});
    // A stray key does this, and the simple layout shows no sign of gravity.
    if (gravity != game_.world.settings().gravity)
        game_.notices.reply("Gravity is flipped. Flip it again, or undo, to turn it back.");
}

}  // namespace scree
