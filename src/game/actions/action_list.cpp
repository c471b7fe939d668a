// Lists every action in menu order, and defines those that have no file of their own.
#include "action_list.hpp"

#include <fmt/core.h>

#include "file_actions.hpp"
#include "material_actions.hpp"
#include "names.hpp"
#include "play_actions.hpp"
#include "record_actions.hpp"
#include "view/folding.hpp"
#include "view/gravity_control.hpp"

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

struct Arrow {
    const char* name;
    Key key;
    Point step;
};
constexpr std::array arrows{Arrow{"left", key::left, {-1, 0}}, Arrow{"right", key::right, {1, 0}},
                            Arrow{"up", key::up, {0, -1}}, Arrow{"down", key::down, {0, 1}}};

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

void add_tool_actions(ActionList& list) {
    for (const Tool* const each : tool::all) {
        if (each->starts_group) list.group();
        list.add(fmt::format("tool.{}", each->name), each->label, each->shortcut,
                 [each](Game& game) {
                     game.editor.put_away();
                     game.tools.choose(*each);
                 })
            .on = [each](const Game& game) { return game.tools.tool == each; };
    }

    list.repeating("shape.smaller", "Smaller brush", {'['}, [](Game& game) { game.tools.resize(-1); });
    list.repeating("shape.larger", "Larger brush", {']'}, [](Game& game) { game.tools.resize(1); });
    list.add("shape.square", "Square tip", {'q'},
             [](Game& game) { game.tools.tip = game.tools.tip == Tip::Round ? Tip::Square : Tip::Round; })
        .on = [](const Game& game) { return game.tools.tip == Tip::Square; };
    const auto faces = [](const Game& game) {
        return part_kind_of(game.world.materials().named(game.tools.material)).facings > 0;
    };
    list.add(
        "shape.facing", "Turn the part to be painted", shift('f'),
        [](Game& game) { game.tools.turn_facing(1, game.world.materials()); }, faces);
    list.toggle(
        "shape.outline", "Outline only", shift('o'), [](auto& game) -> auto& { return game.tools.outline; });
    list.group();
    list.toggle(
        "shape.mirror_across", "Mirror left and right", shift('m'),
        [](auto& game) -> auto& { return game.tools.mirror_across; });
    list.toggle(
        "shape.mirror_down", "Mirror top and bottom", ctrl('m'),
        [](auto& game) -> auto& { return game.tools.mirror_down; });
    list.toggle(
        "shape.snap", "Snap to the grid", ctrl_shift('g'),
        [](auto& game) -> auto& { return game.preferences.snap; });
}

