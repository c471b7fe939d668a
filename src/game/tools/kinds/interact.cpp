#include "tools/gestures.hpp"
#include "tools/part_settings.hpp"

namespace scree {
namespace {

std::optional<Point> first_part_in(const World& world, Rect area) {
    area = area.clipped(Rect::of(world.size()));
    for (Point at = area.first(); at.y < area.bottom; ++at.y) {
        for (at.x = area.left; at.x < area.right; ++at.x) {
            if (world.materials().wiring().kinds[world.material_at(at)].has_settings()) return at;
        }
    }
    return std::nullopt;
}

std::unique_ptr<Gesture> press_interact(Game& game, bool /*right_button*/) {
    constexpr int slack = 3;  // A part may be a single cell, so a click may miss by so many.
    const World& world = game.world.cells();
    const Point cell = game.editor.pointer();
    const bool in_selection = game.editor.selection.contains(cell);
    const Rect area = in_selection ? *game.editor.selection.area() : Rect::of(cell).grown(slack);
    std::optional<Point> part = first_part_in(world, Rect::of(cell));
    if (!part) part = first_part_in(world, area);
    if (!part) {
        game.notices.reply("Nothing here has settings. Spouts, switches, fans, sensors and gates do.");
        return nullptr;
    }
    const Shape shape = in_selection ? Shape(Box{area.first(), area.last()}) : Fill{*part};
    const Ink now = settings_at(world, *part);
    if (world.materials()[world.material_at(*part)].behaviour == Behaviour::Switch) {
        game.world.edit("Flip a switch", Paint{shape, {.over = now.material, .on = !*now.on}});
    } else {
        game.dialogs.show(PartForm{shape, *part, *now.material, name_of_contents(world, *part),
                                   now.rate.value_or(now.setting.value_or(0)),
                                   now.facing.value_or(Facing::Right), now.on.value_or(false),
                                   now.wired.value_or(false)});
    }
    return nullptr;
}

}  // namespace

constinit const Tool tool::interact{
    .name = "interact",
    .label = "Interact",
    .shortcut = {'j'},
    .icon = "\uf0ad",
    .hint = "Click a switch to flip it, or another part to set it. Within a selection, all like it change.",
    .press = press_interact,
};

}  // namespace scree
