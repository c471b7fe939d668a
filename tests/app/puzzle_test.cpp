#include "puzzle.hpp"

#include "assets.hpp"
#include "driven_app.hpp"
#include "playing.hpp"
#include "scene/replay.hpp"

namespace scree::test {
namespace {

// A grain falls down a shaft, and must be stopped above its floor.
constexpr std::string_view shaft = R"({"title": "Shaft", "legend": {"s": "sand", "#": "stone"},
    "rows": ["#s#....", "#.#....", "#.#....", "#.#.#..", "#.#....", "###...."],
    "puzzle": {"palette": [{"material": "Wood", "cells": 4}], "hint": "Plug it", "stars": [2, 1],
        "areas": [{"from": [1, 3], "to": [5, 3]}, {"from": [5, 3], "to": [6, 4]}],
        "goals": [{"text": "Caught", "material": "sand", "from": [1, 2], "to": [1, 2], "after": 30},
                  {"text": "Dry", "material": "water", "from": [0, 0], "to": [6, 5], "most": 0}],
        "solution": [{"shape": "disc", "at": [1, 3], "material": "wood"}]}})";

struct InAShaft : Playing {
    InAShaft() { game.files.adopt(load_bytes(shaft, "shaft")); }

    void paint(Point cell, int radius, bool erasing = false) {
        game.tools.radius = radius;
        game.editor.press(cell, erasing, false);
        game.editor.release();
    }
    void run(int ticks) {
        action("time.pause").run(game);
        for (int tick = 0; tick < ticks; ++tick) game.tick();
    }
};

bool comes_out(Sandbox sandbox, bool with_solution) {
    const Puzzle& puzzle = *sandbox.about().puzzle;
    if (with_solution) {
        build_solution(puzzle, sandbox.world(), [&](const Paint& step) { sandbox.apply(step); });
        CHECK(stars_for(puzzle, cells_used(puzzle, sandbox.world())) == 3);
    }
    AttemptWatch watch;
    bool was_given_up = false;
    for (int tick = 0; tick < 2400 && !is_solved(puzzle, sandbox.world()); ++tick) {
        sandbox.step();
        if (with_solution) watch.follow(puzzle, sandbox);
        was_given_up = was_given_up || watch.verdict() != AttemptWatch::Verdict::Open;
    }
    CHECK(!was_given_up);
    return is_solved(puzzle, sandbox.world());
}

}  // namespace

TEST_CASE("each puzzle is solved by its solution whatever the dice say, and not by waiting", "[long]") {
    REQUIRE(assets::puzzles().size() == 30);
    for (const LibraryItem& item : items_of(assets::puzzles())) {
        for (std::uint64_t seed = 0; seed < 3; ++seed) {
            CAPTURE(item.name, seed);
            const auto open = [&] { return load_bytes(item.built_in->bytes, item.name, {.seed = seed}); };
            CHECK(open().warnings.empty());
            CHECK(folded(open().sandbox.about().title) == item.name);
            CHECK(comes_out(open().sandbox, true));
            CHECK((seed > 0 || !comes_out(open().sandbox, false)));
        }
    }
}

TEST_CASE_METHOD(InAShaft, "a puzzle takes only its palette, in its areas, while the supply lasts") {
    CHECK(game.world.paused);
    paint({3, 3}, 9);
    CHECK(cells_of(game.world.sandbox(), "wood") == std::vector<Point>{{1, 3}, {3, 3}, {5, 3}, {6, 3}});
    paint({5, 4}, 0);
    CHECK(game.world.sandbox().counts().at("wood") == 4);
    paint({3, 3}, 9, true);
    CHECK(game.world.sandbox().counts() == Counts{{"sand", 1}, {"stone", 14}});
    game.tools.pick("lava");
    paint({3, 3}, 9);
    CHECK(!game.world.sandbox().counts().contains("lava"));
}

