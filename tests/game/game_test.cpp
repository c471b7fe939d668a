#include "disk.hpp"
#include "playing.hpp"
#include "tick_clock.hpp"

namespace scree::test {

using namespace std::chrono_literals;

TEST_CASE("a second is sixty ticks on any display") {
    const int hertz = GENERATE(30, 60, 75, 144, 240);
    TickClock clock;
    int ticks = 0;
    for (int frame = 0; frame < hertz * 10; ++frame)
        ticks += clock.advance(std::chrono::nanoseconds(1s) / hertz + 1ns);
    CHECK(ticks == 600);
}

TEST_CASE("a stall gives two ticks, and its backlog is dropped") {
    TickClock clock;
    CHECK(clock.advance(5003ms) == 2);
    CHECK(clock.advance(16ms) == 0);
    CHECK(clock.advance(1ms) == 1);
}

TEST_CASE("cells stay square, and the pointer finds them, in any window") {
    const Rect canvas = GENERATE(Rect{200, 30, 1480, 750}, Rect{0, 0, 700, 1100}, Rect{0, 0, 2000, 400});
    const Viewport viewport(canvas, {640, 360});
    const Rect area = viewport.area();
    CHECK(area.clipped(canvas) == area);
    CHECK(std::abs(area.width() * 360 - area.height() * 640) <= 640);
    CHECK(viewport.cell_at({area.left, area.top}) == Point{0, 0});
    CHECK(viewport.cell_at({area.right - 1, area.bottom - 1}) == Point{639, 359});
    CHECK(viewport.cell_at({area.left - 1, area.top}).x == -1);
}

TEST_CASE("a new world takes its shape from the window") {
    CHECK(world_to_fit({1280, 720}) == Size{640, 360});
    CHECK(world_to_fit({1080, 1920}) == Size{360, 640});
}

TEST_CASE_METHOD(Playing, "water does not eat the cup, unless Replace is on") {
    box(game, {0, 20}, {59, 20}, "stone");
    game.tools.material = "water";
    dab({30, 20});
    CHECK(game.world.sandbox().counts() == Counts{{"stone", 60}, {"water", 100}});
    game.tools.over = Over::Everything;
    dab({30, 20});
    CHECK(game.world.sandbox().counts() == Counts{{"stone", 47}, {"water", 113}});
}

TEST_CASE_METHOD(Playing, "the brushes differ as their names say") {
    game.tools.tip = Tip::Square;
    dab({30, 20});
    CHECK(game.world.sandbox().counts().at("sand") == 13 * 13);
    game.tools = {.material = "oil", .tool = &tool::spray, .radius = 100, .over = Over::Everything};
    dab({30, 20});
    CHECK(std::abs(game.world.sandbox().counts().at("oil") - 144) < 50);
}

TEST_CASE_METHOD(Playing, "a held brush keeps pouring") {
    game.tools.radius = 0;
    game.editor.press({30, 0}, false, false);
    for (int tick = 0; tick < 10; ++tick) game.tick();
    CHECK(game.world.sandbox().counts().at("sand") == 10);
}

TEST_CASE_METHOD(Playing, "everything that would lose edits asks first") {
    save(blank({5, 5}), folder / "other.scree");
    dab({30, 20});
    const std::uint64_t edited = game.world.sandbox().hash();
    const std::vector<std::function<void()>> losses{[&] { game.files.quit(); },
                                                    [&] {
                                                        game.files.new_world({9, 9});
                                                    },
                                                    [&] { game.files.choose_file_to_open(); },
                                                    [&] { game.files.open(folder / "other.scree"); },
                                                    [&] { game.files.open(items_of(assets::scenes())[0]); }};
    for (const auto& lose : losses) {
        lose();
        CHECK(shows<UnsavedQuestion>());
        game.tick();
        game.dialogs.close();
        CHECK(game.world.sandbox().hash() == edited);
        CHECK(!game.files.wants_to_quit());
    }
    game.files.open(folder / "other.scree");
    game.files.discard_edits();
    CHECK(game.title() == "other.scree - Scree");
    game.files.quit();
    CHECK(game.files.wants_to_quit());
}

TEST_CASE_METHOD(Playing, "quitting waits for a save that works") {
    dab({30, 20});
    game.files.quit();
    game.files.save();
    type_and_accept(folder / "absent/a");
    CHECK_THAT(std::get<FileChooser>(game.dialogs.current()).problem, says("cannot write"));
    CHECK(!game.files.wants_to_quit());
    const bool as_picture = GENERATE(false, true);
    type_and_accept(folder / (as_picture ? "a.png" : "v1.5"));
    CHECK(game.files.wants_to_quit());
    CHECK(load(folder / (as_picture ? "a.png" : "v1.5.scree")).sandbox.hash() == game.world.sandbox().hash());
}

TEST_CASE_METHOD(Playing, "only the world's own save is overwritten without a question") {
    const std::string text = R"({"rows": ["..."]} // by hand)";
    game.files.open(folder.write("a.json", text));
    game.files.save();
    type_and_accept("a.json");
    CHECK(std::get<FileChooser>(game.dialogs.current()).to_overwrite == folder / "a.json");
    CHECK(read_file(folder / "a.json") == text);
    type_and_accept("a");
    dab({1, 0});
    game.files.save();
    CHECK(!game.dialogs.is_open());
    CHECK(load(folder / "a.scree").sandbox.counts() == Counts{{"sand", 3}});
}

TEST_CASE_METHOD(Playing, "a bad file leaves the open world untouched") {
    dab({30, 20});
    const std::uint64_t before = game.world.sandbox().hash();
    game.files.open(folder.write("bad.json", "{"));
    game.files.discard_edits();
    CHECK_THAT(std::get<Message>(game.dialogs.current()).lines.at(0), says("bad.json: line 1"));
    CHECK(game.world.sandbox().hash() == before);
    CHECK(game.documents.has_unsaved_edits());
}

TEST_CASE("the file dialog lists folders, then what it can open") {
    const TempFolder folder;
    for (const char* name : {"b.SCREE", "A.json", "c.txt", ".hidden.json"}) folder.write(name, "");
    FileChooser chooser(FileChooser::Mode::Open, folder.path(), "zoo");
    chooser.make_folder();
    CHECK(chooser.folder() == folder / "zoo");
    chooser.name = "..";
    CHECK(!chooser.accept());
    std::vector<std::string> names;
    for (const auto& entry : chooser.entries()) names.push_back(entry.name);
    CHECK(names == std::vector<std::string>{"zoo", "A.json", "b.SCREE"});
}

}  // namespace scree::test
