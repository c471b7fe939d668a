// A conductor is live while a source reaches it, and dark soon after none does.
#include <set>

#include "testing.hpp"
#include "world.hpp"

namespace scree::test {
namespace {

// Gives a letter for each tick: '1' if the cell is live after it, and '.' if not.
std::string trace_of(Sandbox& world, Point at, int ticks) {
    std::string trace;
    for (; ticks > 0; --ticks) {
        world.step();
        trace += world.is_charged(at) ? '1' : '.';
    }
    return trace;
}

std::string all(char letter, std::size_t ticks) {
    return std::string(ticks, letter);
}

int flashes_in(const std::string& trace) {
    int flashes = 0;
    for (char before = '.'; const char now : trace)
        flashes += std::exchange(before, now) == '.' && now == '1' ? 1 : 0;
    return flashes;
}

// The world holds only copper and batteries, which conduct by their sides and corners.
std::set<std::pair<int, int>> joined_to_a_battery(const Sandbox& world) {
    std::set<std::pair<int, int>> joined;
    for (std::vector<Point> next = cells_of(world, "battery"); !next.empty();) {
        const Point at = next.back();
        next.pop_back();
        if (!world.size().contains(at) || world.material_at(at).name == "empty" ||
            !joined.emplace(at.x, at.y).second)
            continue;
        for (const Point step : facing_steps) next.push_back(at + step);
    }
    return joined;
}

void check_scribbled_circuit(std::uint64_t seed) {
    constexpr Size size{90, 50};
    Random random(seed);
    Sandbox world = blank(size, seed);
    world.apply(SettingsChange{.debris = false});
    const auto anywhere = [&] {
        return Point{random.between(0, size.width - 1), random.between(0, size.height - 1)};
    };
    for (int round = 0; round < 4; ++round) {
        for (int edit = 0; edit < 25; ++edit) {
            const Paint wire{Line{anywhere(), anywhere(), random.between(0, 4)}, {.material = "copper"}};
            const Disc dab{anywhere(), random.between(0, 7)};
            const std::array<Paint, 7> edits{
                wire,
                wire,
                {dab, {.material = "copper"}},
                {dab, {.material = "empty"}},
                {dab, {.spark = true}},
                {Disc{dab.at, 1}, {.material = "battery"}},
                {Box{dab.at, anywhere()}, {.material = "copper", .over = "battery"}}};
            world.apply(edits[static_cast<std::size_t>(random.between(0, 6))]);
            run_ticks(world, random.between(0, 7));
        }
        if (round % 2 == 1) {
            world.apply(
                Paint{Box{{0, 0}, {size.width, size.height}}, {.material = "empty", .over = "battery"}});
            run_ticks(world, random.between(0, 7));
            world.apply(Paint{Disc{anywhere(), 5}, {.material = "copper"}});
        }
        // A pulse crosses this world in 30 ticks.
        run_ticks(world, 120);
        const auto joined = joined_to_a_battery(world);
        const std::vector<Point> wire = cells_of(world, "copper");
        for (int tick = 0; tick < 8; ++tick) {
            world.step();
            CAPTURE(seed, round, tick);
            REQUIRE(std::ranges::count_if(wire, [&](Point at) {
                        return world.is_charged(at) != joined.contains({at.x, at.y});
                    }) == 0);
        }
    }
}

}  // namespace

TEST_CASE("whatever is scribbled, just the wire that a battery reaches ends up live") {
    check_scribbled_circuit(GENERATE(range(0U, 6U)));
}

TEST_CASE("whatever is scribbled, just the wire that a battery reaches ends up live in many more worlds",
          "[long]") {
    check_scribbled_circuit(GENERATE(range(6U, 200U)));
}

TEST_CASE("a bar that is painted over while live goes dark with its battery") {
    const int painted = GENERATE(range(0, 6));
    const int removed = GENERATE(-10, 0, 40);
    Sandbox world = blank({120, 30});
    box(world, {4, 8}, {115, 20}, "copper");
    box(world, {0, 8}, {3, 20}, "battery");
    const auto tick = [](int after) { return static_cast<std::uint64_t>(60 + after); };
    world.schedule({{tick(painted), Paint{Disc{{70, 9}, 4}, {.material = "copper", .over = "copper"}}},
                    {tick(removed), Paint{Box{{0, 8}, {3, 20}}, {.material = "empty"}}}});
    // The last pulse takes 37 ticks to the far end.
    run_ticks(world, 60 + removed + 37 + 20);
    CAPTURE(painted, removed);
    CHECK(trace_of(world, {115, 14}, 60) == all('.', 60));
    CHECK(settle(world, 20));
}

TEST_CASE("a lamp never drops out while a far battery stays, however a near one comes and goes") {
    Random random(GENERATE(range(0U, 4U)));
    const bool far_one_sparks = GENERATE(false, true);
    Sandbox world = blank({260, 9});
    box(world, {0, 4}, {259, 4}, "copper");
    if (!far_one_sparks) box(world, {0, 4}, {0, 4}, "battery");
    const auto run = [&](int ticks) {
        std::string trace;
        for (; ticks > 0; --ticks) {
            if (far_one_sparks && world.tick() % 5 == 0) world.apply(Paint{Disc{{0, 4}}, {.spark = true}});
            trace += trace_of(world, {259, 4}, 1);
        }
        return trace;
    };
    run(90);
    for (int round = 0; round < 8; ++round) {
        const Point near{random.between(100, 255), 5};
        for (const char* material : {"battery", "empty"}) {
            box(world, near, near, material);
            const std::string trace = run(random.between(1, 90));
            CAPTURE(far_one_sparks, round, material);
            REQUIRE(trace == all('1', trace.size()));
        }
    }
    if (far_one_sparks) return;
    box(world, {0, 4}, {0, 4}, "empty");
    CHECK(flashes_in(trace_of(world, {259, 4}, 200)) == 1);
    CHECK(!world.is_charged({259, 4}));
}

TEST_CASE("a lamp does not blink when its wire is painted over") {
    const int length = GENERATE(1, 10, 120);
    Sandbox world = blank({260, 3});
    box(world, {1, 1}, {259, 1}, "copper");
    box(world, {0, 1}, {0, 1}, "battery");
    run_ticks(world, 100);
    for (int left = 1; left < 130; left += 11) {
        box(world, {left, 1}, {left + length, 1}, "gold");
        CAPTURE(length, left);
        REQUIRE(trace_of(world, {259, 1}, 25) == all('1', 25));
    }
    CHECK(trace_of(world, {259, 1}, 100) == all('1', 100));
}

TEST_CASE("a pulse does not go round a ring of diodes for ever") {
    const bool by_battery = GENERATE(false, true);
    Sandbox world = blank({70, 40});
    world.apply(Paint{Box{{5, 5}, {64, 34}, 1}, {.material = "copper"}});
    world.apply(Paint{Disc{{10, 5}}, {.material = "diode"}});
    world.apply(Paint{Disc{{30, 34}}, {.material = "diode", .facing = Facing::Left}});
    world.apply(by_battery ? Paint{Disc{{14, 4}}, {.material = "battery"}}
                           : Paint{Disc{{14, 5}}, {.spark = true}});
    // A lap takes 59 ticks.
    const std::string first_lap = trace_of(world, {5, 10}, 60);
    CHECK(flashes_in(first_lap) == 1);
    box(world, {14, 4}, {14, 4}, "empty");
    run_ticks(world, 70);
    CHECK(trace_of(world, {5, 10}, 100) == all('.', 100));
    CHECK(settle(world, 20));
}

TEST_CASE("a lone spark runs to the wire's end, whatever is painted before it or erased behind it") {
    const Paint edit = GENERATE(Paint{Box{{150, 0}, {220, 8}}, {.material = "iron"}},
                                Paint{Box{{0, 0}, {40, 8}}, {.material = "empty"}},
                                Paint{Box{{100, 0}, {130, 4}}, {.material = "empty"}});
    Sandbox world = blank({300, 9});
    box(world, {0, 3}, {299, 5}, "copper");
    world.apply(Paint{Disc{{0, 4}}, {.spark = true}});
    run_ticks(world, 25);
    world.apply(edit);
    const std::string trace = trace_of(world, {299, 4}, 200);
    CHECK(trace.find('1') == Approx(75).margin(1));
    CHECK(flashes_in(trace) == 1);
}

TEST_CASE("a long wire passes on every spark and every burst, each as long as it was") {
    Sandbox world = blank({900, 3});
    box(world, {0, 1}, {899, 1}, "copper");
    std::vector<TimedCommand> commands;
    for (const std::uint64_t tick : {1U, 14U, 29U, 41U})
        commands.push_back({tick, Paint{Disc{{0, 1}}, {.spark = true}}});
    for (const std::uint64_t tick : {60U, 120U, 170U}) {
        commands.push_back({tick, Paint{Disc{{0, 0}}, {.material = "battery"}}});
        commands.push_back({tick + 25, Paint{Disc{{0, 0}}, {.material = "empty"}}});
    }
    world.schedule(commands);
    std::string near;
    std::string far;
    for (int tick = 0; tick < 520; ++tick) {
        near += trace_of(world, {29, 1}, 1);
        far += world.is_charged({899, 1}) ? '1' : '.';
    }
    CHECK(flashes_in(near) == 7);
    CHECK(far.substr(290) == near.substr(0, 230));
}

TEST_CASE("sparks from two sides of a pair of diodes both get through") {
    Sandbox world = blank({300, 9});
    box(world, {0, 2}, {299, 2}, "copper");
    box(world, {250, 2}, {250, 2}, "diode");
    box(world, {260, 3}, {260, 8}, "copper");
    world.apply(Paint{Disc{{260, 5}}, {.material = "diode", .facing = Facing::Up}});
    world.schedule({{0, Paint{Disc{{0, 2}}, {.spark = true}}}, {20, Paint{Disc{{260, 8}}, {.spark = true}}}});
    CHECK(flashes_in(trace_of(world, {299, 2}, 200)) == 2);
}

TEST_CASE("a battery reaches through any length of brine") {
    Sandbox world = blank({500, 4});
    box(world, {1, 2}, {498, 3}, "salt water");
    box(world, {0, 2}, {0, 3}, "battery");
    box(world, {499, 2}, {499, 3}, "lamp");
    run_ticks(world, 175);
    CHECK(trace_of(world, {499, 3}, 30) == all('1', 30));
}

}  // namespace scree::test
