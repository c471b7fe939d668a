#include <thread>

#include "disk.hpp"
#include "playing.hpp"

namespace scree::test {
namespace {

struct AtHome {
    Game& start() { return game.emplace(PlayOptions{.user_folder = home.path()}); }
    void wait_until_idle() {
        game->end_frame(0, Autosave::after_an_edit);
        while (game->is_busy()) {
            std::this_thread::yield();
            game->end_frame(0, {});
        }
    }
    void paint() { game->edit("Paint", Paint{Disc{{9, 9}, 3}, {.material = "gold"}}); }
    bool offers_to_restore() { return std::holds_alternative<RestoreQuestion>(game->dialog()); }

    TempFolder home;
    std::optional<Game> game;
};

}  // namespace

TEST_CASE_METHOD(AtHome, "settings persist, and a damaged file only resets them") {
    const Preferences chosen{.theme = ThemeChoice::Light,
                             .scale = 1.5,
                             .window = {1024, 600},
                             .light = false,
                             .snap = true,
                             .grid_cells = 5,
                             .when_slow = WhenSlow::Halve,
                             .toured = true,
                             .solved = {"fill the cup"},
                             .author = "Zoë",
                             .favourites = {"lava"},
                             .recent_files = {"/a b.scree"},
                             .recent_colours = {0x80102030}};
    start().preferences = chosen;
    CHECK(start().preferences == chosen);
    game.reset();
    home.write("settings.json", read_file(source_file("tests/fixtures/settings-1.json")));
    CHECK(start().preferences == chosen);
    game.reset();
    home.write("settings.json",
               GENERATE("", "{\"theme\": \"li", "[1]", "{\"scale\": 1e9}", "{\"favourites\": [3]}"));
    CHECK(start().preferences == Preferences{.toured = true});
    CHECK_THAT(game->notice, says("settings were reset"));
}

TEST_CASE_METHOD(AtHome, "work that was never saved is offered once its game has gone") {
    start();
    paint();
    wait_until_idle();
    const std::uint64_t hash = game->sandbox().hash();
    CHECK(!Game({.user_folder = home.path()}).has_dialog());

    start().cancel();
    start();
    REQUIRE(offers_to_restore());
    game->restore(std::get<RestoreQuestion>(game->dialog()).slot);
    CHECK(game->sandbox().hash() == hash);
    CHECK(game->has_unsaved_edits());
    SECTION("and again, after a second crash") {
        start();
        CHECK(offers_to_restore());
    }
    SECTION("but not after it is given up") {
        game->quit();
        game->discard_edits();
        start();
        CHECK(!offers_to_restore());
    }
}

TEST_CASE_METHOD(AtHome, "an autosave that cannot be written says so") {
    home.write("autosave", "in the way");
    start();
    paint();
    wait_until_idle();
    game->end_frame(0, {});
    CHECK_THAT(game->notice, says("Cannot autosave"));
}

TEST_CASE_METHOD(AtHome, "a stamp has a thumbnail, and brings its own materials to another world") {
    Catalogue more = builtin_materials();
    more.push_back({"jelly", "food", "Wobbles.", State::Solid, 1100, {0xffff00ff}});
    game.emplace(PlayOptions{.materials = more, .user_folder = home.path()});
    game->edit("Paint", Paint{Box{{0, 0}, {3, 1}}, {.material = "jelly"}});
    game->editor.selection.select({0, 0, 4, 2});
    game->save_stamp("../wobble");
    game->save_stamp("../wobble");

    start().browse(Shelf::Stamps);
    std::vector<LibraryItem> items = std::get<SceneBrowser>(game->dialog()).items;
    std::erase_if(items, [](const LibraryItem& item) { return item.built_in != nullptr; });
    REQUIRE(items.size() == 2);
    const Library::Card& card = game->library.card_of(items[0]);
    wait_until_idle();
    CHECK(card.preview.about.title == "../wobble");
    CHECK(card.preview.thumbnail.size == Size{4, 2});
    game->take_stamp(items[0]);
    game->press({50, 50}, false, false);
    CHECK(game->sandbox().counts().at("jelly") == 8);
}

}  // namespace scree::test
