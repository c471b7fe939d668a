#include <cstdlib>
#include <thread>

#include "disk.hpp"
#include "play.hpp"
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
    void paint() { game->world.edit("Paint", Paint{Disc{{9, 9}, 3}, {.material = "gold"}}); }
    bool offers_to_restore() { return std::holds_alternative<RestoreQuestion>(game->dialogs.current()); }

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
    CHECK_THAT(game->notices.shown(), says("settings were reset"));
}

TEST_CASE_METHOD(AtHome, "work that was never saved is offered once its game has gone") {
    start();
    paint();
    wait_until_idle();
    const std::uint64_t hash = game->world.sandbox().hash();
    CHECK(!Game({.user_folder = home.path()}).dialogs.is_open());

    start().dialogs.close();
    start();
    REQUIRE(offers_to_restore());
    game->files.restore(std::get<RestoreQuestion>(game->dialogs.current()).slot);
    CHECK(game->world.sandbox().hash() == hash);
    CHECK(game->documents.has_unsaved_edits());
    SECTION("and again, after a second crash") {
        start();
        CHECK(offers_to_restore());
    }
    SECTION("even after an undo, which has nothing to go back to") {
        game->world.undo();
        wait_until_idle();
        start();
        CHECK(offers_to_restore());
    }
    SECTION("but not after it is given up") {
        game->files.quit();
        game->files.discard_edits();
        start();
        CHECK(!offers_to_restore());
    }
}

TEST_CASE_METHOD(AtHome, "an autosave that cannot be written says why, until it works again") {
    home.write("autosave", "in the way");
    start();
    for (int edit = 0; edit < 2; ++edit) {
        paint();
        wait_until_idle();
        CHECK_THAT(game->notices.shown(), says("Cannot autosave") && says("autosave is a file"));
        CHECK_THAT(game->title(), says("(not autosaved)"));
    }
    std::filesystem::remove(home / "autosave");
    game->end_frame(0, Autosave::while_running);
    wait_until_idle();
    CHECK(game->notices.shown().empty());
    CHECK_THAT(game->title(), !says("autosaved"));
    CHECK(newest_files_in(home / "autosave", {".scree"}).size() == 1);
}

TEST_CASE_METHOD(AtHome, "the autosave outlives the deletion of its folder") {
    start();
    paint();
    wait_until_idle();
    std::filesystem::remove_all(home / "autosave");
    paint();
    wait_until_idle();
    start();
    CHECK(offers_to_restore());
}

TEST_CASE_METHOD(AtHome, "a user folder that cannot be made is named as the cause by all that needs it") {
    const std::filesystem::path folder = home.write("share", "in the way") / "scree";
    PreferenceFile settings(folder);
    settings.keep({.toured = true});
    std::optional<std::string> failure;
    while (!(failure = settings.take_failure())) std::this_thread::yield();
    CHECK_THAT(*failure, says("settings.json") && says("share is a file"));

    game.emplace(PlayOptions{.user_folder = folder});
    game->editor.selection.select({0, 0, 4, 2});
    game->clipboard.save_stamp("Block");
    CHECK_THAT(std::get<Message>(game->dialogs.current()).lines.at(0), says("share is a file"));
}

TEST_CASE_METHOD(AtHome, "two games keep each other's settings and autosaves") {
    start().preferences.favourites = {"lava", "oil"};
    start();
    {
        Game other({.user_folder = home.path()});
        other.preferences.theme = ThemeChoice::Light;
        other.preferences.solved = {"make it rain"};
        other.preferences.favourites = {"oil", "gold"};
        box(other, {0, 0}, {3, 3}, "iron");
        other.end_frame(0, Autosave::after_an_edit);
    }
    game->preferences.grid = true;
    game->preferences.solved = {"fill the cup"};
    game->preferences.favourites.emplace_back("ice");
    paint();
    wait_until_idle();
    CHECK(newest_files_in(home / "autosave", {".scree"}).size() == 2);
    game->preferences.snap = true;
    game->files.quit();
    game->files.discard_edits();

    const Preferences kept = start().preferences;
    CHECK(offers_to_restore());
    CHECK((kept.theme == ThemeChoice::Light && kept.grid && kept.snap));
    CHECK(kept.solved == std::vector<std::string>{"make it rain", "fill the cup"});
    CHECK(kept.favourites == std::vector<std::string>{"oil", "gold", "ice"});
}

#ifdef __linux__
TEST_CASE("an empty or a relative XDG_DATA_HOME is ignored") {
    const auto folder_with = [](const char* value) {
        const char* const old = std::getenv("XDG_DATA_HOME");
        const std::string before = old != nullptr ? old : "";
        setenv("XDG_DATA_HOME", value, 1);
        std::filesystem::path folder = platform_user_folder();
        old != nullptr ? setenv("XDG_DATA_HOME", before.c_str(), 1) : unsetenv("XDG_DATA_HOME");
        return folder;
    };
    CHECK(folder_with("/data") == "/data/scree");
    CHECK(folder_with("") == home_folder() / ".local/share/scree");
    CHECK(folder_with("data") == home_folder() / ".local/share/scree");
}
#endif

TEST_CASE_METHOD(AtHome, "a stamp has a thumbnail, and brings its own materials to another world") {
    Catalogue more = builtin_materials();
    const std::string name = GENERATE("aspic", "jelly");
    more.push_back({name, "food", "Wobbles.", State::Solid, 1100, {0xffff00ff}});
    game.emplace(PlayOptions{.materials = more, .user_folder = home.path()});
    game->world.edit("Paint", Paint{Box{{0, 0}, {3, 1}}, {.material = name}});
    game->editor.selection.select({0, 0, 4, 2});
    game->clipboard.save_stamp("../wobble");
    game->clipboard.save_stamp("../wobble");

    start().files.browse(Shelf::Stamps);
    std::vector<LibraryItem> items = std::get<SceneBrowser>(game->dialogs.current()).items;
    std::erase_if(items, [](const LibraryItem& item) { return item.built_in != nullptr; });
    REQUIRE(items.size() == 2);
    const ThumbnailCache::Card& card = game->thumbnails.card_of(items[0]);
    wait_until_idle();
    CHECK(card.preview.about.title == "../wobble");
    CHECK(card.preview.thumbnail.size == Size{4, 2});
    game->clipboard.take_stamp(items[0]);
    game->editor.press({50, 50}, false, false);
    CHECK(game->world.sandbox().counts().at(name == "jelly" ? "jelly 2" : name) ==
          8);  // Jelly is also built in.
}

}  // namespace scree::test
