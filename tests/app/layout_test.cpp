// The simple layout, the hidden interface, and the ways back from each state of the window.
#include "canvas.hpp"
#include "testing.hpp"

namespace scree::test {
namespace {

struct Layouts : Canvas {
    [[nodiscard]] const Layout& layout() const { return app->interface().layout(); }

    void click_on(Point pixel) {
        move(pixel);
        click(pixel);
    }
};

}  // namespace

TEST_CASE("Escape folds the simple layout again after a stray key, and leaves the full one alone") {
    Game game{PlayOptions{}};
    game.preferences.simple = GENERATE(false, true);
    action("tool.line").run(game);
    CHECK_FALSE(Folding::of(game).tools);
    action("edit.none").run(game);
    CHECK(Folding::of(game).tools == game.preferences.simple);
    CHECK((game.tools.tool == &tool::brush) == game.preferences.simple);
}

TEST_CASE("only a first start is simple, and the choice is remembered") {
    const TempFolder home;
    const PlayOptions options{.user_folder = home.path()};
    SECTION("a new player") {
        CHECK(Game(options).preferences.simple);
        {
            Game game(options);
            CHECK(game.preferences.simple);
            action("view.simple").run(game);
        }
        CHECK(!Game(options).preferences.simple);
    }
    SECTION("settings from before there was a choice") {
        home.write("settings.json", R"({"format": 1})");
        CHECK(!Game(options).preferences.simple);
    }
}

TEST_CASE_METHOD(Layouts, "the simple layout unfolds what a key needs, and leaves the canvas its size") {
    const Size canvas = layout().canvas.size();
    action("view.simple").run(game());
    frames(2);
    REQUIRE(layout().tools.empty());
    CHECK(layout().canvas.size() == canvas);
    SECTION("a tile") {
        click_on(layout().sidebar.first() + Point{180, 40});
        CHECK(game().tools.material == "water");
    }
    SECTION("a tool") {
        key(SDLK_l);
        CHECK(!layout().options.empty());
        CHECK(layout().folded.materials);
        key(SDLK_b);
        CHECK(layout().options.empty());
    }
    SECTION("a search") {
        key(SDLK_f, KMOD_LCTRL);
        frames(3);
        type("honey");
        key(SDLK_RETURN);
        CHECK(game().tools.material == "honey");
        frames(2);
        key(SDLK_ESCAPE);
        CHECK(layout().folded.materials);
    }
    SECTION("everything") {
        click_on(layout().unfold_button.middle());
        CHECK(!game().preferences.simple);
        CHECK(!layout().tools.empty());
    }
}

TEST_CASE_METHOD(Layouts, "every ink has a way back to the material") {
    key(GENERATE(SDLK_d, SDLK_w, SDLK_e));
    REQUIRE(game().tools.ink != InkKind::Material);
    SECTION("Escape") {
        key(SDLK_ESCAPE);
    }
    SECTION("the brush") {
        click_on(layout().tools.first() + Point{21, 12});
    }
    SECTION("the cross") {
        click_on({layout().in_hand.right - 16, layout().in_hand.middle().y});
    }
    CHECK(game().tools.ink == InkKind::Material);
}

TEST_CASE_METHOD(Layouts, "the encyclopedia closes by its cross and by Escape") {
    key(SDLK_i);
    REQUIRE(!layout().encyclopedia.empty());
    SECTION("Escape") {
        key(SDLK_ESCAPE);
    }
    SECTION("the cross") {
        click_on({layout().encyclopedia.right - 30, layout().encyclopedia.top + 24});
    }
    CHECK(layout().encyclopedia.empty());
}

TEST_CASE_METHOD(Layouts, "a paused world says so, and a click on the sign plays on without painting") {
    game().preferences.paused_sign = Preferences{}.paused_sign;
    frames(2);
    REQUIRE(!layout().paused.empty());
    click_on(layout().paused.middle());
    CHECK(!game().world.paused);
    CHECK(layout().paused.empty());
    CHECK(game().world.sandbox().counts().empty());
}

TEST_CASE_METHOD(Layouts, "Tab leaves only the world, which fills the window") {
    game().files.new_world({640, 360});
    move({300, 300});
    key(SDLK_TAB);
    CHECK(!layout().play.empty());
    frames(8, 2);
    const Rect window = Rect::of(app->window().size());
    CHECK(app->viewport().area().clipped(window) == window);
    CHECK((layout().menu.empty() && layout().in_hand.empty() && layout().play.empty()));
    SECTION("Escape") {
        key(SDLK_ESCAPE);
    }
    SECTION("the card at the top") {
        move({window.middle().x, 30});
        frames(2);
        click_on({window.middle().x, 30});
    }
    CHECK(!layout().menu.empty());
}

TEST_CASE_METHOD(Layouts, "clearing the world offers to bring it back") {
    click_on(pixel_of({200, 200}));
    key(SDLK_DELETE);
    frames(2);
    REQUIRE(layout().play.size() == 1);
    click_on(layout().play.front().middle());
    CHECK(game().world.sandbox().material_at({200, 200}).name == "stone");
}

TEST_CASE_METHOD(Layouts, "a screenshot frames what the camera shows once it is zoomed in") {
    game().camera.zoom_to(8, layout().canvas.middle());
    key(SDLK_F12);
    const Rect crop = game().capture.choices.framing.crop;
    CHECK(crop == game().camera.cells_in_view());
    CHECK(crop.width() < 100);
}

TEST_CASE_METHOD(Layouts, "another scene starts at normal speed, with its light") {
    game().world.paused = false;
    game().world.speed_doublings = -2;
    game().preferences.when_slow = WhenSlow::Ask;
    for (int frame = 0; frame < 150; ++frame) game().end_frame(15, std::chrono::milliseconds(20));
    REQUIRE(!game().look().light);
    game().files.new_world({60, 40});
    CHECK(game().look().light);
    CHECK(game().world.speed_doublings == 0);
}

TEST_CASE_METHOD(Layouts, "giving up the gallery's address goes back to the scenes") {
    game().files.browse(Shelf::Recent);
    game().gallery.browse();
    frames(3);
    REQUIRE(game().dialogs.shows<GalleryAddressForm>());
    key(SDLK_ESCAPE);
    REQUIRE(game().dialogs.shows<SceneBrowser>());
    CHECK(std::get<SceneBrowser>(game().dialogs.current()).shelf == Shelf::Recent);
}

}  // namespace scree::test
