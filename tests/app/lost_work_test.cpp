// Each way in which an edit could be lost. random_play_test.cpp looks for others.
#include "disk.hpp"
#include "playing.hpp"

namespace scree::test {
namespace {

// A paused world that has just been saved.
struct Saved : Playing {
    Saved() {
        game.paused = true;
        game.save();
        type_and_accept(file.string());
    }

    bool quitting_asks() {
        game.quit();
        const bool asks = shows<UnsavedQuestion>();
        game.cancel();
        return asks;
    }
    void run_ticks(int ticks) {
        for (; ticks > 0; --ticks) game.step();
    }

    std::filesystem::path file = folder / "a.scree";
};

}  // namespace

TEST_CASE_METHOD(Saved, "a gesture that goes on after a save is unsaved, and undo returns to the save") {
    const bool is_stroke = GENERATE(false, true);
    is_stroke ? game.press({10, 10}, false, false) : run("gravity.left");
    run("file.save");
    CHECK(!game.has_unsaved_edits());
    is_stroke ? game.editor.move({40, 10}, false) : run("gravity.left");
    game.editor.release();
    CHECK(game.sandbox().hash() != load(file).sandbox.hash());
    CHECK(game.title().starts_with('*'));
    CHECK(quitting_asks());
    run("edit.undo");
    CHECK(game.sandbox().hash() == load(file).sandbox.hash());
    CHECK(!game.has_unsaved_edits());
}

TEST_CASE_METHOD(Saved, "a key pressed in a drag that is given up is an edit of its own") {
    run("tool.box");
    game.press({10, 10}, false, false);
    run("gravity.flip");
    run("edit.none");
    CHECK(game.has_unsaved_edits());
    CHECK(game.history().undo_name() == "Change gravity");
    run("edit.undo");
    CHECK(game.sandbox().settings() == Settings{});
    CHECK(!game.has_unsaved_edits());
}

TEST_CASE_METHOD(Saved, "gravity that is turned during a stroke leaves the stroke one undo step") {
    game.press({10, 10}, false, false);
    run("gravity.flip");
    game.editor.move({40, 10}, false);
    game.editor.release();
    run("edit.undo");
    CHECK(game.sandbox().hash() == load(file).sandbox.hash());
}

TEST_CASE_METHOD(Saved, "rewinding to before an edit does not make it saved") {
    run_ticks(10);
    dab({30, 20});
    game.seek(5);
    CHECK(game.sandbox().counts().empty());
    CHECK(quitting_asks());

    game.preferences.author = "Ann";
    run("file.save");
    CHECK_THAT(game.notice, says("without the edits that come later"));
    CHECK(load(file).sandbox.about().author == "Ann");
    run("time.present");
    CHECK(game.sandbox().counts().contains("sand"));
    CHECK(game.has_unsaved_edits());
}

TEST_CASE_METHOD(Saved, "a new title is unsaved until it is undone") {
    game.describe({"Jar", "", "Holds sand."});
    CHECK(game.has_unsaved_edits());
    run("edit.undo");
    CHECK(game.sandbox().about() == About{});
    CHECK(!game.has_unsaved_edits());
    run("edit.redo");
    CHECK(game.sandbox().about().title == "Jar");
}

TEST_CASE_METHOD(Saved, "an edit made behind the Open dialog is asked about") {
    game.choose_file_to_open();
    game.set_gravity({1, 0});  // as a controller's stick does
    type_and_accept(file.string());
    CHECK(shows<UnsavedQuestion>());
}

TEST_CASE_METHOD(Saved, "an attempt at a puzzle is asked about") {
    game.open(items_of(assets::puzzles()).front());
    dab(game.puzzle()->areas.front().middle());
    CHECK(quitting_asks());
}

TEST_CASE_METHOD(Playing, "clearing drops the title and the credits, and keeps gravity") {
    Sandbox jar = blank({20, 20});
    jar.about() = {"Jar", "Ann", "Holds sand.", {{"Pot", "Al"}}};
    game.adopt({std::move(jar), {}});
    game.preferences.author = "Bo";
    game.set_gravity({1, 0});
    run("world.clear");
    CHECK(game.title() == "*Untitled - Scree");
    CHECK(game.sandbox().settings().gravity == Gravity{1, 0});
    CHECK(game.signed_about() == About{"", "Bo", ""});
    run("edit.undo");
    CHECK(game.signed_about() == About{"Jar", "Bo", "Holds sand.", {{"Jar", "Ann"}, {"Pot", "Al"}}});
}

}  // namespace scree::test
