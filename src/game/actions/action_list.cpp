// Lists every action in menu order, and defines those that have no file of their own.
#include "action_list.hpp"

#include <fmt/core.h>

#include "file_actions.hpp"
#include "material_actions.hpp"
#include "names.hpp"
#include "play_actions.hpp"
#include "record_actions.hpp"
#include "tool_actions.hpp"
#include "view/folding.hpp"
#include "view/gravity_control.hpp"
#include "view_actions.hpp"

namespace scree {
namespace {

void undo_or_give_up(Game& game) {
    if (game.editor.is_previewing()) return game.editor.put_away();
    if (game.outing.bars_undo())
        return game.notices.reply("There is nothing more to undo here. To leave, choose Back to my sandbox.");
    game.world.undo();
}

// Each press of Escape takes back one thing, beginning with the most fleeting.
void back_out_one_step(Game& game) {
    Display& display = game.display;
    if (game.editor.is_dragging() || game.editor.held() || game.editor.selection.area()) {
        game.editor.back_out();
    } else if (!display.show_panels) {
        display.show_panels = true;
    } else if (display.show_encyclopedia) {
        display.show_encyclopedia = false;
    } else if (game.tools.ink != InkKind::Material) {
        game.tools.ink = InkKind::Material;
    } else if (Folding::of(game).is_astray) {
        set_simple(game, true);
    } else {
        display.show_all_materials = false;
    }
}

// Acts on the selection, or else everywhere.
void reset_cells(Game& game, Reset what) {
    constexpr std::array names{"Calm the air", "Clear the sparks", "Reset the heat"};
    const Rect area = game.editor.selection.area().value_or(Rect::of(game.world.size()));
    game.world.edit(names[static_cast<std::size_t>(what)],
                    Paint{Box{area.first(), area.last()}, {.reset = what}});
}

// Makes the selection's solids rigid bodies, or terrain again.
void make_bodies(Game& game, bool bodies) {
    const Rect area = *game.editor.selection.area();
    game.world.edit(bodies ? "Make loose" : "Make fixed",
                    Paint{Box{area.first(), area.last()}, {.body = bodies}});
}

// Adds an action that turns one of the world's settings on or off, as an undo step called `gesture`.
void add_world_switch(ActionList& list, const char* name, const char* label, const char* gesture,
                      bool Settings::*setting, std::optional<bool> SettingsChange::*new_value) {
    const auto is_on = [setting](const Game& game) { return game.world.settings().*setting; };
    const auto flip = [=](Game& game) {
        SettingsChange change;
        change.*new_value = !is_on(game);
        game.world.edit(gesture, change);
    };
    list.add(name, label, {}, flip).on = is_on;
}

void add_edit_actions(ActionList& list) {
    list.repeating("edit.undo", "Undo", ctrl('z'), undo_or_give_up, [](const Game& game) {
        return !game.world.history().undo_name().empty() || game.editor.is_previewing();
    });
    list.repeating(
        "edit.redo", "Redo", ctrl('y'), [](Game& game) { game.world.redo(); },
        [](const Game& game) { return !game.world.history().redo_name().empty(); });
    list.group();
    const auto cut = [](Game& game) {
        game.clipboard.copy();
        game.editor.selection.erase("Cut");
        game.notices.dismiss();
    };
    list.add("edit.cut", "Cut", ctrl('x'), cut, has_selection);
    list.add(
        "edit.copy", "Copy", ctrl('c'), [](Game& game) { game.clipboard.copy(); }, has_selection);
    list.add("edit.paste", "Paste", ctrl('v'), [](Game& game) { game.clipboard.paste(); });
    list.add(
        "edit.place", "Put the paste down", {key::enter}, [](Game& game) { game.editor.land_held(); },
        [](const Game& game) { return game.editor.held() != nullptr; });
    list.add(
        "edit.delete", "Erase the selection", {key::del},
        [](Game& game) { game.editor.selection.erase("Erase"); }, has_selection);
    list.add("edit.all", "Select all", ctrl('a'), [](Game& game) {
        game.editor.put_away();
        game.tools.choose(tool::select);
        game.editor.selection.select(Rect::of(game.world.size()));
    });
    list.add("edit.none", "Deselect or cancel", {key::escape}, back_out_one_step);
    list.group();
    const auto turn = [&](const char* name, const char* label, Shortcut shortcut, Turn which) {
        list.add(
            name, label, shortcut, [which](Game& game) { game.editor.turn(which); },
            [](const Game& game) { return has_selection(game) || game.editor.held(); });
    };
    turn("edit.rotate", "Rotate clockwise", ctrl('r'), Turn::Clockwise);
    turn("edit.rotate_back", "Rotate anticlockwise", ctrl_shift('r'), Turn::Anticlockwise);
    turn("edit.flip_across", "Flip left to right", shift('h'), Turn::LeftToRight);
    turn("edit.flip_down", "Flip top to bottom", shift('v'), Turn::TopToBottom);
    list.group();
    list.add("edit.stamps", "Stamp library…", ctrl('t'),
             [](Game& game) { game.files.browse(Shelf::Stamps); });
    list.add(
        "edit.save_stamp", "Save as a stamp…", ctrl_shift('t'),
        [](Game& game) { game.dialogs.show(StampForm{}); },
        [](const Game& game) { return has_selection(game) && !game.options.user_folder.empty(); });
}

void add_nudges(ActionList& list) {
    for (const int cells : {1, 10}) {
        if (cells > 1) list.group();
        for (const Arrow arrow : arrows) {
            list.repeating(
                fmt::format("nudge.{}_{}", arrow.name, cells),
                fmt::format("Nudge {}{}", arrow.name, cells > 1 ? " by ten" : ""),
                {arrow.key, false, cells > 1},
                [by = arrow.step * cells](Game& game) { game.editor.nudge(by); },
                [](const Game& game) { return game.editor.can_nudge(); });
        }
    }
}

void add_body_actions(ActionList& list) {
    list.toggle(
        "body.loose", "Paint solids loose", shift('l'),
        [](auto& game) -> auto& { return game.tools.paints_bodies; });
    list.add(
        "body.loosen", "Make loose", ctrl_shift('l'), [](Game& game) { make_bodies(game, true); },
        has_selection);
    list.add(
        "body.fix", "Make fixed", ctrl_shift('x'), [](Game& game) { make_bodies(game, false); },
        has_selection);
    list.group();
    Key digit = '3';  // The basic materials leave the digits from here on free.
    for (const std::string_view name : {"crate", "ball", "plank", "boat", "wheel"}) {
        list.add(fmt::format("body.{}", name), capitalised(name), shift(digit++), [name](Game& game) {
            const std::vector<LibraryItem> stamps = items_of(assets::stamps());
            game.clipboard.take_stamp(*std::ranges::find(stamps, name, &LibraryItem::name));
        });
    }
    list.group();
    add_world_switch(list, "body.collapse", "Unsupported solids collapse", "Switch collapse",
                     &Settings::collapse, &SettingsChange::collapse);
}

void add_joint_actions(ActionList& list) {
    const auto take_up = [](Game& game, JointKind kind) {
        game.editor.put_away();
        game.tools.choose(tool::joint);
        game.tools.joint = kind;
    };
    for (const std::string_view name : std::span(joint_names.spellings).subspan(1)) {
        const JointKind kind = joint_names.parse(name);
        list.add(fmt::format("joint.{}", name), capitalised(name), {},
                 [=](Game& game) { take_up(game, kind); })
            .on = [kind](const Game& game) {
            return game.tools.tool == &tool::joint && game.tools.joint == kind;
        };
    }
    list.group();
    list.add("joint.next", "Next kind of joint", ctrl('j'), [=](Game& game) {
        const JointKind kind = game.tools.joint;
        take_up(game,
                kind == JointKind::Rod ? JointKind::Pin : static_cast<JointKind>(static_cast<int>(kind) + 1));
    });
    list.toggle(
        "joint.clockwise", "New motors turn clockwise", ctrl_shift('j'),
        [](auto& game) -> auto& { return game.tools.motor_clockwise; });
}

void add_time_actions(ActionList& list) {
    const auto go_back = [](std::uint64_t ticks) {
        return [ticks](Game& game) { game.world.seek(game.world.aim() - std::min(ticks, game.world.aim())); };
    };
    const auto has_future = [](const Game& game) { return game.world.history().is_rewound(); };
    list.toggle(
        "time.pause", "Pause", {' '}, [](auto& game) -> auto& { return game.world.paused; });
    list.repeating("time.step", "Step forward", {'n'}, [](Game& game) {
        game.world.paused = true;
        game.world.step();
    });
    list.repeating("time.step_back", "Step back", shift('n'), go_back(1), has_past);
    list.repeating("time.rewind", "Back a second", {key::backspace}, go_back(tick_rate), has_past);
    list.repeating(
        "time.forward", "On a second", shift(key::backspace),
        [](Game& game) { game.world.seek(game.world.aim() + tick_rate); }, has_future);
    list.add(
        "time.present", "Go to the present", {key::end},
        [](Game& game) { game.world.seek(game.world.history().last_tick()); }, has_future);
    list.group();
    list.add(
        "time.slower", "Slower", {key::page_down}, [](Game& game) { --game.world.speed_doublings; },
        [](const Game& game) { return game.world.speed_doublings > -LiveWorld::most_doublings; });
    list.add(
        "time.faster", "Faster", {key::page_up}, [](Game& game) { ++game.world.speed_doublings; },
        [](const Game& game) { return game.world.speed_doublings < LiveWorld::most_doublings; });
    list.add("time.normal", "Normal speed", {}, [](Game& game) { game.world.speed_doublings = 0; });
    list.group();
    list.add("time.checkpoint", "Set the checkpoint", {key::f(5)}, [](Game& game) { game.checkpoint.set(); });
    list.add("time.return", "Return to the checkpoint", {key::f(9)},
             [](Game& game) { game.checkpoint.return_to(); });
}

void add_world_actions(ActionList& list) {
    const auto has_open_edges = [](const Game& game) { return game.world.settings().edges == Edges::Open; };
    list.add("world.climate", "Climate and collapse…", {},
             [](Game& game) { game.dialogs.show(ClimateForm{}); });
    list.add("world.edges", "Open edges", {},
             [=](Game& game) {
                 game.world.edit("Change the edges",
                                 SettingsChange{.edges = has_open_edges(game) ? Edges::Solid : Edges::Open});
             })
        .on = has_open_edges;
    add_world_switch(list, "world.air", "Air", "Switch the air", &Settings::air, &SettingsChange::air);
    add_world_switch(list, "world.flow", "Waves and currents", "Switch the flow", &Settings::flow,
                     &SettingsChange::flow);
    add_world_switch(list, "world.debris", "What is cut off falls", "Switch debris", &Settings::debris,
                     &SettingsChange::debris);
    const auto attracts = [](const Game& game) {
        return game.world.settings().attraction > 0 && game.world.settings().gravity == Gravity{0, 0};
    };
    list.add("world.planets", "Planets: matter pulls on matter", {},
             [=](Game& game) {
                 const bool was_on = attracts(game);
                 game.world.edit("Switch attraction",
                                 SettingsChange{.gravity = was_on ? Gravity{} : Gravity{0, 0},
                                                .attraction = was_on ? 0 : 1});
             })
        .on = attracts;
    list.group();
    list.add("world.calm", "Calm the air", {}, [](Game& game) { reset_cells(game, Reset::Air); });
    list.add("world.sparks", "Clear the sparks", {}, [](Game& game) { reset_cells(game, Reset::Sparks); });
    list.add("world.heat", "Reset the heat", {}, [](Game& game) { reset_cells(game, Reset::Heat); });
    list.group();
    list.add("world.resize", "Resize…", {},
             [](Game& game) { game.dialogs.show(ResizeForm{game.world.size()}); });
    list.add(
        "world.crop", "Crop to the selection", {}, [](Game& game) { game.editor.selection.crop(); },
        has_selection);
    list.add("world.halve", "Halve the resolution", {}, [](Game& game) { game.frame_budget.halve(); });
    list.add(
        "world.clear", "Clear", {key::del}, [](Game& game) { game.mode().clear(); },
        [](const Game& game) { return !game.editor.is_dragging(); });
    list.group();
    list.add("world.hourglass", "Hourglass…", {'h'}, [](Game& game) { game.dialogs.show(DurationForm{}); });

    const auto steer = [&](const char* name, const char* label, Key key, Gravity (*change)(Gravity, int),
                           int direction) {
        list.repeating(name, label, {key}, [=](Game& game) {
            game.mode().set_gravity(change(game.world.settings().gravity, direction));
        });
    };
    steer("gravity.left", "Turn gravity left", key::left, turned, -1);
    steer("gravity.right", "Turn gravity right", key::right, turned, 1);
    list.add("gravity.flip", "Flip gravity", {'f'}, [](Game& game) { game.mode().flip_gravity(); });
    list.group();
    steer("gravity.stronger", "Stronger gravity", key::down, strengthened, 1);
    steer("gravity.weaker", "Weaker gravity", key::up, strengthened, -1);
    list.add("gravity.none", "No gravity", shift('g'), [](Game& game) { game.mode().set_gravity({0, 0}); });
    list.add("gravity.reset", "Normal gravity", {'g'}, [](Game& game) { game.mode().set_gravity({}); });
    list.group();
    list.toggle(
        "gravity.sensor", "Follow the tilt of the controller or phone", {},
        [](auto& game) -> auto& { return game.follows_tilt_sensor; });
}

void add_sky_actions(ActionList& list) {
    for (const auto& [choice, label] : {std::pair{Sky::Day, "Day"},
                                        {Sky::Dusk, "Dusk"},
                                        {Sky::Night, "Night"},
                                        {Sky::Cycle, "Day and night"},
                                        {Sky::Cave, "Dark cave"}}) {
        const auto is_chosen = [sky = choice](const Game& game) { return game.world.settings().sky == sky; };
        list.add(fmt::format("sky.{}", sky_names.of(choice)), label, {},
                 [sky = choice, is_chosen](Game& game) {
                     if (!is_chosen(game)) game.world.edit("Change the sky", SettingsChange{.sky = sky});
                 })
            .on = is_chosen;
    }
}

}  // namespace

std::span<const Action> all_actions() {
    static const std::vector<Action> actions = [] {
        ActionList list;
        for (const auto add : {add_file_actions, add_edit_actions, add_nudges, add_tool_actions,
                               add_ink_actions, add_material_actions, add_body_actions, add_joint_actions,
                               add_time_actions, add_world_actions, add_sky_actions, add_play_actions,
                               add_view_actions, add_sound_actions, add_help_actions, add_record_actions})
            add(list);
        return std::move(list.actions);
    }();
    return actions;
}

}  // namespace scree