void add_ink_actions(ActionList& list) {
    // A second press goes back to the material.
    const auto ink = [&](const char* name, const char* label, Shortcut shortcut, InkKind which) {
        const auto is_on = [which](const Game& game) { return game.tools.ink == which; };
        list.add(name, label, shortcut,
                 [=](Game& game) {
                     game.tools.choose(is_on(game) && game.tools.draws() ? InkKind::Material : which);
                 })
            .on = is_on;
    };
    ink("ink.material", "Material", {}, InkKind::Material);
    ink("ink.erase", "Eraser", {'e'}, InkKind::Erase);
    ink("ink.heat", "Heat", {'w'}, InkKind::Heat);
    ink("ink.cool", "Cool", {'c'}, InkKind::Cool);
    ink("ink.hold", "Hold a temperature", {'t'}, InkKind::Hold);
    ink("ink.crush", "Crush", {'x'}, InkKind::Crush);
    ink("ink.pressure", "Pressure", shift('a'), InkKind::Pressure);
    ink("ink.vacuum", "Vacuum", shift('c'), InkKind::Vacuum);
    ink("ink.spark", "Spark", shift('s'), InkKind::Spark);
    ink("ink.colour", "Decoration colour", {'d'}, InkKind::Decorate);
    ink("ink.uncolour", "Decoration eraser", shift('d'), InkKind::Undecorate);
    list.group();
    const auto over = [&](const char* name, const char* label, Shortcut shortcut, Over which) {
        const auto is_on = [which](const Game& game) { return game.tools.over == which; };
        list.add(name, label, shortcut,
                 [=](Game& game) { game.tools.over = is_on(game) ? Over::Usual : which; })
            .on = is_on;
    };
    over("ink.over_usual", "Paint as suits the material", {}, Over::Usual);
    over("ink.over_all", "Paint over everything", {'r'}, Over::Everything);
    over("ink.over_empty", "Paint into empty space only", shift('e'), Over::Empty);
    over("ink.over_one", "Replace one material", shift('r'), Over::One);
    list.group();
    list.add("ink.search", "Search the materials", ctrl('f'), [](Game& game) {
        game.display.wants_search = game.display.show_panels = game.display.show_all_materials = true;
        game.tools.choose(InkKind::Material);
    });

    for (std::size_t index = 0; index < Palette::basics.size(); ++index) {
        const std::string_view name = Palette::basics[index];
        list.add(
            fmt::format("basic.{}", name), capitalised(name),
            {static_cast<Key>('0' + (index + 1) % 10), false, index >= 10},
            [name](Game& game) { game.tools.pick(name); },
            [name](const Game& game) { return game.world.materials().has(name); });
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

void add_sound_actions(ActionList& list) {
    list.toggle(
        "sound.mute", "Mute", {key::f(7)}, [](auto& game) -> auto& { return game.preferences.muted; });
    const auto turn = [](int tenths) {
        return [tenths](Game& game) {
            Preferences& preferences = game.preferences;
            preferences.volume = std::clamp(std::round(preferences.volume * 10 + tenths), 0.0, 10.0) / 10;
            preferences.muted = false;
            game.notices.reply(fmt::format("Volume: {:.0f}%", preferences.volume * 100));
        };
    };
    list.add("sound.louder", "Louder", {}, turn(1));
    list.add("sound.quieter", "Quieter", {}, turn(-1));
}

void add_view_actions(ActionList& list) {
    Key digit = '1';
    for (const std::string_view name : view_names.spellings) {
        const View view = view_names.parse(name);
        list.add(fmt::format("view.{}", name), capitalised(name) + " view", ctrl(digit++),
                 [view](Game& game) { game.display.view = view; })
            .on = [view](const Game& game) { return game.display.view == view; };
    }
    list.add("view.swap", "Swap heat and normal views", {'v'}, [](Game& game) {
        game.display.view = game.display.view == View::Heat ? View::Normal : View::Heat;
    });
    list.toggle(
        "view.find", "Find the chosen material", ctrl_shift('f'),
        [](auto& game) -> auto& { return game.display.finding; });
    list.group();
    list.add("view.light", "Light effects", ctrl('l'),
             [](Game& game) { game.frame_budget.set_light(!game.look().light); })
        .on = [](const Game& game) { return game.look().light; };
    list.toggle(
        "view.flashes", "Flashes and shake", {},
        [](auto& game) -> auto& { return game.preferences.flashes; });
    list.toggle(
        "view.grid", "Grid", ctrl('g'), [](auto& game) -> auto& { return game.preferences.grid; });
    list.toggle(
        "view.signs", "Signs", {}, [](auto& game) -> auto& { return game.preferences.signs; });
    list.toggle(
        "view.minimap", "Minimap", {}, [](auto& game) -> auto& { return game.preferences.minimap; });
    list.toggle(
        "view.paused_sign", "Paused sign", {},
        [](auto& game) -> auto& { return game.preferences.paused_sign; });
    list.group();
    list.add("view.simple", "Simple layout", {},
             [](Game& game) { set_simple(game, !game.preferences.simple); })
        .on = [](const Game& game) { return game.preferences.simple; };
    list.add("view.panels", "Hide the interface", {key::tab},
             [](Game& game) { game.display.show_panels = !game.display.show_panels; })
        .on = [](const Game& game) { return !game.display.show_panels; };
    list.toggle(
        "view.full_screen", "Full screen", {key::f(11)},
        [](auto& game) -> auto& { return game.preferences.full_screen; });

    list.repeating("camera.in", "Zoom in", ctrl('+'),
                   [](Game& game) { game.camera.zoom(1, game.camera.canvas().middle()); });
    list.repeating("camera.out", "Zoom out", ctrl('-'),
                   [](Game& game) { game.camera.zoom(-1, game.camera.canvas().middle()); });
    list.add("camera.fit", "Fit to the window", ctrl('0'), [](Game& game) { game.camera.fit(); });
    list.add("camera.actual", "One pixel a cell", {},
             [](Game& game) { game.camera.zoom_to(1, game.camera.canvas().middle()); });
    list.add("camera.follow", "Follow the body under the pointer", shift('q'),
             [](Game& game) {
                 if (game.follower.is_following()) return game.follower.stop();
                 if (!game.follower.start(game.world.cells(), game.editor.pointer()))
                     return game.notices.reply("There is no body to follow.");
                 if (game.camera.shows_everything()) game.camera.zoom(2, game.camera.canvas().middle());
             })
        .on = [](const Game& game) { return game.follower.is_following(); };
    list.group();
    for (const Arrow arrow : arrows) {
        list.repeating(
            fmt::format("camera.{}", arrow.name), fmt::format("Pan {}", arrow.name), ctrl(arrow.key),
            [arrow](Game& game) { game.camera.pan(arrow.step * -(game.camera.canvas().height() / 10)); });
    }
}

void add_help_actions(ActionList& list) {
    list.add("help.commands", "Command palette…", ctrl('k'),
             [](Game& game) { game.dialogs.show(CommandSearch{}); });
    list.add("help.tour", "Take the tour", {}, [](Game& game) { game.tour.start(game); });
    list.add("help.controls", "Controls", {key::f(1)}, [](Game& game) { game.dialogs.show(ControlsList{}); });
    const auto add_tab = [&](const char* name, const char* title, Shortcut chord, bool is_log) {
        const auto is_open = [=](const Game& game) {
            return game.display.show_encyclopedia && game.display.show_discoveries == is_log;
        };
        list.add(name, title, chord,
                 [=](Game& game) {
                     game.display.show_encyclopedia = !is_open(game);
                     game.display.show_discoveries = is_log;
                     game.display.show_panels = true;
                     game.display.side_panel = SidePanel::None;
                 })
            .on = is_open;
    };
    add_tab("help.encyclopedia", "Encyclopedia", {'i'}, false);
    add_tab("help.discoveries", "Discoveries", shift('k'), true);
    list.toggle(
        "help.inspector", "Inspector", shift('i'),
        [](auto& game) -> auto& { return game.display.show_inspector; });
    list.toggle(
        "help.overlay", "Timings and awake tiles", {key::f(3)},
        [](auto& game) -> auto& { return game.display.show_overlay; });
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
