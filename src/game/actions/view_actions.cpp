#include "view_actions.hpp"

#include <fmt/core.h>

#include "names.hpp"
#include "view/folding.hpp"

namespace scree {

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

}  // namespace scree
