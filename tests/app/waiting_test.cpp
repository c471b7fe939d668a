// Long work goes on between frames, which never wait for it. These games have no threads and no patience, so
// each frame runs one slice of the work, and the tests do not depend on the machine's speed.
#include "disk.hpp"
#include "driven_app.hpp"
#include "playing.hpp"

namespace scree::test {
namespace {

struct WithoutThreads {
    WithoutThreads() { WorkerQueue::allow_threads(false); }
    WithoutThreads(const WithoutThreads&) = delete;
    WithoutThreads& operator=(const WithoutThreads&) = delete;
    ~WithoutThreads() { WorkerQueue::allow_threads(true); }
};

struct Impatient : WithoutThreads, DrivenApp {
    Impatient() : DrivenApp({.patience = std::chrono::nanoseconds{0}}) {
        game().world.paused = true;
        carry_out([&] { game().files.adopt({random_yard(4), {}}); });
    }

    void frame() {
        frames(1);
        WorkerQueue::run_threadless_until({});
    }
    // Returns the frames that it took.
    int finish() {
        int count = 0;
        for (; game().tasks.is_busy() || game().world.is_seeking() || game().world.is_in_a_tick(); ++count) {
            REQUIRE(count < 5000);
            frame();
        }
        return count;
    }
    int carry_out(std::function<void()> work) {
        finish();
        game().request(std::move(work));
        return finish();
    }
    std::vector<std::uint64_t> play(int ticks) {
        std::vector<std::uint64_t> hashes{hash()};
        for (; ticks > 0; --ticks) {
            game().world.step_at_once();
            hashes.push_back(hash());
        }
        return hashes;
    }
    std::uint64_t hash() { return game().world.sandbox().hash(); }

