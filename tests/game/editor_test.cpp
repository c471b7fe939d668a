#include <set>

#include "disk.hpp"
#include "input/controls.hpp"
#include "playing.hpp"
#include "tick_clock.hpp"
#include "tools/part_settings.hpp"

namespace scree::test {

using namespace std::chrono_literals;

TEST_CASE_METHOD(Playing,
                 "Shift snaps a line's angle and squares a box, and nothing lands before the release") {
    game.tools = {.material = "stone", .tool = &tool::line, .radius = 0};
    game.editor.press({5, 5}, false, false);
    game.editor.move({25, 7}, true);
    CHECK(game.editor.preview().shapes == std::vector<Shape>{Line{{5, 5}, {25, 5}}});
    CHECK(game.world.sandbox().counts().empty());
    run("edit.none");
    game.editor.release();
    CHECK(!game.documents.has_unsaved_edits());

    run("tool.box");
    game.editor.press({10, 10}, false, false);
    game.editor.move({6, 19}, true);
    run("nudge.right_1");
    game.editor.release();
    CHECK(cells_of(game.world.sandbox(), "stone").front() == Point{2, 10});
    CHECK(game.world.sandbox().counts() == Counts{{"stone", 100}});
}

TEST_CASE_METHOD(Playing, "mirrors and the grid place a gesture, which is one undo step") {
    game.tools = {.material = "stone", .tool = &tool::box, .mirror_across = true, .mirror_down = true};
    game.preferences.snap = true;
    drag({1, 1}, {9, 2});
    CHECK(game.world.sandbox().counts() == Counts{{"stone", 4 * 16 * 8}});
    CHECK(game.world.sandbox().material_at({44, 32}).name == "stone");
    run("edit.undo");
    CHECK(game.world.sandbox().counts().empty());
    CHECK(!game.documents.has_unsaved_edits());
}

TEST_CASE_METHOD(Playing, "a tool paints over everything, into empty space, or over one material") {
    box(game, {0, 0}, {9, 0}, "stone");
    box(game, {10, 0}, {19, 0}, "wood");
    game.tools = {.material = "iron", .tool = &tool::box};
    const auto [over, counts] =
        GENERATE(table<Over, Counts>({{Over::Everything, {{"iron", 30}}},
                                      {Over::Empty, {{"iron", 10}, {"stone", 10}, {"wood", 10}}},
                                      {Over::One, {{"iron", 10}, {"wood", 10}}}}));
    game.tools.over = over;
    drag({0, 0}, {29, 0});
    CHECK(game.world.sandbox().counts() == counts);
}

TEST_CASE_METHOD(Playing, "a selection passes over other cells, and off the edge, without harm to either") {
    box(game, {5, 5}, {8, 6}, "wood");
    box(game, {12, 0}, {12, 39}, "stone");
    const std::uint64_t before = game.world.sandbox().hash();
    run("tool.select");
    drag({5, 5}, {8, 6});
    for (const char* way : {"nudge.right_1", "nudge.left_1"}) {
        for (int step = 0; step < 54; ++step) run(way);
    }
    for (int turn = 0; turn < 4; ++turn) run("edit.rotate");
    CHECK(game.world.sandbox().hash() == before);
    run("edit.cut");
    CHECK(game.world.sandbox().counts() == Counts{{"stone", 40}});
    run("edit.paste");
    game.editor.press({30, 30}, false, false);
    CHECK(cells_of(game.world.sandbox(), "wood").front() == Point{28, 29});
    run("world.crop");
    CHECK(game.world.sandbox().size() == Size{4, 2});
}

TEST_CASE_METHOD(Playing, "flipping gravity says so, unless there is none to flip") {
    run("gravity.none");
    run("gravity.flip");
    CHECK_THAT(game.notices.shown(), !says("flipped"));
    run("gravity.reset");
    run("gravity.flip");
    CHECK_THAT(game.notices.shown(), says("flipped"));
}

TEST_CASE_METHOD(Playing, "a handful is held against gravity, and flies on when it is let go") {
    game.files.new_world({200, 100});
    box(game, {15, 90}, {25, 99}, "sand");
    run("tool.grab");
    game.tools.radius = 8;
    game.editor.press({20, 95}, false, false);
    game.editor.move({20, 30}, false);
    for (int tick = 0; tick < 200; ++tick) game.tick();
    const auto held =
        std::ranges::count_if(cells_of(game.world.sandbox(), "sand"), [](Point at) { return at.y < 40; });
    CHECK(held > 100);
    for (int x = 24; x <= 60; x += 4) {
        game.editor.move({x, 30}, false);
        game.tick();
    }
    game.editor.release();
    for (int tick = 0; tick < 60; ++tick) game.tick();
    CHECK(mean_x(cells_of(game.world.sandbox(), "sand")) > 100);
    CHECK(game.world.sandbox().counts() == Counts{{"sand", 110}});
}

TEST_CASE_METHOD(Playing, "the eyedropper takes a material, or while decorating, a colour") {
    game.world.edit("Paint", Paint{Disc{{5, 5}}, {.material = "iron", .colour = 0xff123456}});
    run("tool.pick");
    dab({5, 5});
    CHECK(game.tools.material == "iron");
    CHECK(game.tools.tool == &tool::brush);
    run("ink.colour");
    run("tool.pick");
    dab({5, 5});
    CHECK(game.tools.colour == 0xff123456);
}

TEST_CASE_METHOD(Playing, "undo covers clear, resize, open, the checkpoint and revert") {
    dab({30, 20});
    game.files.save();
    type_and_accept(folder / "a");
    const std::uint64_t saved = game.world.sandbox().hash();
    for (int tick = 0; tick < 7; ++tick) game.tick();
    const std::uint64_t checkpoint = game.world.sandbox().hash();
    run("time.checkpoint");
    game.tick();
    const std::uint64_t before = game.world.sandbox().hash();
    SECTION("clear") {
        run("world.clear");
        CHECK(game.world.sandbox().counts().empty());
    }
    SECTION("resize") {
        game.world.edit("Resize", Resize{{9, 9}});
    }
    SECTION("open") {
        game.files.open(items_of(assets::scenes())[1]);
    }
    SECTION("the checkpoint") {
        run("time.return");
        CHECK(game.world.sandbox().hash() == checkpoint);
    }
    SECTION("revert") {
        run("file.revert");
        CHECK(game.world.sandbox().hash() == saved);
        CHECK(!game.documents.has_unsaved_edits());
    }
    REQUIRE(game.world.sandbox().hash() != before);
    run("edit.undo");
    CHECK(game.world.sandbox().hash() == before);
    CHECK(game.title().ends_with("a.scree - Scree"));
}

TEST_CASE_METHOD(Playing, "leaving the hourglass goes back to the world that was open") {
    const std::uint64_t before = game.world.sandbox().hash();
    HourglassMode::start(game, 10);
    game.tick();
    HourglassMode::start(game, 30);
    game.mode().leave_scratch();
    CHECK(game.modes.as<HourglassMode>() == nullptr);
    CHECK(game.world.sandbox().hash() == before);
    CHECK(game.world.history().redo_name().empty());
}

TEST_CASE_METHOD(Playing, "Interact flips a switch, a probe follows the charge, and a reset clears it") {
    box(game, {0, 5}, {20, 5}, "copper");
    box(game, {0, 5}, {0, 5}, "battery");
    box(game, {8, 4}, {10, 6}, "switch");
    run("tool.probe");
    dab({20, 5});
    run("tool.interact");
    for (const bool closed : {false, true}) {
        if (closed) dab({9, 5});
        for (int tick = 0; tick < 30; ++tick) game.tick();
        CHECK(game.probes.all().at(0).samples.back().charged == closed);
    }
    run("world.sparks");
    CHECK(!game.world.sandbox().is_charged({20, 5}));
}

TEST_CASE_METHOD(Playing, "a probe snaps from an empty cell to a wire within two cells") {
    box(game, {0, 5}, {20, 5}, "copper");
    box(game, {15, 6}, {15, 6}, "wall");
    for (const auto& [clicked, pinned] :
         {std::pair<Point, Point>{{10, 7}, {10, 5}}, {{10, 8}, {10, 8}}, {{15, 6}, {15, 6}}}) {
        game.probes.pin_or_remove(clicked, 0, false, game.world.sandbox());
        CHECK(game.probes.all().at(0).at == pinned);
        game.probes.pin_or_remove(clicked, 0, false, game.world.sandbox());
        CHECK(game.probes.all().empty());
    }
}

TEST_CASE("speeds scale the ticks, and the cap on catching up") {
    for (const int doublings : {-3, -1, 1, 3}) {
        TickClock clock;
        int ticks = 0;
        for (int frame = 0; frame < 120; ++frame) ticks += clock.advance(16'666'675ns, doublings);
        CHECK(ticks == 120 * std::exp2(doublings));
    }
    CHECK(TickClock().advance(5s, 3) == 16);
}

TEST_CASE("zooming keeps the cell under the pointer, and ends at the fit") {
    Camera camera;
    camera.frame({40, 70, 1640, 970}, {3840, 2160});
    const Point pointer{1400, 200};
    for (int notch = 0; notch < 14; ++notch) {
        const Point before = camera.viewport().cell_at(pointer);
        camera.zoom(1, pointer);
        const Point drift = camera.viewport().cell_at(pointer) - before;
        CHECK(std::max(std::abs(drift.x), std::abs(drift.y)) <= (camera.viewport().scale() < 3 ? 2 : 0));
    }
    CHECK(camera.viewport().scale() == 48);
    camera.pan({1'000'000, 0});
    CHECK(camera.viewport().area().left == camera.canvas().middle().x);
    camera.zoom(-30, pointer);
    CHECK(camera.shows_everything());
}

TEST_CASE_METHOD(Playing, "a slow machine loses the light first, and is then offered half the resolution") {
    game.files.new_world({640, 360});
    const auto frames = [&](double ms, int count) {
        for (; count > 0; --count) game.end_frame(ms, 20ms);
    };
    frames(11, 500);
    frames(300, 3);
    frames(5, 200);
    CHECK(game.look().light);
    frames(15, 150);
    CHECK(!game.look().light);
    CHECK(!game.frame_budget.offers_halving());
    SECTION("asked") {
        frames(15, 100);
        CHECK(game.frame_budget.offers_halving());
        CHECK(game.world.sandbox().size() == Size{640, 360});
    }
    SECTION("unasked, and not again once that is undone") {
        game.preferences.when_slow = WhenSlow::Halve;
        frames(15, 100);
        CHECK(game.world.sandbox().size() == Size{320, 180});
        run("edit.undo");
        frames(15, 300);
        CHECK(game.world.sandbox().size() == Size{640, 360});
    }
    frames(1, 600);
    CHECK(game.look().light);
}

TEST_CASE_METHOD(Playing,
                 "every action is in a menu and can be searched for, and keys are shared only by design") {
    std::set<std::string> labels;
    for (const Action& each : all_actions()) {
        CAPTURE(each.name);
        CHECK(std::ranges::count(menus, each.menu(), &Menu::name) == 1);
        CHECK(labels.insert(each.label).second);
        if (!each.is_possible(game)) continue;
        CHECK(std::ranges::count(find_actions(each.label, game), &each) == 1);
        const auto rivals = std::ranges::count_if(all_actions(), [&](const Action& other) {
            return other.shortcut == each.shortcut && other.is_possible(game);
        });
        CHECK((rivals == 1 || each.shortcut == Shortcut{}));
    }
    CHECK(find_actions("FILL fl", game).front()->name == "tool.fill");
}

TEST_CASE("shortcuts work on AZERTY") {
    CHECK(shortcut_of({SDL_SCANCODE_W, SDLK_z, KMOD_LCTRL, 0}) == action("edit.undo").shortcut);
    CHECK(shortcut_of({SDL_SCANCODE_1, SDLK_AMPERSAND, 0, 0}) == action("basic.sand").shortcut);
    CHECK(shortcut_of({SDL_SCANCODE_6, SDLK_MINUS, 0, 0}) == action("basic.wood").shortcut);
    CHECK(shortcut_of({SDL_SCANCODE_6, SDLK_MINUS, KMOD_LCTRL, 0}) == action("camera.out").shortcut);
    CHECK(shortcut_of({SDL_SCANCODE_3, SDLK_3, KMOD_LCTRL | KMOD_LSHIFT, 0}) == action("view.heat").shortcut);
    CHECK(shortcut_of({SDL_SCANCODE_6, SDLK_6, KMOD_LCTRL | KMOD_LSHIFT, 0}) ==
          action("view.pressure").shortcut);
    CHECK(shortcut_of({SDL_SCANCODE_0, 0xe0, KMOD_LCTRL, 0}) == action("camera.fit").shortcut);
    CHECK(shortcut_of({SDL_SCANCODE_RIGHTBRACKET, SDLK_DOLLAR, 0, 0}) == action("shape.larger").shortcut);
    CHECK(shortcut_of({SDL_SCANCODE_SEMICOLON, SDLK_m, 0, 0}) == action("tool.select").shortcut);
}

TEST_CASE_METHOD(Playing, "the eyedropper takes a part's settings, and what a melt is of") {
    const Ink ink = GENERATE(
        Ink{.material = "molten tin"}, Ink{.material = "spout", .of = "molten tin", .rate = 0.5},
        Ink{.material = "heater", .setting = 1500}, Ink{.material = "diode", .facing = Facing::Left});
    game.world.edit("Paint", Paint{Disc{{5, 5}}, ink});
    game.tools = {.radius = 0};
    run("tool.pick");
    dab({5, 5});
    dab({9, 5});
    CHECK(settings_at(game.world.cells(), {9, 5}) == settings_at(game.world.cells(), {5, 5}));
    // Choosing from the palette drops the settings. The facing stays, as it does after a turn by key.
    game.tools.pick(game.tools.material);
    game.tools.facing.reset();
    dab({13, 5});
    CHECK(settings_at(game.world.cells(), {13, 5}) != settings_at(game.world.cells(), {5, 5}));
}

}  // namespace scree::test
