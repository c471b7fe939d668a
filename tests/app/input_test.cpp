// Input that must never be lost, stuck or misplaced.
#include "canvas.hpp"
#include "testing.hpp"

namespace scree::test {
namespace {

SDL_Event left_button(Uint32 type) {
    SDL_Event event{};
    event.button.type = type;
    event.button.button = SDL_BUTTON_LEFT;
    return event;
}

SDL_Event window_change(SDL_WindowEventID change) {
    SDL_Event event{};
    event.window.type = SDL_WINDOWEVENT;
    event.window.event = static_cast<Uint8>(change);
    return event;
}

void queue_keystroke(SDL_Keycode code, Uint16 modifiers = 0) {
    SDL_Event event{};
    event.key.keysym = {SDL_GetScancodeFromKey(code), code, modifiers, 0};
    for (const bool pressed : {true, false}) {
        event.key.type = pressed ? SDL_KEYDOWN : SDL_KEYUP;
        event.key.state = pressed ? SDL_PRESSED : SDL_RELEASED;
        SDL_PushEvent(&event);
    }
}

struct Escaping : Canvas {
    void escape_and_play_on() {
        REQUIRE(Interface::has_open_menu());
        key(SDLK_ESCAPE);
        CHECK(!Interface::has_open_menu());
        key(SDLK_2);
        CHECK(game().tools.material == "water");
        click(pixel_of({300, 230}));
        CHECK(game().world.sandbox().counts() == Counts{{"water", 1}});
    }
};

}  // namespace

TEST_CASE_METHOD(Escaping,
                 "one Escape closes a menu and its submenu, and the keys and the brush work again") {
    click(file_menu);
    SECTION("the menu alone") {}
    SECTION("with the pointer on Record") {
        const Point record{100, 385};
        click(record);
        frames(2);
        REQUIRE(screenshot(Rect::of(record + Point{248, 20})).pixels[0] == dark_theme.popup);
    }
    escape_and_play_on();
}

TEST_CASE_METHOD(Escaping, "Escape closes every drop-down and popup") {
    const Layout& layout = app->interface().layout();
    SECTION("the speed") {
        click({layout.menu.right - 65, 16});
    }
    SECTION("what is painted over") {
        click(layout.options.first() + Point{520, 18});
    }
    SECTION("a material's menu") {
        click({layout.sidebar.left + 40, layout.in_hand.bottom + 160}, SDL_BUTTON_RIGHT);
    }
    game().tools.pick("stone");
    escape_and_play_on();
}

TEST_CASE_METHOD(Canvas, "a release that was missed ends its gesture, and the next click works") {
    game().tools.choose(tool::line);
    press(pixel_of({10, 10}));
    move(pixel_of({50, 10}), SDL_BUTTON_LMASK);
    SECTION("the pointer came back with no button down") {
        move(pixel_of({60, 10}));
    }
    SECTION("the focus left") {
        window_event(SDL_WINDOWEVENT_FOCUS_LOST);
    }
    SECTION("nothing told of it") {}
    press(pixel_of({10, 100}));
    move(pixel_of({29, 100}), SDL_BUTTON_LMASK);
    release(pixel_of({29, 100}));
    CHECK(game().world.sandbox().counts() == Counts{{"stone", 20}});
}

TEST_CASE_METHOD(Canvas, "a missed release clicks no button, and leaves no control following the pointer") {
    const Layout& layout = app->interface().layout();
    SECTION("a button") {
        press(layout.tools.first() + Point{20, 50});
        window_event(SDL_WINDOWEVENT_FOCUS_LOST);
        CHECK(game().tools.tool == &tool::brush);
    }
    SECTION("the gravity dial") {
        const Point dial{layout.sidebar.left + 42, layout.sidebar.bottom - 25};
        press(dial);
        const Gravity aimed = game().world.sandbox().settings().gravity;
        move(dial - Point{20, 30});
        frames(2);
        CHECK(game().world.sandbox().settings().gravity == aimed);
    }
    CHECK(!Interface::is_busy());
}

TEST_CASE("a press that SDL drops, because it missed the release before, is made up for") {
    constexpr Uint32 left = SDL_BUTTON_LMASK;
    MouseButtons buttons;
    buttons.follow(left_button(SDL_MOUSEBUTTONDOWN));
    CHECK(!buttons.needs_polling(true));
    std::optional<SDL_Event> end;
    if (GENERATE(true, false)) {
        end = buttons.missed_before(window_change(SDL_WINDOWEVENT_FOCUS_LOST));
    } else {
        buttons.follow(window_change(SDL_WINDOWEVENT_LEAVE));
        CHECK(!buttons.missed_according_to({left, left, false}));
        end = buttons.missed_according_to({left, 0, false});
    }
    REQUIRE(end);
    CHECK(MouseButtons::is_cancellation(end->button));
    buttons.follow(*end);
    CHECK(!buttons.missed_according_to({left, 0, false}));
    CHECK(!buttons.missed_according_to({left, left, false}));  // a click in another window
    CHECK(!buttons.needs_polling(false));

    const auto press = GENERATE(true, false) ? buttons.missed_according_to({left, left, true})
                                             : buttons.missed_before(left_button(SDL_MOUSEBUTTONUP));
    REQUIRE(press);
    CHECK(press->type == SDL_MOUSEBUTTONDOWN);
    buttons.follow(*press);
    CHECK(!buttons.missed_before(left_button(SDL_MOUSEBUTTONUP)));
    CHECK(!buttons.needs_polling(true));
}

TEST_CASE_METHOD(Canvas, "the tour waits for the player to pour, whatever else is done first") {
    game().tour.start(game());
    game().world.edit("Clear", SettingsChange{.flow = false});
    game().tour.follow(game());
    CHECK(game().tour.index() == 0);
    game().world.edit("Paint", Paint{Disc{{5, 5}}, {.material = "sand"}});
    game().tour.follow(game());
    CHECK(game().tour.index() == 1);
}

TEST_CASE_METHOD(Canvas, "the tour's Next stays under the pointer, and no double click on its card paints") {
    const Layout& layout = app->interface().layout();
    game().tour.start(game());
    frames(2);
    const Rect card = layout.tour;
    SECTION("Next") {
        for (int stop = 1; stop < Tour::length; ++stop) {
            click(card.last() - Point{60, 26});
            CHECK(game().tour.index() == stop);
            CHECK(layout.tour == card);
        }
    }
    SECTION("Skip") {
        const Point skip = card.last() - Point{160, 26};
        REQUIRE(app->viewport().area().contains(skip));
        double_click(skip);
        CHECK(layout.tour.empty());
    }
    CHECK(game().world.sandbox().counts().empty());
}

TEST_CASE_METHOD(Canvas, "text input is on only while a field has the keyboard") {
    CHECK(SDL_IsTextInputActive() == SDL_FALSE);
    key(SDLK_f, KMOD_LCTRL);
    frames(3);
    CHECK(SDL_IsTextInputActive() == SDL_TRUE);
    key(SDLK_ESCAPE);
    frames(2);
    CHECK(SDL_IsTextInputActive() == SDL_FALSE);
}

TEST_CASE_METHOD(Canvas, "keys that were pressed before text input came on still write") {
    game().dialogs.show(StampForm{});
    for (int wait = 0; wait < 3; ++wait) queue_keystroke(SDLK_LSHIFT);
    queue_keystroke(SDLK_m, KMOD_LSHIFT);
    for (const char letter : std::string_view("ill 2")) queue_keystroke(letter);
    frames(12);
    CHECK(std::get<StampForm>(game().dialogs.current()).name == "Mill 2");
}

}  // namespace scree::test
