#include "driven_app.hpp"
#include "playing.hpp"

namespace scree::test {
namespace {

struct OnAPhone : DrivenApp {
    OnAPhone() {
        game().files.new_world({200, 300});
        game().world.paused = true;
        SDL_SetWindowSize(app->window().handle(), 390, 844);
        frames(4);
    }

    void finger(Uint32 type, SDL_FingerID id, Point pixel) {
        SDL_Event event{};
        event.tfinger.type = type;
        event.tfinger.fingerId = id;
        event.tfinger.x = static_cast<float>(pixel.x) / 390;
        event.tfinger.y = static_cast<float>(pixel.y) / 844;
        SDL_PushEvent(&event);
        frames(2);
    }
    void tap(Point pixel) {
        finger(SDL_FINGERDOWN, 1, pixel);
        finger(SDL_FINGERUP, 1, pixel);
        frames(3);
    }
    [[nodiscard]] const Layout& layout() const { return app->interface().layout(); }
};

}  // namespace

TEST_CASE_METHOD(OnAPhone, "one finger paints a stroke that one undo takes back") {
    finger(SDL_FINGERDOWN, 1, pixel_of({20, 100}));
    finger(SDL_FINGERMOTION, 1, pixel_of({180, 100}));
    finger(SDL_FINGERUP, 1, pixel_of({180, 100}));
    CHECK(mean_x(cells_of(game().world.sandbox(), "sand")) == Approx(100).margin(8));
    tap(layout().menu.first() + Point{68, 24});
    CHECK(game().world.sandbox().counts().empty());
}

TEST_CASE_METHOD(OnAPhone, "two fingers zoom about their middle, and paint nothing") {
    const float scale = app->viewport().scale();
    const Point cell = app->viewport().cell_at({195, 400});
    finger(SDL_FINGERDOWN, 1, {165, 400});
    finger(SDL_FINGERDOWN, 2, {225, 400});
    finger(SDL_FINGERMOTION, 1, {105, 400});
    finger(SDL_FINGERMOTION, 2, {285, 400});
    finger(SDL_FINGERUP, 1, {105, 400});
    frames(20);
    finger(SDL_FINGERUP, 2, {285, 400});
    CHECK(app->viewport().scale() == Approx(3 * scale).epsilon(0.03));
    CHECK(Vec::of(app->viewport().cell_at({195, 400}) - cell).length() < 3);
    CHECK(game().world.sandbox().counts().empty());
}

TEST_CASE_METHOD(OnAPhone, "a phone's panels fold into a dock, a drawer and a menu") {
    CHECK(layout().sidebar.empty());
    CHECK(layout().canvas.height() > 680);
    tap({layout().dock.left + 112, layout().dock.bottom - 24});
    CHECK(game().tools.material == "water");
    tap({layout().dock.left + 24, layout().dock.bottom - 24});
    CHECK(layout().sidebar.width() == 390);
    tap(layout().menu.first() + Point{24, 24});
    CHECK(game().dialogs.shows<MenuList>());
}

TEST_CASE_METHOD(Playing, "a link is the site's address and the scene's code, and opens when pasted") {
    std::string copied;
    game.clipboard.system = {[&] { return copied; }, [&](const std::string& text) { copied = text; }};
    box(game, {0, 30}, {9, 39}, "stone");
    run("file.link");
    CHECK(shows<Message>());
    game.dialogs.close();
    game.preferences.site = " example.org/play/#old ";
    run("file.link");
    CHECK(copied.starts_with("https://example.org/play/#scree:"));
    CHECK(load(copied).sandbox.counts() == Counts{{"stone", 100}});
}

}  // namespace scree::test
