// In a closed world without reactions, whatever moves cells about makes none and loses none.
#include "testing.hpp"

namespace scree::test {
namespace {

// None of these reacts with another. Heat and the air are off, so nothing melts, boils or bursts.
constexpr std::array inert_fillings{"water", "oil", "sand", "helium", "carbon dioxide", "empty"};
constexpr std::array inert_solids{"gold", "aluminium", "plastic"};

template <std::size_t Count>
std::string one_of(Random& random, const std::array<const char*, Count>& names) {
    return names.at(static_cast<std::size_t>(random.between(0, Count - 1)));
}

Point point_in(Random& random, Size size) {
    return {random.between(0, size.width - 1), random.between(0, size.height - 1)};
}

// Solid edges, walls, and patches of gases, liquids and powders. One world in four has no empty cell.
Sandbox closed_world(std::uint64_t seed, Random& random) {
    const Size size{random.between(60, 200), random.between(50, 120)};
    Sandbox world = blank(size, seed);
    world.apply(SettingsChange{.heat = false, .air = false});
    if (seed % 4 == 0) box(world, {0, 0}, {size.width, size.height}, "carbon dioxide");
    for (int count = 0; count < 8; ++count) {
        const Box patch{point_in(random, size), point_in(random, size)};
        const Ink ink{.material = one_of(random, inert_fillings), .coverage = random.between(5, 10) / 10.0};
        if (seed % 4 != 0 || ink.material != "empty") world.apply(Paint{patch, ink});
    }
    for (int count = random.between(0, 2); count > 0; --count)
        world.apply(Paint{Line{point_in(random, size), point_in(random, size)}, {.material = "wall"}});
    return world;
}

// Blocks, hulls, planks and sprays, some of them fastened. None has a generator, whose sparks would light the
// oil.
void add_bodies(Sandbox& world, Random& random) {
    for (int count = random.between(2, 7); count > 0; --count) {
        const Point at = point_in(random, world.size());
        const Point to = at + Point{random.between(-40, 40), random.between(-40, 40)};
        const std::array<Shape, 3> shapes{Box{at, to, random.between(0, 4)},
                                          Ellipse{at, to, random.between(0, 4)},
                                          Line{at, to, random.between(0, 2)}};
        world.apply(Paint{shapes.at(static_cast<std::size_t>(random.between(0, 2))),
                          {.material = one_of(random, inert_solids),
                           .coverage = random.between(0, 4) == 0 ? 0.6 : 1,
                           .body = true}});
        if (random.between(0, 3) == 0)
            world.apply(
                Join{static_cast<JointKind>(random.between(1, 4)), at, point_in(random, world.size())});
    }
}

// Parts of every size and facing, whose batteries come and go.
void add_machines(Sandbox& world, Random& random) {
    constexpr std::array machines{"piston", "piston", "pump", "valve", "filter"};
    const Box everywhere{{0, 0}, {world.size().width, world.size().height}};
    // A live part would split water.
    world.apply(Paint{everywhere, {.material = "honey", .over = "water"}});
    for (int count = random.between(6, 20); count > 0; --count) {
        const Point at = point_in(random, world.size());
        world.apply(Paint{Box{at, at + Point{random.between(0, 14), random.between(0, 14)}},
                          {.material = one_of(random, machines),
                           .facing = static_cast<Facing>(2 * random.between(0, 3)),
                           .on = random.between(0, 1) == 0}});
        if (random.between(0, 1) == 0) box(world, at, at, "battery");
        const auto tick = static_cast<std::uint64_t>(random.between(2, 100));
        world.schedule({{tick, Paint{everywhere, {.coverage = 0.05, .spark = true}}}});
    }
    if (random.between(0, 1) == 0) add_bodies(world, random);
}

// A piston's arm is made of piston, so that is the one count that may change.
Counts counts_but_arms(const Sandbox& world) {
    Counts counts = dry_counts(world);
    counts.erase("piston");
    return counts;
}

// Throws what is in part of the world, and sometimes turns gravity.
void shake(Sandbox& world, Random& random) {
    world.apply(Paint{Box{point_in(random, world.size()), point_in(random, world.size())},
                      {.velocity = Velocity{random.between(-8, 8) * 1.0, random.between(-8, 8) * 1.0},
                       .spin = random.between(-8, 8) / 4.0}});
    if (random.between(0, 3) == 0) world.apply(SettingsChange{.gravity = random.gravity()});
}

void check_conservation(std::uint64_t seed, void (*add_movers)(Sandbox&, Random&)) {
    Random random(seed);
    Sandbox world = closed_world(seed, random);
    add_movers(world, random);
    // Crumbs that the drawing has cut from a body turn into grains on the first tick.
    const auto occupied = [&] {
        std::int64_t cells = 0;
        for (const auto& [name, count] : counts_but_arms(world)) cells += count;
        return cells;
    };
    const std::int64_t drawn = occupied();
    world.step();
    CAPTURE(seed);
    REQUIRE(occupied() == drawn);
    const Counts before = counts_but_arms(world);
    for (int round = 0; round < 6; ++round) {
        shake(world, random);
        run_ticks(world, 20);
        CAPTURE(world.tick());
        REQUIRE(counts_but_arms(world) == before);
    }
}

}  // namespace

TEST_CASE("in a closed world no body makes or loses a cell") {
    check_conservation(GENERATE(range(0U, 4U)), add_bodies);
}

TEST_CASE("in many more closed worlds no body makes or loses a cell", "[long]") {
    check_conservation(GENERATE(range(4U, 80U)), add_bodies);
}

TEST_CASE("in a closed world no piston, pump, valve or filter makes or loses a cell") {
    check_conservation(GENERATE(range(0U, 4U)), add_machines);
}

TEST_CASE("in many more closed worlds no piston, pump, valve or filter makes or loses a cell", "[long]") {
    check_conservation(GENERATE(range(4U, 80U)), add_machines);
}

TEST_CASE("sleep and saving change no bit among pistons, pumps, valves and filters", "[long]") {
    const std::uint64_t seed = GENERATE(range(0U, 24U));
    const auto made = [&] {
        Random random(seed);
        Sandbox world = closed_world(seed, random);
        add_machines(world, random);
        return world;
    };
    Sandbox sleepless = made();
    sleepless.tune({.threads = 2, .sleep = false});
    Sandbox resumed = made();
    const TempFolder folder;
    for (int round = 0; round < 10; ++round) {
        for (Sandbox* world : {&sleepless, &resumed}) run_ticks(*world, 13);
        CAPTURE(seed, resumed.tick());
        REQUIRE(resumed.hash() == sleepless.hash());
        save(resumed, folder / "world.scree");
        resumed = load(folder / "world.scree").sandbox;
    }
}

}  // namespace scree::test
