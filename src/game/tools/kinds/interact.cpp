#include "tools/gestures.hpp"
#include "tools/joining.hpp"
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

// A button stays down for as long as the mouse does.
class ButtonPress : public InkGesture {
public:
    ButtonPress(Game& game, Shape button, const std::string& material)
        : InkGesture(game, {.over = material, .on = true}, false, "Press a button"), button_(button) {
        draw(button_, ink_);
    }
    void hold(bool world_runs) override {
        if (world_runs) draw(button_, ink_);
    }

private:
    Shape button_;
};

std::unique_ptr<Gesture> press_interact(Game& game, bool /*right_button*/) {
    constexpr int slack = 3;  // A part may be a single cell, so a click may miss by so many.
    const World& world = game.world.cells();
    const Point cell = game.editor.pointer();
    const bool in_selection = game.editor.selection.contains(cell);
    const Rect area = in_selection ? *game.editor.selection.area() : Rect::of(cell).grown(slack);
    std::optional<Point> part = first_part_in(world, Rect::of(cell));
    if (const Joint* const joint = part ? nullptr : joint_drawn_at(cell, world)) {
        game.dialogs.show(
            JointForm{static_cast<std::size_t>(joint - world.body_set.joints.data()), cell, *joint});
        return nullptr;
    }
    if (!part) part = first_part_in(world, area);
    if (!part) {
        game.notices.reply(
            "Nothing here has settings. Spouts, switches, fans, sensors, gates and joints do.");
        return nullptr;
    }
    const Shape shape = in_selection ? Shape(Box{area.first(), area.last()}) : Fill{*part};
    const Ink now = settings_at(world, *part);
    const Behaviour behaviour = world.materials()[world.material_at(*part)].behaviour;
    if (behaviour == Behaviour::Button) return std::make_unique<ButtonPress>(game, shape, *now.material);
    if (behaviour == Behaviour::Switch || behaviour == Behaviour::Relay ||
        behaviour == Behaviour::HoldingLamp) {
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
    .hint =
        "Click a switch or a button to work it, or another part or a joint to set it. Within a selection, "
        "all like it change.",
    .press = press_interact,
};

}  // namespace scree
