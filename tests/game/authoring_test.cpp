// Checks that what a player has written, rather than painted, is never lost.
#include "play/script_reference.hpp"
#include "playing.hpp"
#include "tools/motors.hpp"

namespace scree::test {
namespace {

struct MakingAPuzzle : Playing {
    MakingAPuzzle() {
        game.puzzle_maker.add_supply();
        game.editor.selection.select({0, 0, 20, 20});
        game.puzzle_maker.add_area();
    }
    void add_goal() {
        run("edit.all");
        game.puzzle_maker.add_goal();
    }
};

struct Authoring : Playing {
    static constexpr std::string_view source = "function on_tick() state.ran = true end";

    Authoring() {
        run("time.checkpoint");
        for (int tick = 0; tick < 5; ++tick) game.tick();
        game.world.edit("Define", Define{{{"goo", "food", "Wobbles.", State::Solid, 1100, {0xffff00ff}}}});
        game.tools.pick("goo");
        game.script_editor.text = source;
        game.script_editor.note_typing();
        game.script_editor.flush();
    }
};

}  // namespace

TEST_CASE_METHOD(MakingAPuzzle, "a puzzle's unfinished rules are edits, and open again as a draft") {
    CHECK(game.documents.has_unsaved_edits());
    const Puzzle rules = game.puzzle_maker.rules();
    run("edit.undo");
    CHECK(game.puzzle_maker.rules().areas.empty());
    run("edit.redo");
    game.files.save();
    type_and_accept(folder / "draft");
    CHECK(!game.documents.has_unsaved_edits());
    game.files.new_world({9, 9});
    CHECK(game.puzzle_maker.rules() == Puzzle{});
    game.files.open(folder / "draft.scree");
    CHECK(!game.dialogs.is_open());
    CHECK(game.mode().rules().is_free);
    CHECK(game.puzzle_maker.rules() == rules);
    CHECK(*load(share_code(game.world.sandbox())).sandbox.about().puzzle_draft == rules);
}

TEST_CASE_METHOD(MakingAPuzzle, "a goal starts within reach, and one that is beyond it gets a warning") {
    run("play.puzzle");
    add_goal();
    game.puzzle_maker.tend();
    CHECK(game.puzzle_maker.doubt().empty());
    for (const int cells : {400, 500}) {
        Puzzle rules = game.puzzle_maker.rules();
        rules.goals.at(0).least = cells;
        game.puzzle_maker.change(rules);
    }
    game.puzzle_maker.tend();
    CHECK_THAT(game.puzzle_maker.doubt(), says("only 300"));
    run("edit.undo");
    CHECK(game.puzzle_maker.rules().goals.at(0).least == 150);
}

TEST_CASE_METHOD(MakingAPuzzle, "a test run reaches neither the puzzle's file nor its maker") {
    box(game, {5, 5}, {6, 5}, "sand");
    add_goal();
    const Puzzle rules = game.puzzle_maker.rules();
    const std::vector<Point> start = cells_of(game.world.sandbox(), "sand");
    game.puzzle_maker.play();
    dab({10, 10});
    run("time.pause");
    for (int tick = 0; tick < 20; ++tick) game.tick();
    CHECK(cells_of(game.documents.signed_moment().rebuild(), "sand") == start);
    game.modes.as<PuzzleMode>()->edit();
    CHECK(cells_of(game.world.sandbox(), "sand") == start);
    CHECK(game.puzzle_maker.rules() == rules);
    CHECK(game.documents.has_unsaved_edits());
}

TEST_CASE_METHOD(Authoring, "going back in time keeps the script and the invented material") {
    SECTION("to the checkpoint") {
        run("time.return");
    }
    SECTION("along the timeline") {
        game.world.seek(1);
        CHECK(game.world.history().is_rewound());
    }
    game.script_editor.tend({});
    CHECK(game.script_editor.text == source);
    CHECK(game.tools.material == "goo");
    dab({30, 20});
    CHECK(game.world.sandbox().counts().contains("goo"));
    CHECK(game.world.cells().script.source.view() == source);
}

TEST_CASE_METHOD(Playing, "undo stops at the start of a puzzle, and the way back restores the sandbox") {
    game.tools.pick("lava");
    game.tools.radius = 9;
    game.tools.choose(tool::ellipse);
    box(game, {5, 5}, {9, 9}, "stone");
    const std::uint64_t home = game.world.sandbox().hash();
    game.files.open(items_of(assets::puzzles()).front());
    game.files.discard_edits();
    run("edit.undo");
    REQUIRE(game.modes.as<PuzzleMode>() != nullptr);
    SECTION("after an attempt") {
        dab(game.world.about().puzzle->areas.front().middle());
    }
    SECTION("from a game that came next") {
        game.files.open(items_of(assets::games())[1]);
        run("edit.undo");
        CHECK(!game.mode().rules().has_panels);
    }
    SECTION("from a game whose script is turned off") {
        game.files.open(items_of(assets::games())[1]);
        run("play.script_on");
    }
    SECTION("once the history has dropped it") {
        game.world.forget_the_past();
    }
    run("play.leave");
    CHECK(game.world.sandbox().hash() == home);
    CHECK(game.documents.has_unsaved_edits());
    CHECK(!game.world.paused);
    CHECK((game.tools.material == "lava" && game.tools.radius == 9 && game.tools.tool == &tool::ellipse));
    CHECK(!action("play.leave").is_possible(game));
}

TEST_CASE_METHOD(Playing,
                 "a motor that is clicked onto a hinged wheel drives that axle from the arrow keys") {
    game.world.edit("Plank", Paint{Box{{10, 10}, {50, 13}}, {.material = "wood", .body = true}});
    game.world.edit("Wheel", Paint{Disc{{20, 24}, 8}, {.material = "iron", .body = true}});
    run("joint.hinge");
    drag({20, 24}, {20, 12});
    run("joint.motor");
    dab({21, 25});
    const std::vector<Joint>& joints = game.world.cells().body_set.joints;
    REQUIRE(joints.size() == 1);
    CHECK(joints[0].kind == JointKind::Motor);
    CHECK(joints[0].overlaps);
    CHECK(joints[0].second.body != no_body);
    CHECK(motor_advice(joints[0], game.world.cells()) == "Hold the Right or Left key to drive");
    run("edit.undo");
    CHECK(game.world.cells().body_set.joints.at(0).kind == JointKind::Hinge);
}

TEST_CASE_METHOD(Playing, "the console's help lists the functions") {
    game.script_editor.line = "help()";
    game.script_editor.run_line();
    CHECK(game.script_editor.shows_reference);
    CHECK(std::ranges::count(script_entries(), "world.set(x, y, material)", &ScriptEntry::usage) == 1);
}

TEST_CASE_METHOD(Playing, "erasing an empty selection is no edit") {
    run("edit.all");
    run("edit.delete");
    CHECK(!game.documents.has_unsaved_edits());
}

}  // namespace scree::test
