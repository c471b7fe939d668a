#include "playing.hpp"
#include "driven_app.hpp"

namespace scree::test {
namespace {

void hold_key(DrivenApp& driven, SDL_Keycode code, int frames) {
    SDL_Event event{};
    event.key.keysym.sym = code;
    event.key.keysym.scancode = SDL_GetScancodeFromKey(code);
    event.type = SDL_KEYDOWN;
    event.key.state = SDL_PRESSED;
    driven.send(event);
    driven.frames(frames);
    event.type = SDL_KEYUP;
    event.key.state = SDL_RELEASED;
    driven.send(event);
    driven.frames(4);
}

constexpr std::string_view ledge =
    R"({"width": 200, "height": 60, "commands": [{"spawn": "player", "at": [50, 59]}]})";

}  // namespace

TEST_CASE("the character's keys steer it, and can be bound anew") {
    DrivenApp driven;
    Game& game = driven.game();
    game.files.adopt(load_bytes(ledge, "ledge"));
    driven.frames(3);
    const auto x = [&] { return game.world.sandbox().actors().at(0).x; };
    hold_key(driven, SDLK_d, 20);
    const double reached = x();
    CHECK(reached > 58);
    game.preferences.bindings[static_cast<std::size_t>(Control::Left)] = {'j'};
    hold_key(driven, SDLK_j, 20);
    CHECK(x() < reached - 8);
}

TEST_CASE_METHOD(Playing, "after a death, a rewind brings the character back") {
    game.files.adopt(load_bytes(ledge, "ledge"));
    for (int tick = 0; tick < 400; ++tick) game.tick();
    game.world.edit("Harm", Equip{.health = 0});
    for (int tick = 0; tick < 200; ++tick) game.tick();
    REQUIRE(game.pilot.seen().player.has_died);
    run("play.rewind");
    CHECK(game.world.tick() == Approx(100).margin(3));
    CHECK(game.world.sandbox().actors().at(0).health == 1);
}

TEST_CASE_METHOD(
    Playing, "a character dropped into the ground stands on it, and starting again keeps what was built") {
    for (int tick = 0; tick < 30; ++tick) game.tick();
    box(game, {0, 25}, {59, 39}, "stone");
    run("tool.play");
    dab({20, 35});
    for (int tick = 0; tick < 100; ++tick) game.tick();
    run("play.again");
    CHECK(game.world.tick() < 35);
    CHECK(game.world.sandbox().actors().at(0).y == Approx(24).margin(1));
}

TEST_CASE("Escape leaves the script's editor, and keeps what was typed") {
    DrivenApp driven;
    driven.key(SDLK_F4);
    driven.frames(3);
    driven.click(driven.app->interface().layout().side_panel.middle());
    driven.frames(3);
    driven.type("x = 1");
    driven.frames(3);
    driven.key(SDLK_ESCAPE);
    driven.frames(4);
    CHECK(driven.game().script_editor.text == "x = 1");
}

TEST_CASE_METHOD(Playing,
                 "what is typed in the script panel runs when the typing pauses, and can be undone") {
    game.script_editor.text = "function on_tick()\n  nothing()\nend";
    game.script_editor.note_typing();
    game.script_editor.tend(std::chrono::seconds(1));
    game.tick();
    CHECK(line_of_error(game.world.cells().script.error) == 2);
    run("edit.undo");
    game.script_editor.tend({});
    CHECK(game.script_editor.text.empty());
}

TEST_CASE("the games are offered until the first stroke, and never beside a named file") {
    Game game(PlayOptions{});
    CHECK(game.offers_games());
    box(game, {5, 5}, {9, 9}, "sand");
    CHECK(!game.offers_games());
    CHECK(!Game(PlayOptions{}, OpenedFile{"", load_bytes(ledge, "ledge")}).offers_games());
}

TEST_CASE_METHOD(Playing, "a puzzle is made from a selection and the material in hand") {
    CHECK(!game.puzzle_maker.lack().empty());
    run("edit.all");
    game.tools.pick("sand");
    game.puzzle_maker.add_supply();
    game.puzzle_maker.add_area();
    run("edit.all");
    game.puzzle_maker.add_goal();
    REQUIRE(game.puzzle_maker.lack().empty());
    game.puzzle_maker.play();
    CHECK(game.modes.as<PuzzleMode>() != nullptr);
    CHECK(game.world.about().puzzle->goals.at(0).material == "sand");
    box(game, {0, 0}, {59, 39}, "sand");
    run("time.pause");
    game.tick();
    REQUIRE(game.modes.as<PuzzleMode>()->is_solved());
    CHECK(!game.mode().has_done_its_job());
}

}  // namespace scree::test
