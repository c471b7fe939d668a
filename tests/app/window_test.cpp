#include "canvas.hpp"
#include "testing.hpp"

namespace scree::test {
namespace {

constexpr Point water_in_palette{900, 182};

}  // namespace

TEST_CASE_METHOD(DrivenApp,
                 "the game opens on a moving scene with a hint, at the same speed on any display") {
    CHECK_THAT(game().notices.shown(), says("Drag"));
    const std::uint64_t start = game().world.sandbox().tick();
    frames(24, 144);
    CHECK(game().world.sandbox().tick() - start == 10);
    CHECK(game().world.sandbox().awake() > 0);
}

TEST_CASE_METHOD(Canvas, "a fast stroke leaves no gaps, and the right button erases") {
    press(pixel_of({10, 10}));
    move(pixel_of({300, 200}), SDL_BUTTON_LMASK);
    release(pixel_of({300, 200}));
    CHECK(game().world.sandbox().counts() == Counts{{"stone", 291}});
    click(pixel_of({10, 10}), SDL_BUTTON_RIGHT);
    CHECK(game().world.sandbox().counts() == Counts{{"stone", 290}});
}

TEST_CASE_METHOD(Canvas, "a click on a panel or out of a menu paints nothing") {
    press(water_in_palette);
    move(pixel_of({50, 50}), SDL_BUTTON_LMASK);
    release(pixel_of({50, 50}));
    click(water_in_palette);
    CHECK(game().tools.material == "water");
    click(file_menu);
    REQUIRE(Interface::has_open_menu());
    click(pixel_of({200, 200}));
    CHECK(!Interface::has_open_menu());
    CHECK(game().world.sandbox().counts().empty());
}

TEST_CASE_METHOD(Canvas, "keys pick basics and tools, but not while a search is being typed") {
    key(SDLK_5);
    CHECK(game().tools.material == "fire");
    key(SDLK_2, KMOD_LSHIFT);
    CHECK(game().tools.material == "gunpowder");
    key(SDLK_f, KMOD_LCTRL);
    frames(3);
    key(SDLK_e);
    type("egg");
    key(SDLK_RETURN);
    CHECK(game().tools.material == "egg");
    CHECK(game().tools.ink == InkKind::Material);
}

TEST_CASE_METHOD(Canvas, "the heat brushes warm, cool and hold, and the heat view shows it") {
    const auto dab = [&](SDL_Keycode tool) {
        key(tool);
        click(pixel_of({200, 200}));
        return game().world.sandbox().temperature_at({200, 200});
    };
    click(pixel_of({200, 200}));
    CHECK(dab(SDLK_w) > 25);
    CHECK(dab(SDLK_t) == Approx(500).margin(0.1));
    CHECK(dab(SDLK_c) < 499);
    key(SDLK_v);
    move(pixel_of({0, 0}));
    const Point pixel = pixel_of({200, 200});
    CHECK(screenshot(Rect::of(pixel)).pixels.front() ==
          heat_colour(game().world.sandbox().temperature_at({200, 200})));
}

TEST_CASE_METHOD(Canvas, "a drag goes on outside the window, and never sticks") {
    press(pixel_of({310, 5}));
    move(pixel_of({900, 5}), SDL_BUTTON_LMASK);
    CHECK(game().editor.is_dragging());
    SECTION("released outside") {
        release(pixel_of({900, 5}));
    }
    SECTION("the release was lost") {
        move(pixel_of({100, 100}));
    }
    SECTION("another window took over") {
        window_event(SDL_WINDOWEVENT_FOCUS_LOST);
    }
    CHECK(!game().editor.is_dragging());
    CHECK(game().world.sandbox().counts() == Counts{{"stone", 10}});
}

TEST_CASE_METHOD(Canvas, "the wheel and keys size the brush, whose outline shows") {
    REQUIRE(shows_the_world());
    move(pixel_of({100, 100}));
    SDL_Event wheel{};
    wheel.wheel.type = SDL_MOUSEWHEEL;
    wheel.wheel.preciseY = 1.5F;
    send(wheel);
    send(wheel);
    CHECK(game().tools.radius == 3);
    key(SDLK_LEFTBRACKET);
    CHECK(game().tools.radius == 2);
    CHECK(screenshot(Rect::of(pixel_of({98, 100}))).pixels[0] == 0xfff4f1ea);
}

TEST_CASE_METHOD(Canvas, "keys pick and step, but not behind a dialog") {
    key(SDLK_7);
    CHECK(game().tools.material == "oil");
    key(SDLK_n);
    CHECK(game().world.sandbox().tick() == 1);
    click(pixel_of({5, 5}));
    key(SDLK_F1);
    key(SDLK_DELETE);
    key(SDLK_1);
    key(SDLK_ESCAPE);
    CHECK(game().world.sandbox().counts() == Counts{{"oil", 1}});
    CHECK(game().tools.material == "oil");
    CHECK(!game().dialogs.is_open());
}

TEST_CASE_METHOD(Canvas, "repainting only the changed tiles shows the whole world right") {
    Random random(4);
    game().world.paused = false;
    for (int round = 0; round < 12; ++round) {
        game().world.edit("Edit", random.command({320, 240}));
        frames(3, 30);
        REQUIRE(shows_the_world());
    }
}

TEST_CASE_METHOD(Canvas, "the world is redrawn after the render device is lost") {
    // Behind the tiles' backs: only a whole repaint can show this cell.
    World& world = const_cast<World&>(game().world.cells());
    for (int tick = 0; tick < 2; ++tick) game().world.step();
    frames(1);
    *world.grid.cells().at({7, 7}) = world.materials().id_of("wall");
    frames(1);
    REQUIRE(!shows_the_world());
    SDL_Event reset{};
    reset.type = SDL_RENDER_DEVICE_RESET;
    send(reset);
    CHECK(shows_the_world());
}

TEST_CASE_METHOD(Canvas, "resizing the window never changes the world") {
    click(pixel_of({5, 5}));
    const std::uint64_t before = game().world.sandbox().hash();
    SDL_SetWindowSize(app->window().handle(), 1300, 548);
    frames(2);
    CHECK(app->viewport().area().height() == 450);
    CHECK(game().world.sandbox().hash() == before);
}

TEST_CASE_METHOD(Canvas, "the loop waits for events when paused and untouched, or minimised") {
    frames(5);
    CHECK(app->is_idle());
    key(SDLK_SPACE);
    frames(5);
    CHECK(!app->is_idle());
    window_event(SDL_WINDOWEVENT_MINIMIZED);
    const std::uint64_t tick = game().world.sandbox().tick();
    frames(5);
    CHECK(app->is_idle());
    CHECK(game().world.sandbox().tick() == tick);
    window_event(SDL_WINDOWEVENT_RESTORED);
    CHECK(game().world.sandbox().tick() == tick + 1);
}

TEST_CASE_METHOD(Canvas, "the command palette runs what is typed, and its keys do nothing else") {
    key(SDLK_k, KMOD_LCTRL);
    frames(3);
    key(SDLK_e);
    type("ellip");
    key(SDLK_RETURN);
    CHECK(game().tools.tool == &tool::ellipse);
    CHECK(game().tools.ink == InkKind::Material);
    CHECK(!game().dialogs.is_open());
}

TEST_CASE_METHOD(Canvas, "the minimap shows when zoomed in, and moves the camera without painting") {
    CHECK(app->interface().layout().minimap.empty());
    game().camera.zoom(5, pixel_of({10, 10}));
    frames(2);
    click(app->interface().layout().minimap.middle());
    const Point middle = app->viewport().cell_at(game().camera.canvas().middle());
    CHECK(Rect::of(Point{160, 120}).grown(3).contains(middle));
    CHECK(game().world.sandbox().counts().empty());
}

TEST_CASE_METHOD(Canvas, "a probe's card hides neither a pin, the minimap nor another card") {
    const Layout& layout = app->interface().layout();
    game().camera.zoom(3, pixel_of({160, 120}));
    game().display.show_overlay = true;
    game().display.view = View::Heat;
    game().tools.choose(tool::probe);
    std::vector<Rect> shown;
    for (const Point from_corner : {Point{-60, 170}, Point{-400, 200}, Point{-400, 300}}) {
        shown.push_back(Rect::of(Point{layout.canvas.right, layout.canvas.top} + from_corner));
        click(shown.back().first());
    }
    frames(2);
    REQUIRE(layout.cards.size() == 3);
    REQUIRE(!layout.minimap.empty());
    shown.push_back(layout.minimap);
    for (const Rect card : layout.cards) {
        CHECK(card.clipped(layout.canvas) == card);
        for (const Rect other : shown) CHECK(card.clipped(other).empty());
        shown.push_back(card);
    }
}

TEST_CASE_METHOD(Canvas, "a part's settings open clear of the part") {
    for (const Point cell : {Point{20, 20}, Point{300, 20}}) {
        game().world.edit("Paint", Paint{Disc{cell}, {.material = "fan"}});
        game().tools.choose(tool::interact);
        click(pixel_of(cell));
        frames(3);
        CHECK(game().dialogs.is_beside_the_world());
        const Rect form = app->interface().layout().dialog;
        CHECK(!form.empty());
        CHECK(!form.contains(pixel_of(cell)));
        key(SDLK_ESCAPE);
    }
}

TEST_CASE_METHOD(Canvas, "a long text wraps in its field, and keeps only the line ends that were typed") {
    game().dialogs.show(SignForm{{{5, 5}, ""}, true});
    frames(4);
    const std::string& text = std::get<SignForm>(game().dialogs.current()).sign.text;
    std::string typed;
    for (int word = 0; word < 20; ++word) {
        type("grès ");
        typed += "grès ";
    }
    key(SDLK_RETURN, KMOD_LCTRL);
    key(SDLK_LCTRL);  // lets it go
    type("end");
    CHECK(text == typed + "\nend");

    // At the start of the second line, Backspace takes the space that it was broken at.
    key(SDLK_HOME);
    key(SDLK_UP);
    key(SDLK_BACKSPACE);
    const std::size_t joined = text.find("sg");
    REQUIRE(joined < typed.size());
    CHECK(text == typed.erase(joined + 1, 1) + "\nend");
}

TEST_CASE_METHOD(Canvas, "letters typed during a slow frame all arrive in the next") {
    game().dialogs.show(StampForm{});
    frames(4);
    const auto queue_key = [](Uint32 change, SDL_Keycode code, Uint16 modifiers) {
        SDL_Event event{};
        event.key.type = change;
        event.key.state = change == SDL_KEYDOWN ? SDL_PRESSED : SDL_RELEASED;
        event.key.keysym = {SDL_GetScancodeFromKey(code), code, modifiers, 0};
        SDL_PushEvent(&event);
    };
    for (const char letter : std::string_view("a mill")) {
        queue_key(SDL_KEYDOWN, letter, 0);
        SDL_Event event{};
        event.text.type = SDL_TEXTINPUT;
        event.text.text[0] = letter;
        SDL_PushEvent(&event);
        queue_key(SDL_KEYUP, letter, 0);
    }
    queue_key(SDL_KEYDOWN, SDLK_LCTRL, KMOD_LCTRL);
    frames(1);
    CHECK(std::get<StampForm>(game().dialogs.current()).name == "a mill");
}

TEST_CASE_METHOD(Canvas, "Tab goes from field to field of a form") {
    game().dialogs.show(AboutForm{});
    for (const char* text : {"Mill", "Ada", "It grinds."}) {
        frames(4);
        type(text);
        key(SDLK_TAB);
    }
    CHECK(std::get<AboutForm>(game().dialogs.current()).about == About{"Mill", "Ada", "It grinds."});
}

TEST_CASE_METHOD(Canvas, "a dialog dims the menu bar, even after a menu has been used") {
    game().preferences.theme = ThemeChoice::Light;
    click(file_menu);
    key(SDLK_ESCAPE);
    key(SDLK_F2);
    frames(2);
    const auto colour_at = [&](Point pixel) { return screenshot(Rect::of(pixel)).pixels[0]; };
    CHECK(colour_at({1, 1}) != light_theme.panel);
    CHECK(colour_at({1, 1}) == colour_at(app->interface().layout().status.last()));
}

TEST_CASE_METHOD(Canvas, "the panels follow the theme and the scale") {
    const auto status = [&] { return app->interface().layout().status; };
    const int usual = status().height();
    game().preferences.theme = ThemeChoice::Light;
    game().preferences.scale = 2;
    SDL_SetWindowSize(app->window().handle(), 2048, 1200);
    frames(2);
    CHECK(status().height() == 2 * usual);
    CHECK(screenshot(Rect::of(status().last())).pixels[0] == light_theme.panel);
}

TEST_CASE_METHOD(Canvas, "every action can be run, and draws whatever it opens", "[long]") {
    for (const Action& each : all_actions()) {
        CAPTURE(each.name);
        game().editor.selection.select({0, 0, 9, 9});
        if (each.name != "file.quit" && each.name != "view.full_screen") each.run(game());
        frames(2);
        CHECK(Interface::has_open_menu() == game().dialogs.is_open());
        if (game().dialogs.is_open()) key(SDLK_ESCAPE);
        CHECK(!game().dialogs.is_open());
    }
}

TEST_CASE_METHOD(Canvas, "a file dropped on the window opens") {
    SDL_Event drop{};
    drop.drop.type = SDL_DROPFILE;
    drop.drop.file = SDL_strdup(source_file("tests/fixtures/format-1.scree").c_str());
    send(drop);
    CHECK(game().world.sandbox().about().title == "Jar");
}

}  // namespace scree::test