TEST_CASE("no action gets round a puzzle's rules", "[long]") {
    for (const Action& each : all_actions()) {
        CAPTURE(each.name);
        Game game(PlayOptions{}, OpenedFile{"", load_bytes(shaft, "shaft")});
        each.run(game);
        if (game.world.about().title == "The Descent" || each.name == "play.leave") continue;
        game.dialogs.close();
        game.editor.press({1, 0}, false, false);
        game.editor.move({1, 2}, false);
        game.editor.tick(false);
        game.editor.release();
        Counts counts = game.world.sandbox().counts();
        CHECK(counts["wood"] <= 4);
        counts.erase("wood");
        CHECK(counts == Counts{{"sand", 1}, {"stone", 14}});
        CHECK(game.world.sandbox().settings() == Settings{.flow = false, .debris = false});
    }
}

TEST_CASE_METHOD(InAShaft,
                 "a failed run goes back to building, and a solved one is remembered and can be replayed") {
    paint({3, 3}, 0);
    run(60);
    CHECK(!game.mode().has_done_its_job());
    paint({1, 3}, 0);  // only goes back
    CHECK((game.modes.as<PuzzleMode>()->is_building() && game.world.paused));
    CHECK(game.world.sandbox().counts().at("wood") == 1);
    paint({1, 3}, 0);
    run(29);
    CHECK(!game.mode().has_done_its_job());
    game.tick();
    CHECK(game.mode().has_done_its_job());
    CHECK(game.preferences.solved == std::vector<std::string>{"shaft"});

    save_replay(game.world.history().replay(), folder / "proof.json");
    const std::uint64_t ticks = game.world.history().replay().ticks();
    Sandbox replayed = load(folder / "proof.json").sandbox;
    run_ticks(replayed, static_cast<int>(ticks));
    CHECK(is_solved(*replayed.about().puzzle, replayed.world()));
}

TEST_CASE_METHOD(InAShaft, "the shown solution earns no tick, and free play can be undone") {
    paint({3, 3}, 0);
    game.modes.as<PuzzleMode>()->build_anew(true);
    CHECK(cells_of(game.world.sandbox(), "wood") == std::vector<Point>{{1, 3}});
    run(30);
    CHECK(game.mode().has_done_its_job());
    CHECK(game.preferences.solved.empty());
    game.modes.as<PuzzleMode>()->leave();
    CHECK(action("ink.heat").is_possible(game));
    game.world.undo();
    CHECK(!action("ink.heat").is_possible(game));
}

TEST_CASE_METHOD(InAShaft, "a run that comes to rest unsolved says so, until the player builds again") {
    PuzzleMode& mode = *game.modes.as<PuzzleMode>();
    run(60);
    CHECK(mode.verdict() == AttemptWatch::Verdict::Open);
    for (int tick = 0; tick < 240; ++tick) game.tick();
    CHECK(mode.verdict() == AttemptWatch::Verdict::AtRest);
    mode.build_again();
    CHECK(mode.verdict() == AttemptWatch::Verdict::Open);
}

TEST_CASE_METHOD(InAShaft, "free play is no edit") {
    game.modes.as<PuzzleMode>()->leave();
    CHECK(!game.documents.has_unsaved_edits());
    paint({5, 1}, 0);
    CHECK(game.documents.has_unsaved_edits());
}

TEST_CASE_METHOD(DrivenApp, "a double click on Free play presses nothing else") {
    game().files.adopt(load_bytes(shaft, "shaft"));
    frames(2);
    const Point free_play = app->interface().layout().sidebar.last() - Point{30, 22};
    move(free_play);
    click(free_play);
    frames(3);
    REQUIRE(game().mode().rules().is_free);
    click(free_play);
    frames(3);
    CHECK(game().world.history().undo_name() == "Leave the puzzle");
}

TEST_CASE("a puzzle keeps its rules in a save, a scene and a share code") {
    const Sandbox original = load_bytes(shaft, "shaft").sandbox;
    const TempFolder folder;
    save(original, folder / "a.scree");
    save(original, folder / "a.json");
    for (const auto& file :
         {folder / "a.scree", folder / "a.json", std::filesystem::path(share_code(original))}) {
        CHECK(load(file).sandbox.about().puzzle->hint == "Plug it");
        CHECK(comes_out(load(file).sandbox, true));
        CHECK(!comes_out(load(file).sandbox, false));
    }
}

