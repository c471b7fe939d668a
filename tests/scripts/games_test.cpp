#include "disk.hpp"
#include "scripting.hpp"

namespace scree::test {
namespace {

Sandbox open_game(const std::string& name, std::uint64_t seed, const std::string& bot = {}) {
    std::string source = read_file(source_file("scenes/games/" + name + ".lua"));
    if (!bot.empty()) source += read_file(source_file("tests/scripts/" + bot + ".lua"));
    return load_bytes(source, "game.lua", {.seed = seed}).sandbox;
}

Outcome outcome_of(const Sandbox& world) {
    REQUIRE(error_of(world).empty());
    return world.world().script.outcome;
}

Outcome play_out(Sandbox& world, std::uint64_t most_ticks, std::vector<Input>* recording = nullptr) {
    while (world.tick() < most_ticks && outcome_of(world) == Outcome::None) {
        if (recording != nullptr) recording->push_back(world.world().input.command());
        world.step();
    }
    return outcome_of(world);
}

// Floods the places that the character fits, through all that its pick can dig, and returns whether it comes
// to the heart.
bool has_a_way_down(const Sandbox& world) {
    const Size size = world.size();
    std::vector<std::uint8_t> open(static_cast<std::size_t>(size.area()));
    const auto index = [&](Point at) { return static_cast<std::size_t>(at.y * size.width + at.x); };
    for (Point at; at.y < size.height; ++at.y) {
        for (at.x = 0; at.x < size.width; ++at.x) {
            const Material& material = world.material_at(at);
            // The fuse burns away.
            open[index(at)] =
                material.state != State::Solid || material.strength <= 95 || material.name == "fuse" ? 1 : 0;
        }
    }
    constexpr int stride = 3;
    const auto fits = [&](Point feet) {
        for (int cell = 0; cell < 27; ++cell) {
            const Point at = feet + Point{cell % 3 - 1, -cell / 3};
            if (!size.contains(at) || open[index(at)] == 0) return false;
        }
        return true;
    };
    const ActorInfo player = world.actors().at(0);
    std::vector<std::uint8_t> seen(open.size());
    std::vector<Point> frontier{{static_cast<int>(player.x), static_cast<int>(player.y)}};
    while (!frontier.empty()) {
        const Point from = frontier.back();
        frontier.pop_back();
        for (const Point way : {Point{0, -1}, Point{1, 0}, Point{-1, 0}, Point{0, 1}}) {
            const Point to = from + way * stride;
            if (size.contains(to) && world.material_at(to).name == "heartstone") return true;
            if (fits(to) && std::exchange(seen[index(to)], 1) == 0) frontier.push_back(to);
        }
    }
    return false;
}

}  // namespace

TEST_CASE("The Descent has a way down on 100 seeds", "[long]") {
    for (std::uint64_t seed = 20270101; seed < 20270201; ++seed) {
        CAPTURE(seed);
        const Sandbox world = open_game("the-descent", seed);
        REQUIRE(error_of(world).empty());
        CHECK(has_a_way_down(world));
    }
    Sandbox barred = open_game("the-descent", 1);
    box(barred, {0, 700}, {399, 700}, "granite");
    CHECK(!has_a_way_down(barred));
}

TEST_CASE("a recorded run finishes The Descent", "[long]") {
    constexpr std::uint64_t five_minutes = 18'000;
    // The bot is reckless, and dies in about one game of four.
    std::uint64_t seed = 1;
    std::vector<Input> recording;
    Sandbox played = blank({1, 1});
    while (outcome_of(played) != Outcome::Won) {
        REQUIRE(++seed < 6);
        recording.clear();
        played = open_game("the-descent", seed, "descent_bot");
        play_out(played, five_minutes, &recording);
    }
    Sandbox replayed = open_game("the-descent", seed);
    for (const Input& input : recording) {
        replayed.apply(input);
        replayed.step();
    }
    CHECK(outcome_of(replayed) == Outcome::Won);
    CHECK(replayed.world().script.score == played.world().script.score);
}

TEST_CASE("the lander crashes if left alone, and can be landed", "[long]") {
    Sandbox alone = open_game("moon-lander", 0);
    alone.apply(Input{.move = 0.01});
    CHECK(play_out(alone, 1200) == Outcome::Lost);
    Sandbox flown = open_game("moon-lander", 0, "lander_bot");
    CHECK(play_out(flown, 4000) == Outcome::Won);
}

TEST_CASE("the flood takes the village, unless a dyke is built", "[long]") {
    const bool builds = GENERATE(false, true);
    Sandbox world = open_game("the-flood", 0);
    for (int row = 0; builds && row < 14; ++row) {
        for (int column = row / 2; column < 14 - row / 2; ++column)
            world.apply(Press{"Sandbags", Point{365 + 5 * column + row % 2, 288 - 5 * row}});
        run_ticks(world, 5);
    }
    world.apply(Press{"I am ready"});
    CHECK(play_out(world, 4400) == (builds ? Outcome::Won : Outcome::Lost));
}

}  // namespace scree::test
