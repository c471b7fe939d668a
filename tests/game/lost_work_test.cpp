// Each way in which an edit could be lost. random_play_test.cpp looks for others.
#include "disk.hpp"
#include "playing.hpp"
#include "scene/replay.hpp"

namespace scree::test {
namespace {

// A paused world that has just been saved.
struct Saved : Playing {
    Saved() {
        game.world.paused = true;
        game.files.save();
        type_and_accept(file.string());
    }

    bool quitting_asks() {
        game.files.quit();
        const bool asks = shows<UnsavedQuestion>();
        game.dialogs.close();
        return asks;
    }
    void run_ticks(int ticks) {
        for (; ticks > 0; --ticks) game.world.step();
    }

    std::filesystem::path file = folder / "a.scree";
};

}  // namespace

TEST_CASE_METHOD(Saved, "a gesture that goes on after a save is unsaved, and undo returns to the save") {
    const bool is_stroke = GENERATE(false, true);
    is_stroke ? game.editor.press({10, 10}, false, false) : run("gravity.left");
    run("file.save");
    CHECK(!game.documents.has_unsaved_edits());
    is_stroke ? game.editor.move({40, 10}, false) : run("gravity.left");
    game.editor.release();
    CHECK(game.world.sandbox().hash() != load(file).sandbox.hash());
    CHECK(game.title().starts_with('*'));
    CHECK(quitting_asks());
    run("edit.undo");
    CHECK(game.world.sandbox().hash() == load(file).sandbox.hash());
    CHECK(!game.documents.has_unsaved_edits());
}

TEST_CASE_METHOD(Saved, "the name that is offered for a file is free, unless it is the world's own") {
    const auto offered = [&](const char* name) {
        run(name);
        std::string text = std::get<FileChooser>(game.dialogs.current()).name;
        game.dialogs.close();
        return text;
    };
    CHECK(offered("file.save_as") == "a.scree");
    write_file(folder / "a.png", "");
    write_file(folder / "a 2.png", "");
    CHECK(offered("file.picture") == "a 3.png");
    game.files.new_world({60, 40});
    About about;
    about.title = "a";
    game.documents.describe(about);
    CHECK(offered("file.save") == "a 2.scree");
}

TEST_CASE_METHOD(Saved, "quitting asks about a recording that is being taken") {
    run("record.take");
    run_ticks(3);
    game.files.quit();
    CHECK(shows<RecordingQuestion>());
    CHECK(!game.files.wants_to_quit());
    game.files.quit();
    CHECK(game.files.wants_to_quit());
}

TEST_CASE_METHOD(Playing, "a puzzle opens again with what was built in it, but not with its own solution") {
    const auto open = [&] {
        game.files.open(items_of(assets::puzzles()).front());
        game.before_drawing();
        return game.modes.as<PuzzleMode>();
    };
    open()->build_anew(true);
    game.before_drawing();
    run("play.leave");
    CHECK(open()->cells_used() == 0);

    dab(game.world.about().puzzle->areas.front().middle());
    game.before_drawing();
    const Counts built = game.world.sandbox().counts();
    run("play.leave");
    CHECK(open()->cells_used() > 0);
    CHECK(game.world.sandbox().counts() == built);
    CHECK(!game.documents.has_unsaved_edits());
}

TEST_CASE_METHOD(Saved, "a key pressed in a drag that is given up is an edit of its own") {
    run("tool.box");
    game.editor.press({10, 10}, false, false);
    run("gravity.flip");
    run("edit.none");
    CHECK(game.documents.has_unsaved_edits());
    CHECK(game.world.history().undo_name() == "Change gravity");
    run("edit.undo");
    CHECK(game.world.sandbox().settings() == Settings{});
    CHECK(!game.documents.has_unsaved_edits());
}

TEST_CASE_METHOD(Saved, "gravity that is turned during a stroke leaves the stroke one undo step") {
    game.editor.press({10, 10}, false, false);
    run("gravity.flip");
    game.editor.move({40, 10}, false);
    game.editor.release();
    run("edit.undo");
    CHECK(game.world.sandbox().hash() == load(file).sandbox.hash());
}

TEST_CASE_METHOD(Saved, "rewinding to before an edit does not make it saved") {
    run_ticks(10);
    dab({30, 20});
    game.world.seek(5);
    CHECK(game.world.sandbox().counts().empty());
    CHECK(quitting_asks());

    game.preferences.author = "Ann";
    run("file.save");
    CHECK_THAT(game.notices.shown(), says("without the edits that come later"));
    CHECK(game.documents.has_unsaved_edits());
    CHECK(load(file).sandbox.about().author == "Ann");
    run("time.present");
    CHECK(game.world.sandbox().counts().contains("sand"));
    CHECK(game.documents.has_unsaved_edits());
}

TEST_CASE_METHOD(Saved, "an undo in the past takes back one edit, and not all that came later") {
    for (const int x : {10, 30}) {
        run_ticks(10);
        box(game, {x, 0}, {x, 0}, "wood");
    }
    game.world.seek(5);
    run("edit.undo");
    CHECK(cells_of(game.world.sandbox(), "wood") == std::vector<Point>{{10, 0}});
    CHECK(quitting_asks());
    run("edit.redo");
    CHECK(game.world.sandbox().counts() == Counts{{"wood", 2}});
}

TEST_CASE_METHOD(Saved, "a new title is unsaved until it is undone") {
    game.documents.describe({"Jar", "", "Holds sand."});
    CHECK(game.documents.has_unsaved_edits());
    run("edit.undo");
    CHECK(game.world.sandbox().about() == About{});
    CHECK(!game.documents.has_unsaved_edits());
    run("edit.redo");
    CHECK(game.world.sandbox().about().title == "Jar");
}

TEST_CASE_METHOD(Saved, "an edit made behind the Open dialog is asked about") {
    game.files.choose_file_to_open();
    game.mode().set_gravity({1, 0});  // as a controller's stick does
    type_and_accept(file.string());
    CHECK(shows<UnsavedQuestion>());
}

TEST_CASE_METHOD(Saved, "an attempt at a puzzle is asked about") {
    game.files.open(items_of(assets::puzzles()).front());
    dab(game.world.about().puzzle->areas.front().middle());
    CHECK(quitting_asks());
}

TEST_CASE_METHOD(Saved, "saving over another game's work takes a question") {
    Game other({}, OpenedFile{file, load(file)});
    box(other, {0, 0}, {1, 1}, "iron");
    other.files.save();
    REQUIRE(!other.dialogs.is_open());
    const std::string theirs = read_file(file);
    box(game, {0, 0}, {2, 2}, "wood");
    game.files.quit();
    game.files.save();
    REQUIRE(shows<OverwriteQuestion>());
    CHECK(read_file(file) == theirs);
    CHECK(folder.names() == std::vector<std::string>{"a.scree"});
    SECTION("cancel") {
        game.dialogs.close();
        CHECK(game.documents.has_unsaved_edits());
        CHECK(!game.files.wants_to_quit());
    }
    SECTION("save as") {
        game.files.choose_file_to_save();
        type_and_accept(std::get<FileChooser>(game.dialogs.current()).name);
        CHECK(load(folder / "a copy.scree").sandbox.counts() == Counts{{"wood", 9}});
        CHECK(read_file(file) == theirs);
        CHECK(game.files.wants_to_quit());
    }
    SECTION("overwrite") {
        game.files.overwrite();
        CHECK(load(file).sandbox.counts() == Counts{{"wood", 9}});
        CHECK(game.files.wants_to_quit());
        other.files.save();
        CHECK(std::holds_alternative<OverwriteQuestion>(other.dialogs.current()));
    }
    SECTION("revert, and not after that") {
        game.dialogs.close();
        run("file.revert");
        CHECK(game.world.sandbox().counts() == Counts{{"iron", 4}});
        const bool undone = GENERATE(false, true);
        if (undone) run("edit.undo");
        game.files.save();
        CHECK(shows<OverwriteQuestion>() == undone);
    }
}

TEST_CASE_METHOD(Saved, "a file has changed if its contents have, whatever its date and size say") {
    std::string bytes = read_file(file);
    const auto written = std::filesystem::last_write_time(file);
    SECTION("one bit differs") {
        bytes.back() ^= 1;
        write_file(file, bytes);
        std::filesystem::last_write_time(file, written);
        game.files.save();
        CHECK(shows<OverwriteQuestion>());
    }
    SECTION("it is touched, or deleted") {
        std::filesystem::last_write_time(file, written + std::chrono::hours(1));
        if (GENERATE(false, true)) std::filesystem::remove(file);
        game.files.save();
        CHECK(!game.dialogs.is_open());
        CHECK(read_file(file) == bytes);
    }
}

TEST_CASE_METHOD(Saved, "a world that undo brings back is unsaved if its file has since been replaced") {
    game.files.new_world({9, 9});
    game.files.choose_file_to_save();
    game.files.use_chosen(file);
    run("edit.undo");
    CHECK(game.title() == "*a.scree (paused) - Scree");
}

TEST_CASE_METHOD(Playing, "a fill with a colour, or with the colour's eraser, stops at other colours") {
    constexpr Colour red = 0xffff0000;
    constexpr Colour blue = 0xff0000ff;
    const auto cells_in = [&](Colour colour) {
        std::ptrdiff_t count = 0;
        for (int y = 0; y < 40; ++y) {
            const auto row = game.world.sandbox().world().grid.colours(y);
            for (int x = 0; x < 60; ++x) count += row[x] == colour ? 1 : 0;
        }
        return count;
    };
    box(game, {0, 0}, {29, 39}, "stone");
    box(game, {30, 0}, {59, 39}, "wood");
    game.world.edit("Decorate", Paint{Box{{5, 5}, {14, 14}, 1}, {.colour = red}});
    game.tools = {.tool = &tool::fill, .ink = InkKind::Decorate};
    game.tools.colour = blue;
    dab({10, 10});
    CHECK(cells_in(blue) == 64);
    dab({20, 20});
    CHECK(cells_in(blue) == 30 * 40 - 36);
    CHECK(cells_in(red) == 36);

    const bool by_right_button = GENERATE(false, true);
    if (!by_right_button) run("ink.uncolour");
    game.editor.press({10, 10}, by_right_button, false);
    game.editor.release();
    CHECK(cells_in(blue) == 30 * 40 - 100);
    CHECK(cells_in(red) == 36);
    save_replay(game.world.history().replay(), folder / "replay.json");
    CHECK(load(folder / "replay.json").sandbox.hash() == game.world.sandbox().hash());

    // A scene's plain fill goes by material alone.
    game.world.edit("Fill", Paint{Fill{{10, 10}}, {.colour = red}});
    CHECK(cells_in(red) == 30 * 40);
}

TEST_CASE_METHOD(Playing, "clearing drops the title and the credits, and keeps gravity") {
    Sandbox jar = blank({20, 20});
    jar.about() = {"Jar", "Ann", "Holds sand.", {{"Pot", "Al"}}};
    game.files.adopt({std::move(jar), {}});
    game.preferences.author = "Bo";
    game.mode().set_gravity({1, 0});
    run("world.clear");
    CHECK(game.title() == "*Untitled - Scree");
    CHECK(game.world.sandbox().settings().gravity == Gravity{1, 0});
    CHECK(game.documents.signed_about() == About{"", "Bo", ""});
    run("edit.undo");
    CHECK(game.documents.signed_about() ==
          About{"Jar", "Bo", "Holds sand.", {{"Jar", "Ann"}, {"Pot", "Al"}}});
}

}  // namespace scree::test