TEST_CASE("a faulty puzzle is refused with its place and cause") {
    const auto with = [](std::string_view from, std::string_view to) {
        return scene(replaced(std::string(shaft), from, to));
    };
    CHECK_THROWS_WITH(with("Wood", "wod"), says("palette") && says("did you mean"));
    CHECK_THROWS_WITH(with("Wood", "empty"), says("cannot hold"));
    CHECK_THROWS_WITH(with(R"("goals")", R"("aims")"), says(R"("goals" is missing)"));
    CHECK_THROWS_WITH(with(R"("most": 0)", R"("most": 0, "least": 1)"), says("least"));
    CHECK_THROWS_WITH(with(R"("material": "wood")", R"("heat": 50)"), says("a shape and a material"));
    CHECK_THROWS_WITH(with(R"("cells": 4})", R"("cells": 4}, {"material": "wood", "cells": 1})"),
                      says("twice"));
    CHECK_THROWS_WITH(with(R"("water")", R"("molten tin")"), says(R"(write "molten metal")"));
}

TEST_CASE("a puzzle that cannot work as it was meant to gives a warning") {
    const auto warning_with = [](std::string_view from, std::string_view to) {
        return load_bytes(replaced(std::string(shaft), from, to), "shaft").warnings.at(0);
    };
    CHECK_THAT(warning_with(R"([1, 2], "to": [1, 2])", R"([1, 9], "to": [1, 9])"),
               says("goals[0]") && says("outside the world"));
    CHECK_THAT(warning_with(R"("material": "wood")", R"("material": "iron")"), says("not in the palette"));
}

TEST_CASE("the tour comes once, and moves on as the player does what it asks") {
    const TempFolder home;
    {
        Game game({.user_folder = home.path()});
        const auto draw = [&] {
            game.editor.press({50, 50}, false, false);
            game.editor.release();
            game.end_frame(0, {});
            return game.tour.index();
        };
        REQUIRE(game.tour.stop() != nullptr);
        CHECK(draw() == 1);
        CHECK(draw() == 1);
        game.tools.pick("stone");
        CHECK(draw() == 2);
        game.tools.pick_species("person");
        CHECK(draw() == 2);
        game.tools.choose(tool::grab);
        game.world.step();
        CHECK(draw() == 3);
        game.world.undo();
        game.end_frame(0, {});
        CHECK(game.tour.index() == 4);
        game.tour.next(game);
        CHECK(game.tour.stop() == nullptr);
    }
    CHECK(Game({.user_folder = home.path()}).tour.stop() == nullptr);
}

TEST_CASE_METHOD(DrivenApp, "the window skips the tour, and shows, runs and leaves a solved puzzle",
                 "[long]") {
    const Layout& layout = app->interface().layout();
    const auto click_on = [&](Point pixel) {
        move(pixel);
        click(pixel);
    };
    action("help.tour").run(game());
    frames(2);
    const std::uint64_t revision = game().world.history().revision();
    click_on(layout.tour.last() - Point{160, 26});
    CHECK(game().tour.stop() == nullptr);
    CHECK(game().world.history().revision() == revision);

    game().files.open(items_of(assets::puzzles()).front());
    frames(2);
    click_on(layout.sidebar.last() - Point{50, 56});  // Hint
    CHECK(!layout.banner.empty());
    click_on(layout.sidebar.last() - Point{50, 56});  // Solution
    click_on(layout.sidebar.last() - Point{50, 92});  // Run
    for (int frame = 0; frame < 100 && !game().mode().has_done_its_job(); ++frame) {
        for (int tick = 0; tick < 10; ++tick) game().tick();
        frames(1);
    }
    frames(2);
    click_on(layout.banner.last() - Point{60, 26});
    CHECK(game().world.sandbox().about().title == "The thirsty crow");
}

}  // namespace scree::test
