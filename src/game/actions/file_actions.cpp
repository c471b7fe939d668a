#include "file_actions.hpp"

#include "share/code_text.hpp"

namespace scree {

void add_file_actions(ActionList& list) {
    list.add("file.new", "New world…", ctrl('n'),
             [](Game& game) { game.dialogs.show(NewWorldForm{world_to_fit(game.camera.canvas().size())}); });
    list.add("file.browse", "Examples and saves…", ctrl('b'),
             [](Game& game) { game.files.browse(Shelf::Examples); });
    const auto is_online = [](const Game& game) { return game.options.network != nullptr; };
    list.add(
        "file.gallery", "Gallery…", ctrl_shift('b'), [](Game& game) { game.gallery.browse(); }, is_online);
    list.add("file.recent", "Recent files…", ctrl_shift('o'),
             [](Game& game) { game.files.browse(Shelf::Recent); });
    list.add("file.open", "Open…", ctrl('o'), [](Game& game) { game.files.choose_file_to_open(); });
    list.add("file.code", "Open a share code…", {}, [](Game& game) {
        std::string copied = game.clipboard.system.read();
        game.dialogs.show(ShareCodeForm{holds_share_code(copied) ? std::move(copied) : ""});
    });
    list.add(
        "file.revert", "Revert to the saved file", {}, [](Game& game) { game.files.revert(); },
        [](const Game& game) { return game.documents.has_file(); });
    list.group();
    list.add("file.save", "Save", ctrl('s'), [](Game& game) { game.files.save(); });
    list.add("file.save_as", "Save as…", ctrl_shift('s'),
             [](Game& game) { game.files.choose_file_to_save(); });
    list.add("file.picture", "Export picture…", ctrl('e'),
             [](Game& game) { game.files.choose_file_to_save(FileChooser::Mode::Save, ".png"); });
    list.add(
        "file.share", "Copy share code", ctrl_shift('c'),
        [](Game& game) { game.clipboard.copy_share_code(); },
        [](const Game& game) { return !game.editor.is_dragging(); });
    list.add(
        "file.link", "Copy link", {}, [](Game& game) { game.clipboard.copy_link(); },
        [](const Game& game) { return !game.editor.is_dragging(); });
    list.add(
        "file.publish", "Publish to the gallery…", {}, [](Game& game) { game.gallery.offer_to_publish(); },
        is_online);
    list.add("file.replay", "Save a replay…", ctrl_shift('e'),
             [](Game& game) { game.files.choose_file_to_save(FileChooser::Mode::Replay, ".json"); });
    list.add("file.about", "Title and description…", ctrl('i'), [](Game& game) {
        About about = game.documents.signed_about();
        if (about.author.empty()) about.author = game.preferences.author;
        game.dialogs.show(AboutForm{about});
    });
    list.group();
    list.add("file.settings", "Settings…", {key::f(2)},
             [](Game& game) { game.dialogs.show(PreferencesForm{}); });
    list.add(
        "file.quit", "Quit", ctrl('q'), [](Game& game) { game.files.quit(); },
        [](const Game& game) { return !game.options.browser; });
}

}  // namespace scree
