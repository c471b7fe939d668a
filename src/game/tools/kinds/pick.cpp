#include "actors/handling.hpp"
#include "colour.hpp"
#include "tools/gestures.hpp"
#include "tools/part_settings.hpp"

namespace scree {
namespace {

// Returns the cell's decoration, or else its own colour.
Colour colour_at(const World& world, Point cell) {
    if (const Colour painted = world.grid.colours(cell.y)[cell.x]; painted != 0) return painted;
    return along(world.materials()[world.material_at(cell)].colours,
                 world.grid.row(ShadePlane, cell.y)[cell.x]) |
           opaque;
}

std::unique_ptr<Gesture> press_pick(Game& game, bool /*right_button*/) {
    const World& world = game.world.cells();
    const Point cell = game.editor.pointer();
    if (const auto actor = actor_at(world, cell);
        actor && game.mode().rules().is_free && !game.tools.decorates()) {
        game.tools.pick_species(world.actors[*actor].kind().name);
        return nullptr;
    }
    if (!world.size().contains(cell) || world.material_at(cell) == empty_id || !game.mode().rules().is_free)
        return nullptr;
    Toolbox& tools = game.tools;
    if (tools.decorates()) {
        tools.colour = colour_at(world, cell);
        tools.choose(InkKind::Decorate);
    } else {
        tools.pick(world.materials()[world.material_at(cell)].name);
        tools.sample = settings_at(world, cell);
        if (tools.sample.facing) tools.facing = tools.sample.facing;
    }
    return nullptr;
}

}  // namespace

constinit const Tool tool::pick{
    .name = "pick",
    .label = "Eyedropper",
    .shortcut = {'p'},
    .icon = "\uf1fb",
    .tip = "Or Alt+click with any tool.",
    .hint = "Click a cell to take its material and settings, or while you decorate, its colour.",
    .starts_group = true,
    .press = press_pick,
};

}  // namespace scree
