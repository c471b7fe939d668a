// Every action, in menu order.
#include "action_list.hpp"

#include <fmt/core.h>

#include "gravity_control.hpp"
#include "material_actions.hpp"
#include "names.hpp"
#include "record_actions.hpp"
#include "share/code_text.hpp"

namespace scree {
namespace {

void add_file_actions(ActionList& list) {
    list.add("file.new", "New world…", ctrl(SDLK_n),
             [](Game& game) { game.show(NewWorldForm{world_to_fit(game.camera.canvas().size())}); });
    list.add("file.browse", "Browse scenes…", ctrl(SDLK_b), [](Game& game) { game.browse(Shelf::Examples); });
    list.add("file.puzzles", "Puzzles…", {}, [](Game& game) { game.browse(Shelf::Puzzles); });
    list.add("file.recent", "Recent files…", ctrl_shift(SDLK_o),
             [](Game& game) { game.browse(Shelf::Recent); });
    list.add("file.open", "Open…", ctrl(SDLK_o), &Game::choose_file_to_open);
    list.add("file.code", "Open a share code…", {}, [](Game& game) {
        std::string copied = game.system_clipboard.read();
        game.show(ShareCodeForm{holds_share_code(copied) ? std::move(copied) : ""});
    });
    list.add("file.revert", "Revert to the saved file", {}, &Game::revert, &Game::has_file);
    list.group();
    list.add("file.save", "Save", ctrl(SDLK_s), &Game::save);
    list.add("file.save_as", "Save as…", ctrl_shift(SDLK_s), [](Game& game) { game.choose_file_to_save(); });
    list.add("file.picture", "Export picture…", ctrl(SDLK_e),
             [](Game& game) { game.choose_file_to_save(FileChooser::Mode::Save, ".png"); });
    list.add("file.share", "Copy share code", ctrl_shift(SDLK_c), &Game::copy_share_code,
             [](const Game& game) { return !game.editor.is_dragging(); });
    list.add("file.replay", "Save a replay…", ctrl_shift(SDLK_e),
             [](Game& game) { game.choose_file_to_save(FileChooser::Mode::Replay, ".json"); });
    list.add("file.about", "Title and description…", ctrl(SDLK_i), [](Game& game) {
        About about = game.signed_about();
        if (about.author.empty()) about.author = game.preferences.author;
        game.show(AboutForm{about});
    });
    list.group();
    list.add("file.settings", "Settings…", {SDLK_F2}, [](Game& game) { game.show(PreferencesForm{}); });
    list.add("file.quit", "Quit", ctrl(SDLK_q), &Game::quit);
}

void add_edit_actions(ActionList& list) {
    list.repeating("edit.undo", "Undo", ctrl(SDLK_z), &Game::undo, [](const Game& game) {
        return !game.history().undo_name().empty() || game.editor.is_previewing();
    });
    list.repeating("edit.redo", "Redo", ctrl(SDLK_y), &Game::redo,
                   [](const Game& game) { return !game.history().redo_name().empty(); });
    list.group();
    const auto cut = [](Game& game) {
        game.copy();
        game.editor.selection.erase("Cut");
        game.notice.clear();
    };
    list.add("edit.cut", "Cut", ctrl(SDLK_x), cut, has_selection);
    list.add("edit.copy", "Copy", ctrl(SDLK_c), &Game::copy, has_selection);
    list.add("edit.paste", "Paste", ctrl(SDLK_v), &Game::paste);
    list.add(
        "edit.place", "Put the paste down", {SDLK_RETURN}, [](Game& game) { game.editor.press(false); },
        [](const Game& game) { return game.editor.held() != nullptr; });
    list.add(
        "edit.delete", "Erase the selection", {SDLK_DELETE},
        [](Game& game) { game.editor.selection.erase("Erase"); }, has_selection);
    list.add("edit.all", "Select all", ctrl(SDLK_a), [](Game& game) {
        game.editor.put_away();
        game.tools.choose(Tool::Select);
        game.editor.selection.select(Rect::of(game.sandbox().size()));
    });
    list.add("edit.none", "Deselect or cancel", {SDLK_ESCAPE}, [](Game& game) { game.editor.back_out(); });
    list.group();
    const auto turn = [&](const char* name, const char* label, Shortcut shortcut, Turn which) {
        list.add(
            name, label, shortcut, [which](Game& game) { game.editor.turn(which); },
            [](const Game& game) { return has_selection(game) || game.editor.held(); });
    };
    turn("edit.rotate", "Rotate clockwise", ctrl(SDLK_r), Turn::Clockwise);
    turn("edit.rotate_back", "Rotate anticlockwise", ctrl_shift(SDLK_r), Turn::Anticlockwise);
    turn("edit.flip_across", "Flip left to right", shift(SDLK_h), Turn::LeftToRight);
    turn("edit.flip_down", "Flip top to bottom", shift(SDLK_v), Turn::TopToBottom);
    list.group();
    list.add("edit.stamps", "Stamp library…", ctrl(SDLK_t), [](Game& game) { game.browse(Shelf::Stamps); });
    list.add(
        "edit.save_stamp", "Save as a stamp…", ctrl_shift(SDLK_t), [](Game& game) { game.show(StampForm{}); },
        [](const Game& game) { return has_selection(game) && game.has_user_folder(); });
}

struct Arrow {
    const char* name;
    SDL_Keycode key;
    Point step;
};
constexpr std::array arrows{Arrow{"left", SDLK_LEFT, {-1, 0}}, Arrow{"right", SDLK_RIGHT, {1, 0}},
                            Arrow{"up", SDLK_UP, {0, -1}}, Arrow{"down", SDLK_DOWN, {0, 1}}};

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
    const auto tool = [&](const char* name, const char* label, Shortcut shortcut, Tool which) {
        list.add(name, label, shortcut,
                 [which](Game& game) {
                     game.editor.put_away();
                     game.tools.choose(which);
                 })
            .on = [which](const Game& game) { return game.tools.tool == which; };
    };
    tool("tool.brush", "Brush", {SDLK_b}, Tool::Brush);
    tool("tool.spray", "Spray", {SDLK_s}, Tool::Spray);
    tool("tool.line", "Line", {SDLK_l}, Tool::Line);
    tool("tool.box", "Box", {SDLK_u}, Tool::Box);
    tool("tool.ellipse", "Ellipse", {SDLK_o}, Tool::Ellipse);
    tool("tool.fill", "Flood fill", {SDLK_k}, Tool::Fill);
    list.group();
    tool("tool.pick", "Eyedropper", {SDLK_p}, Tool::Pick);
    tool("tool.select", "Select and move", {SDLK_m}, Tool::Select);
    tool("tool.stir", "Stir", {SDLK_y}, Tool::Stir);
    tool("tool.grab", "Grab and throw", {SDLK_a}, Tool::Grab);
    tool("tool.wind", "Wind", shift(SDLK_w), Tool::Wind);
    tool("tool.joint", "Joint", shift(SDLK_j), Tool::Joint);
    tool("tool.interact", "Interact", {SDLK_j}, Tool::Interact);
    tool("tool.probe", "Probe", shift(SDLK_p), Tool::Probe);
    tool("tool.sign", "Sign", shift(SDLK_t), Tool::Sign);
    tool("tool.pan", "Pan", {SDLK_z}, Tool::Pan);

