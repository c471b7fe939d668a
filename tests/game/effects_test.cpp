#include "playing.hpp"
#include "world.hpp"

namespace scree::test {
namespace {

struct Blasting : Playing {
    Blasting() { game.camera.frame({0, 0, 600, 400}, game.world.size()); }

    void blow_up() {
        game.world.edit("Paint", Paint{Disc{{30, 20}, 8}, {.material = "tnt", .temperature = 1000}});
        for (int tick = 0; tick < 6; ++tick) game.tick();
    }
};

}  // namespace

TEST_CASE_METHOD(Blasting, "a blast flashes and shakes the view for a moment, unless that is turned off") {
    const bool flashes = GENERATE(true, false);
    if (!flashes) run("view.flashes");
    blow_up();
    CHECK((game.effects.flash() > 0.1F) == flashes);
    bool has_moved = false;
    for (int frame = 0; frame < 180; ++frame) {
        game.end_frame(0, std::chrono::milliseconds(16));
        has_moved = has_moved || game.effects.shake(720) != Point{};
    }
    CHECK(has_moved == flashes);
    CHECK_FALSE(game.effects.is_showing());
}

TEST_CASE_METHOD(Blasting, "ticks are heard as they are played, but not when muted or sought") {
    blow_up();
    CHECK_FALSE(std::ranges::all_of(game.effects.take_sounds(), &Soundscape::is_silent));
    game.world.seek(0);
    game.world.seek(6);
    CHECK(game.effects.take_sounds().empty());
    CHECK_FALSE(game.effects.is_showing());
    game.world.paused = false;
    run("sound.mute");
    blow_up();
    CHECK(game.effects.take_sounds().empty());
}

TEST_CASE("the volume, the mute and the flashes are kept from one run to the next") {
    const TempFolder folder;
    const PlayOptions options{.user_folder = folder / "user"};
    {
        Game game(options);
        for (const char* const name : {"sound.louder", "sound.mute", "view.flashes"}) action(name).run(game);
    }
    const Game game(options);
    CHECK(game.preferences.volume == Approx(0.6));
    CHECK(game.preferences.muted);
    CHECK_FALSE(game.preferences.flashes);
}

}  // namespace scree::test