    TempFolder folder;
};

}  // namespace

TEST_CASE_METHOD(Impatient, "frames go on in the middle of a tick, and a stroke waits for its end") {
    Sandbox expected = random_yard(4);
    expected.step();
    expected.apply(Paint{Line{{9, 9}, {9, 9}}, {.material = "stone"}});
    game().tools = {.material = "stone", .radius = 0};
    game().display.show_inspector = game().display.show_overlay = true;
    frames(3);  // The camera fits the new world to the canvas.
    game().world.step();
    REQUIRE(game().world.is_in_a_tick());
    CHECK_THROWS_AS(game().world.sandbox(), std::logic_error);
    CHECK_THROWS_AS(game().world.adjust("Too soon", SettingsChange{}), std::logic_error);
    press(pixel_of({9, 9}));
    CHECK(game().editor.pointer() == Point{9, 9});
    release(pixel_of({9, 9}));
    REQUIRE(game().world.is_in_a_tick());
    CHECK(!game().documents.has_unsaved_edits());
    CHECK(finish() > 2);
    CHECK(hash() == expected.hash());
}

TEST_CASE_METHOD(Impatient, "a long seek shows its progress, and Escape leaves the world where it was") {
    const std::vector<std::uint64_t> hashes = play(20);
    game().world.seek(15);
    for (int count = 0; count < 20; ++count) frame();
    REQUIRE(game().progress());
    CHECK(game().progress()->share > 0);
    CHECK(!app->interface().layout().progress.empty());
    key(SDLK_ESCAPE);
    CHECK(!game().progress());
    CHECK(hash() == hashes.back());
    CHECK(carry_out([&] { game().world.seek(15); }) > 20);
    CHECK(hash() == hashes[15]);
    // The way there has left reverse steps.
    for (std::uint64_t tick = 14; tick > 10; --tick) {
        CHECK(carry_out([&] { game().world.seek(tick); }) == 0);
        CHECK(hash() == hashes[tick]);
    }
}

TEST_CASE_METHOD(Impatient,
                 "an edit that is made during a save stays unsaved, and quitting waits for the save") {
    const std::filesystem::path file = folder / "world.scree";
    save(random_yard(4), file);
    carry_out([&] { game().files.open(file); });
    box(game(), {1, 1}, {3, 3}, "gold");
    const std::uint64_t saved = hash();
    action("file.save").run(game());
    REQUIRE(game().tasks.is_busy());
    const bool edits = GENERATE(false, true);
    if (edits) box(game(), {5, 5}, {7, 7}, "gold");
    action("file.quit").run(game());
    CHECK(!game().files.wants_to_quit());
    CHECK(finish() > 2);
    CHECK(load(file).sandbox.hash() == saved);
    CHECK(game().files.wants_to_quit() == !edits);
    CHECK(game().dialogs.shows<UnsavedQuestion>() == edits);
}

TEST_CASE_METHOD(Impatient, "a save that is stopped leaves the old file, and the edits unsaved") {
    const std::filesystem::path file = folder / "world.scree";
    save(random_yard(4), file);
    const std::string before = read_file(file);
    carry_out([&] { game().files.open(file); });
    box(game(), {1, 1}, {3, 3}, "gold");
    action("file.save").run(game());
    game().cancel_work();
    finish();
    CHECK(read_file(file) == before);
    CHECK(game().documents.has_unsaved_edits());
    CHECK(game().notices.shown() == "Nothing was saved.");
}

TEST_CASE_METHOD(Impatient, "what is asked for during an undo is done after it, in order") {
    const std::uint64_t before = hash();
    box(game(), {1, 1}, {3, 3}, "gold");
    const std::uint64_t between = hash();
    box(game(), {5, 5}, {7, 7}, "iron");
    action("edit.undo").run(game());
    REQUIRE(game().tasks.is_blocking());
    action("edit.undo").run(game());
    const bool redoes = GENERATE(false, true);
    if (redoes) action("edit.redo").run(game());
    finish();
    CHECK(hash() == (redoes ? between : before));
}

TEST_CASE_METHOD(Impatient, "no action or click reads or changes the world in the middle of a tick",
                 "[long]") {
    Random random(GENERATE(range(0U, 4U)));
    const auto actions = all_actions();
    int frames_in_a_tick = 0;
    for (int move = 0; move < 300; ++move) {
        const Action& any =
            actions[static_cast<std::size_t>(random.between(0, static_cast<int>(actions.size()) - 1))];
        CAPTURE(move, any.name);
        if (any.menu() != "record" && any.name != "file.quit" && any.name != "view.full_screen")
            any.run(game());
        if (game().dialogs.is_open()) key(SDLK_ESCAPE);
        const Rect canvas = app->interface().layout().canvas;
        const Point pixel{random.between(canvas.left, canvas.right - 1),
                          random.between(canvas.top, canvas.bottom - 1)};
        if (!game().dialogs.is_open()) move % 2 == 0 ? press(pixel) : release(pixel);
        game().world.paused = false;
        frame();
        frames_in_a_tick += game().world.is_in_a_tick() ? 1 : 0;
    }
    CHECK(frames_in_a_tick > 100);
}

TEST_CASE("with threads, ticks that run between frames give the same world") {
    DrivenApp window({.tuning = {.threads = 2}, .patience = std::chrono::nanoseconds{0}});
    Game& game = window.game();
    game.request([&] { game.files.adopt({random_yard(4), {}}); });
    while (!game.world.about().title.empty() || game.world.tick() < 20) window.frames(1);
    game.world.paused = true;
    while (game.world.is_in_a_tick()) window.frames(1);
    Sandbox expected = random_yard(4);
    run_ticks(expected, static_cast<int>(game.world.tick()));
    CHECK(game.world.sandbox().hash() == expected.hash());
}

TEST_CASE("the world cannot be changed while the panels are laid out") {
    Game game({});
    game.lay_out([&] {
        CHECK_THROWS_AS(box(game, {0, 0}, {1, 1}, "gold"), std::logic_error);
        action("world.air").run(game);
        CHECK(game.world.settings().air);
    });
    CHECK(!game.world.settings().air);
}

}  // namespace scree::test