    list.repeating("shape.smaller", "Smaller brush", {SDLK_LEFTBRACKET},
                   [](Game& game) { game.tools.resize(-1); });
    list.repeating("shape.larger", "Larger brush", {SDLK_RIGHTBRACKET},
                   [](Game& game) { game.tools.resize(1); });
    list.add("shape.square", "Square tip", {SDLK_q},
             [](Game& game) { game.tools.tip = game.tools.tip == Tip::Round ? Tip::Square : Tip::Round; })
        .on = [](const Game& game) { return game.tools.tip == Tip::Square; };
    const auto faces = [](const Game& game) {
        const MaterialTable& materials = game.sandbox().world().materials();
        return materials.wiring().kinds[materials.id_of(game.tools.material)].facings > 0;
    };
    list.add(
        "shape.facing", "Turn the part to be painted", shift(SDLK_f),
        [](Game& game) { game.tools.turn_facing(1, game.sandbox().world().materials()); }, faces);
    list.toggle(
        "shape.outline", "Outline only", shift(SDLK_o),
        [](auto& game) -> auto& { return game.tools.outline; });
    list.group();
    list.toggle(
        "shape.mirror_across", "Mirror left and right", shift(SDLK_m),
        [](auto& game) -> auto& { return game.tools.mirror_across; });
    list.toggle(
        "shape.mirror_down", "Mirror top and bottom", ctrl(SDLK_m),
        [](auto& game) -> auto& { return game.tools.mirror_down; });
    list.toggle(
        "shape.snap", "Snap to the grid", ctrl_shift(SDLK_g),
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
    ink("ink.erase", "Eraser", {SDLK_e}, InkKind::Erase);
    ink("ink.heat", "Heat", {SDLK_w}, InkKind::Heat);
    ink("ink.cool", "Cool", {SDLK_c}, InkKind::Cool);
    ink("ink.hold", "Hold a temperature", {SDLK_t}, InkKind::Hold);
    ink("ink.crush", "Crush", {SDLK_x}, InkKind::Crush);
    ink("ink.pressure", "Pressure", shift(SDLK_a), InkKind::Pressure);
    ink("ink.vacuum", "Vacuum", shift(SDLK_c), InkKind::Vacuum);
    ink("ink.spark", "Spark", shift(SDLK_s), InkKind::Spark);
    ink("ink.colour", "Decoration colour", {SDLK_d}, InkKind::Decorate);
    ink("ink.uncolour", "Decoration eraser", shift(SDLK_d), InkKind::Undecorate);
    list.group();
    const auto over = [&](const char* name, const char* label, Shortcut shortcut, Over which) {
        const auto is_on = [which](const Game& game) { return game.tools.over == which; };
        list.add(name, label, shortcut,
                 [=](Game& game) { game.tools.over = is_on(game) ? Over::Usual : which; })
            .on = is_on;
    };
    over("ink.over_usual", "Paint as suits the material", {}, Over::Usual);
    over("ink.over_all", "Paint over everything", {SDLK_r}, Over::Everything);
    over("ink.over_empty", "Paint into empty space only", shift(SDLK_e), Over::Empty);
    over("ink.over_one", "Replace one material", shift(SDLK_r), Over::One);
    list.group();
    list.add("ink.search", "Search the materials", ctrl(SDLK_f), [](Game& game) {
        game.wants_search = game.show_panels = true;
        game.tools.choose(InkKind::Material);
    });

    for (std::size_t index = 0; index < Palette::basics.size(); ++index) {
        const std::string_view name = Palette::basics[index];
        list.add(
            fmt::format("basic.{}", name), capitalised(name),
            {static_cast<SDL_Keycode>(SDLK_0 + (index + 1) % 10), false, index >= 10},
            [name](Game& game) { game.tools.pick(name); },
            [name](const Game& game) { return game.sandbox().world().materials().has(name); });
    }
}

void add_body_actions(ActionList& list) {
    list.toggle(
        "body.loose", "Paint solids loose", shift(SDLK_l),
        [](auto& game) -> auto& { return game.tools.loose; });
    list.add(
        "body.loosen", "Make loose", ctrl_shift(SDLK_l), [](Game& game) { game.set_loose(true); },
        has_selection);
    list.add(
        "body.fix", "Make fixed", ctrl_shift(SDLK_x), [](Game& game) { game.set_loose(false); },
        has_selection);
    list.group();
    SDL_Keycode digit = SDLK_3;  // the first that the basic materials leave
    for (const std::string_view name : {"crate", "ball", "plank", "boat", "wheel"}) {
        list.add(fmt::format("body.{}", name), capitalised(name), shift(digit++), [name](Game& game) {
            const std::vector<LibraryItem> stamps = items_of(assets::stamps());
            game.take_stamp(*std::ranges::find(stamps, name, &LibraryItem::name));
        });
    }
    list.group();
    const auto collapses = [](const Game& game) { return game.sandbox().settings().collapse; };
    list.add("body.collapse", "Unsupported solids collapse", {},
             [=](Game& game) { game.edit("Switch collapse", SettingsChange{.collapse = !collapses(game)}); })
        .on = collapses;
}

void add_joint_actions(ActionList& list) {
    const auto take_up = [](Game& game, JointKind kind) {
        game.editor.put_away();
        game.tools.choose(Tool::Joint);
        game.tools.joint = kind;
    };
    for (const std::string_view name : std::span(joint_names.spellings).subspan(1)) {
        const JointKind kind = joint_names.parse(name);
        list.add(fmt::format("joint.{}", name), capitalised(name), {},
                 [=](Game& game) { take_up(game, kind); })
            .on = [kind](const Game& game) {
            return game.tools.tool == Tool::Joint && game.tools.joint == kind;
        };
    }
    list.group();
    list.add("joint.next", "Next kind of joint", ctrl(SDLK_j), [=](Game& game) {
        const JointKind kind = game.tools.joint;
        take_up(game, kind == JointKind::Generator ? JointKind::Pin
                                                   : static_cast<JointKind>(static_cast<int>(kind) + 1));
    });
    list.toggle(
        "joint.clockwise", "New motors turn clockwise", ctrl_shift(SDLK_j),
        [](auto& game) -> auto& { return game.tools.motor_clockwise; });
}

void add_time_actions(ActionList& list) {
    const auto go_back = [](std::uint64_t ticks) {
        return [ticks](Game& game) {
            game.seek(game.sandbox().tick() - std::min(ticks, game.sandbox().tick()));
        };
    };
    const auto has_past = [](const Game& game) {
        return game.sandbox().tick() > game.history().first_tick();
    };
    const auto has_future = [](const Game& game) { return game.history().is_rewound(); };
    list.toggle(
        "time.pause", "Pause", {SDLK_SPACE}, [](auto& game) -> auto& { return game.paused; });
    list.repeating("time.step", "Step forward", {SDLK_n}, [](Game& game) {
        game.paused = true;
        game.step();
    });
    list.repeating("time.step_back", "Step back", shift(SDLK_n), go_back(1), has_past);
    list.repeating("time.rewind", "Back a second", {SDLK_BACKSPACE}, go_back(tick_rate), has_past);
    list.repeating(
        "time.forward", "On a second", shift(SDLK_BACKSPACE),
        [](Game& game) { game.seek(game.sandbox().tick() + tick_rate); }, has_future);
    list.add(
        "time.present", "Go to the present", {SDLK_END},
        [](Game& game) { game.seek(game.history().last_tick()); }, has_future);
    list.group();
    list.add(
        "time.slower", "Slower", {SDLK_PAGEDOWN}, [](Game& game) { --game.speed_doublings; },
        [](const Game& game) { return game.speed_doublings > -Game::most_doublings; });
    list.add(
        "time.faster", "Faster", {SDLK_PAGEUP}, [](Game& game) { ++game.speed_doublings; },
        [](const Game& game) { return game.speed_doublings < Game::most_doublings; });
    list.add("time.normal", "Normal speed", {}, [](Game& game) { game.speed_doublings = 0; });
    list.group();
    // In a puzzle it would be a new start, in the middle of a run.
    list.add("time.checkpoint", "Set the checkpoint", {SDLK_F5}, &Game::set_checkpoint,
             [](const Game& game) { return game.puzzle() == nullptr; });
    list.add("time.return", "Return to the checkpoint", {SDLK_F9}, &Game::return_to_checkpoint);
}

void add_world_actions(ActionList& list) {
    const auto has_open_edges = [](const Game& game) {
        return game.sandbox().settings().edges == Edges::Open;
    };
    list.add("world.climate", "Climate and collapse…", {}, [](Game& game) { game.show(ClimateForm{}); });
    list.add("world.edges", "Open edges", {},
             [=](Game& game) {
                 game.edit("Change the edges",
                           SettingsChange{.edges = has_open_edges(game) ? Edges::Solid : Edges::Open});
             })
        .on = has_open_edges;
    list.add("world.air", "Air", {},
             [](Game& game) {
                 game.edit("Switch the air", SettingsChange{.air = !game.sandbox().settings().air});
             })
        .on = [](const Game& game) { return game.sandbox().settings().air; };
    list.group();
    list.add("world.calm", "Calm the air", {}, [](Game& game) { game.reset(Reset::Air); });
    list.add("world.sparks", "Clear the sparks", {}, [](Game& game) { game.reset(Reset::Sparks); });
    list.add("world.heat", "Reset the heat", {}, [](Game& game) { game.reset(Reset::Heat); });
    list.group();
    list.add("world.resize", "Resize…", {}, [](Game& game) { game.show(ResizeForm{game.sandbox().size()}); });
    list.add(
        "world.crop", "Crop to the selection", {}, [](Game& game) { game.editor.selection.crop(); },
        has_selection);
    list.add("world.halve", "Halve the resolution", {}, &Game::halve);
    list.add("world.clear", "Clear", {SDLK_DELETE}, &Game::clear,
             [](const Game& game) { return !game.editor.is_dragging(); });
    list.group();
    list.add("world.hourglass", "Hourglass…", {SDLK_h}, [](Game& game) { game.show(DurationForm{}); });

    const auto steer = [&](const char* name, const char* label, SDL_Keycode key,
                           Gravity (*change)(Gravity, int), int direction) {
        list.repeating(name, label, {key}, [=](Game& game) {
            game.set_gravity(change(game.sandbox().settings().gravity, direction));
        });
    };
    steer("gravity.left", "Turn gravity left", SDLK_LEFT, turned, -1);
    steer("gravity.right", "Turn gravity right", SDLK_RIGHT, turned, 1);
    list.add("gravity.flip", "Flip gravity", {SDLK_f}, [](Game& game) {
        if (Timer* timer = game.timer()) return timer->flip();
        const Gravity gravity = game.sandbox().settings().gravity;
        game.set_gravity({-gravity.x, -gravity.y});
    });
    list.group();
    steer("gravity.stronger", "Stronger gravity", SDLK_DOWN, strengthened, 1);
    steer("gravity.weaker", "Weaker gravity", SDLK_UP, strengthened, -1);
    list.add("gravity.none", "No gravity", shift(SDLK_g), [](Game& game) { game.set_gravity({0, 0}); });
    list.add("gravity.reset", "Normal gravity", {SDLK_g}, [](Game& game) { game.set_gravity({}); });
    list.group();
    list.toggle(
        "gravity.sensor", "Follow the controller's tilt", {},
        [](auto& game) -> auto& { return game.follows_tilt_sensor; });
}

void add_view_actions(ActionList& list) {
    SDL_Keycode digit = SDLK_1;
    for (const std::string_view name : view_names.spellings) {
        const View view = view_names.parse(name);
        list.add(fmt::format("view.{}", name), capitalised(name) + " view", ctrl(digit++),
                 [view](Game& game) { game.view = view; })
            .on = [view](const Game& game) { return game.view == view; };
    }
    list.add("view.swap", "Swap heat and normal views", {SDLK_v},
             [](Game& game) { game.view = game.view == View::Heat ? View::Normal : View::Heat; });
    list.toggle(
        "view.find", "Find the chosen material", ctrl_shift(SDLK_f),
        [](auto& game) -> auto& { return game.finding; });
    list.group();
    list.add("view.light", "Light effects", ctrl(SDLK_l),
             [](Game& game) { game.set_light(!game.look().light); })
        .on = [](const Game& game) { return game.look().light; };
    list.toggle(
        "view.grid", "Grid", ctrl(SDLK_g), [](auto& game) -> auto& { return game.preferences.grid; });
    list.toggle(
        "view.signs", "Signs", {}, [](auto& game) -> auto& { return game.preferences.signs; });
    list.toggle(
        "view.minimap", "Minimap", {}, [](auto& game) -> auto& { return game.preferences.minimap; });
    list.toggle(
        "view.panels", "Panels", {SDLK_TAB}, [](auto& game) -> auto& { return game.show_panels; });
    list.toggle(
        "view.full_screen", "Full screen", {SDLK_F11},
        [](auto& game) -> auto& { return game.preferences.full_screen; });

    list.repeating("camera.in", "Zoom in", ctrl(SDLK_PLUS),
                   [](Game& game) { game.camera.zoom(1, game.camera.canvas().middle()); });
    list.repeating("camera.out", "Zoom out", ctrl(SDLK_MINUS),
                   [](Game& game) { game.camera.zoom(-1, game.camera.canvas().middle()); });
    list.add("camera.fit", "Fit to the window", ctrl(SDLK_0), [](Game& game) { game.camera.fit(); });
    list.add("camera.actual", "One pixel a cell", {},
             [](Game& game) { game.camera.zoom_to(1, game.camera.canvas().middle()); });
    list.group();
    for (const Arrow arrow : arrows) {
        list.repeating(
            fmt::format("camera.{}", arrow.name), fmt::format("Pan {}", arrow.name), ctrl(arrow.key),
            [arrow](Game& game) { game.camera.pan(arrow.step * -(game.camera.canvas().height() / 10)); });
    }
}

void add_help_actions(ActionList& list) {
    list.add("help.commands", "Command palette…", ctrl(SDLK_k),
             [](Game& game) { game.show(CommandSearch{}); });
    list.add(
        "help.tour", "Take the tour", {}, [](Game& game) { game.tour.start(game); },
        [](const Game& game) { return game.timer() == nullptr && game.puzzle() == nullptr; });
    list.add("help.controls", "Controls", {SDLK_F1}, [](Game& game) { game.show(ControlsList{}); });
    list.toggle(
        "help.encyclopedia", "Encyclopedia", {SDLK_i},
        [](auto& game) -> auto& { return game.show_encyclopedia; });
    list.toggle(
        "help.inspector", "Inspector", shift(SDLK_i),
        [](auto& game) -> auto& { return game.show_inspector; });
    list.toggle(
        "help.overlay", "Timings and awake tiles", {SDLK_F3},
        [](auto& game) -> auto& { return game.show_overlay; });
}

}  // namespace

std::span<const Action> all_actions() {
    static const std::vector<Action> actions = [] {
        ActionList list;
        for (const auto add :
             {add_file_actions, add_edit_actions, add_nudges, add_tool_actions, add_ink_actions,
              add_material_actions, add_body_actions, add_joint_actions, add_time_actions, add_world_actions,
              add_view_actions, add_help_actions, add_record_actions})
            add(list);
        return std::move(list.actions);
    }();
    return actions;
}

}  // namespace scree
