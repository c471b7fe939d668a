// What the panels and the canvas show, and the numbers that can be typed into them.
#include "canvas.hpp"
#include "testing.hpp"

#include "share/share_code.hpp"
#include "ui/widgets/slider.hpp"

namespace scree::test {
namespace {

using namespace std::chrono_literals;

struct Panels : Canvas {
    [[nodiscard]] const Layout& layout() const { return app->interface().layout(); }

    void enter(std::string_view number, SDL_Keycode ending = SDLK_RETURN) {
        REQUIRE(Interface::is_typing());
        type(number);
        key(ending);
    }
    void run_slowly() {
        game().world.paused = false;
        game().preferences.when_slow = WhenSlow::Ask;
        for (int frame = 0; frame < 150; ++frame) game().end_frame(15, 20ms);
        game().world.paused = true;
    }
};

// Runs of pixels that are much redder than the dusk behind them.
int lines_in(const Picture& strip) {
    int lines = 0;
    bool in_one = false;
    for (const Colour pixel : strip.pixels) {
        const bool bright = (pixel >> 16U & 255U) > 110;
        if (bright && !in_one) ++lines;
        in_one = bright;
    }
    return lines;
}

}  // namespace

TEST_CASE_METHOD(Panels, "every line one cell thick shows, however far out the camera is") {
    const Size size = GENERATE(Size{900, 500}, Size{4000, 2000});
    game().files.new_world(size);
    game().world.paused = true;
    game().preferences.light = false;
    frames(1);
    constexpr int lines = 41;
    const Ink white{.material = "wall", .colour = 0xffffffff};
    for (int line = 1; line <= lines; ++line) {
        const Point at{line * size.width / (lines + 1), line * size.height / (lines + 1)};
        game().world.edit("Paint", Paint{Box{{at.x, 0}, {at.x, 5}}, white});
        game().world.edit("Paint", Paint{Box{{0, at.y}, {5, at.y}}, white});
    }
    frames(1);
    const auto check_edges_of = [&](Rect area) {
        CHECK(lines_in(screenshot({area.left, area.top, area.right, area.top + 1})) == lines);
        CHECK(lines_in(screenshot({area.left, area.top, area.left + 1, area.bottom})) == lines);
    };
    REQUIRE(app->viewport().scale() < 1);
    check_edges_of(app->viewport().area());
    game().camera.zoom_to(8, layout().canvas.middle());
    frames(2);
    check_edges_of(layout().minimap_picture);
}

TEST_CASE_METHOD(Panels, "what the brush holds shows when its row does not") {
    const bool with_panels = GENERATE(true, false);
    game().display.show_panels = with_panels;
    move(pixel_of({200, 20}));
    std::vector<std::vector<Colour>> looks;
    const auto look = [&] {
        frames(1);
        REQUIRE(!layout().in_hand.empty());
        CHECK(std::ranges::count(looks, screenshot(layout().in_hand).pixels) == 0);
        looks.push_back(screenshot(layout().in_hand).pixels);
    };
    for (const char* material : {"tnt", "honey"}) {
        game().tools.pick(material);
        look();
    }
    game().tools.choose(InkKind::Erase);
    look();
    if (!with_panels) return;
    click(layout().in_hand.middle());
    CHECK(game().tools.ink == InkKind::Material);
    CHECK(game().palette.shelf == "food");
}

TEST_CASE_METHOD(Panels, "the light's tick tells the truth under load, and the player can insist on it") {
    const Action& light = action("view.light");
    run_slowly();
    REQUIRE(!game().look().light);
    CHECK(!light.is_on(game()));
    light.run(game());
    run_slowly();
    CHECK(game().look().light);
    CHECK(light.is_on(game()));
}

TEST_CASE_METHOD(Panels,
                 "the card about slowness keeps clear of the tour, and highlights the harmless answer") {
    game().files.new_world({640, 360});
    game().tour.start(game());
    game().display.show_overlay = true;
    run_slowly();
    run_slowly();
    frames(2);
    REQUIRE(!layout().banner.empty());
    CHECK(layout().banner.clipped(layout().tour).empty());
    CHECK(layout().cards.at(0).clipped(layout().tour).empty());
    CHECK(layout().cards.at(0).clipped(layout().banner).empty());
    const Picture banner = screenshot(layout().banner);
    const auto accent =
        static_cast<int>(std::ranges::find(banner.pixels, dark_theme.accent) - banner.pixels.begin());
    click(layout().banner.first() + Point{accent % banner.size.width + 20, banner.size.height / 2});
    CHECK(!game().frame_budget.offers_halving());
    CHECK(game().world.sandbox().size() == Size{640, 360});
}

TEST_CASE_METHOD(Panels, "a menu item opens a share code, from the clipboard or from its field") {
    const std::string code = write_share_code(world_from({"#s#"}), Shared::Scene);
    const bool was_copied = GENERATE(true, false);
    game().clipboard.system.write(was_copied ? "Try this: " + code : "a shopping list");
    action("file.code").run(game());
    frames(4);
    if (!was_copied) {
        key(SDLK_RETURN);
        REQUIRE(std::get<ShareCodeForm>(game().dialogs.current()).text.empty());
        game().clipboard.system.write(code);
        frames(3);
        key(SDLK_v, KMOD_LCTRL);
    }
    key(SDLK_RETURN);
    REQUIRE(game().world.sandbox().size() == Size{3, 1});
    CHECK(rows_of(game().world.sandbox()) == Rows{"#s#"});
}

TEST_CASE_METHOD(Panels,
                 "a part's setting can be typed, and neither Enter nor Escape there closes its form") {
    game().world.edit("Paint", Paint{Disc{{20, 20}}, {.material = "heater"}});
    game().tools.choose(tool::interact);
    click(pixel_of({20, 20}));
    frames(3);
    const auto setting = [&] { return std::get<PartForm>(game().dialogs.current()).value; };
    const Point track = layout().dialog.first() + Point{40, 85};
    double_click(track);
    CHECK(setting() == 400);
    SECTION("Enter") {
        type("12");
        CHECK(setting() == 400);
        type("30 °C");
        key(SDLK_RETURN);
        CHECK(setting() == 1230);
    }
    SECTION("Escape") {
        enter("900", SDLK_ESCAPE);
        CHECK(setting() == 400);
    }
    SECTION("no number") {
        enter("hot");
        CHECK(setting() == 400);
    }
    key(SDLK_RETURN);
    CHECK(!game().dialogs.is_open());
}

TEST_CASE_METHOD(Panels, "the brush's size, gravity and the time can be typed") {
    const Point size = layout().options.first() + Point{380, 18};
    SECTION("the size, which is kept in range") {
        double_click(size);
        enter("45");
        CHECK(game().tools.radius == 22);
        frames(30);
        double_click(size);
        enter("9999");
        CHECK(game().tools.radius == Toolbox::most_radius);
        CHECK(game().tools.material == "stone");
    }
    SECTION("gravity") {
        click(layout().sidebar.last() - Point{30, 58});
        enter("90");
        click(layout().sidebar.last() - Point{90, 58});
        enter("2,5");
        CHECK(game().world.sandbox().settings().gravity == Gravity{2.5, 0});
    }
    SECTION("the time") {
        for (int tick = 0; tick < 120; ++tick) game().world.step();
        click({layout().timeline.right + 40, 16});
        enter("0:01.5");
        CHECK(game().world.sandbox().tick() == 90);
    }
}

TEST_CASE("a typed number may have a sign, a comma, a unit or minutes") {
    CHECK(number_in(" +12.5 °C") == 12.5);
    CHECK(number_in("-0,25") == -0.25);
    CHECK(number_in("1,500") == 1500);
    CHECK(number_in("0,125") == 0.125);
    CHECK(number_in("2:30") == 150);
    for (const char* text : {"", "hot", "nan", "1e999"}) CHECK(!number_in(text));
}

}  // namespace scree::test
