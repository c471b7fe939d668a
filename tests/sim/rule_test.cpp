// Movement rules, and materials that are defined in an open world.
#include <fmt/core.h>

#include <functional>
#include <set>

#include "assets.hpp"
#include "history.hpp"
#include "scene/replay.hpp"
#include "stamps.hpp"
#include "testing.hpp"
#include "toml/material_toml.hpp"

namespace scree::test {
namespace {

Sandbox with_examples(Size size, std::uint64_t seed = 0) {
    Sandbox world = blank(size, seed);
    for (const assets::File& file : assets::example_materials())
        world.apply(Define{read_materials(file.bytes)});
    return world;
}

Material ruled(std::string_view rules) {
    return read_materials(
               fmt::format("[thing]\nstate='solid'\ndensity=900\ncolours=['#ff0000']\nrules=[{}]", rules))
        .at(0);
}

std::set<std::pair<int, int>> places_of(const Sandbox& world, std::string_view material) {
    std::set<std::pair<int, int>> places;
    for (const Point at : cells_of(world, material)) places.emplace(at.x, at.y);
    return places;
}

Sandbox ruled_soup(std::uint64_t seed) {
    Sandbox world = seed % 2 == 0 ? random_soup(seed) : random_world(seed, true);
    Random random(seed);
    constexpr std::array words{"?", "?",     "?",     "?",    "@",     "!",
                               "#", "empty", "empty", "open", "water", "flammable"};
    Material thing = ruled("");
    thing.state = static_cast<State>(random.between(1, 4));
    while (thing.rules.size() < 8) {
        MoveRule rule{.chance = random.between(1, 4) / 4.0,
                      .symmetry = static_cast<Symmetry>(random.between(0, 5))};
        const auto any_cell = [&] { return static_cast<std::size_t>(random.between(0, 8)); };
        for (int count = 0; count < 4; ++count)
            rule.before.at(any_cell()) =
                words.at(static_cast<std::size_t>(random.between(0, words.size() - 1)));
        const std::size_t other = any_cell();
        rule.after.at(other) = rule.before[4];
        rule.after[4] = random.between(0, 2) == 0 ? "sand" : rule.before.at(other);
        if (rule.symmetry == Symmetry::Heading) rule.turn = static_cast<Veer>(random.between(0, 3));
        thing.rules.push_back(rule);
        try {
            world.apply(Define{{thing}});
        } catch (const Error&) {
            thing.rules.pop_back();
        }
    }
    box(world, {0, 0}, {world.size().width / 2, world.size().height}, "thing", 0.05);
    return world;
}

}  // namespace

TEST_CASE("a rule fits just where some way of laying its picture does") {
    constexpr Size size{70, 20};
    constexpr std::array words{"?", "?", "?", "@", "!", "#", "empty", "open", "stone", "mineral"};
    constexpr std::array<std::size_t, 8> ring{0, 1, 2, 5, 8, 7, 6, 3};
    const auto seed = GENERATE(range(0U, 24U));
    Random random(seed);
    MoveRule rule{.symmetry = seed % 2 == 0 ? Symmetry::Shuffled : Symmetry::All};
    for (const std::size_t cell : ring)
        rule.before.at(cell) = words.at(static_cast<std::size_t>(random.between(0, seed % 2 == 0 ? 9 : 6)));
    rule.after[4] = "gold";
    Material thing = ruled("");
    thing.rules = {rule};
    Sandbox world = blank(size, seed);
    world.apply(Define{{thing}});
    for (const char* material : {"stone", "brick", "wood", "thing"})
        box(world, {0, 0}, {69, 19}, material, 0.25);

    const auto accepts = [&](const std::string& word, Point at) {
        if (!size.contains(at)) return word == "?" || word == "!" || word == "#";
        const Material& there = world.material_at(at);
        if (word == "!" || word == "#")
            return there.name != "thing" && (word == "!" || there.name != "empty");
        return word == "?" ||
               there.name == (word == "@"      ? "thing"
                              : word == "open" ? "empty"
                                               : word) ||
               std::ranges::count(there.tags, word) > 0;
    };
    // This tries every way of giving the pictured cells, from `next` on, a neighbour that is not `used`.
    const std::function<bool(Point, std::size_t, unsigned)> fits_shuffled = [&](Point at, std::size_t next,
                                                                                unsigned used) {
        if (next == ring.size()) return true;
        if (rule.before[ring[next]] == "?") return fits_shuffled(at, next + 1, used);
        return std::ranges::any_of(ring, [&](std::size_t cell) {
            return (used >> cell & 1U) == 0 && accepts(rule.before[ring[next]], at + step_to(cell)) &&
                   fits_shuffled(at, next + 1, used | 1U << cell);
        });
    };
    std::set<std::pair<int, int>> expected;
    for (const Point at : cells_of(world, "thing")) {
        bool fits = rule.symmetry == Symmetry::Shuffled && fits_shuffled(at, 0, 0);
        for (std::size_t view = 0; view < 8 && rule.symmetry == Symmetry::All; ++view) {
            bool all = true;
            for (std::size_t place = 0; place < 8; ++place)
                all = all && accepts(rule.before[ring[place]],
                                     at + step_to(ring[(2 * view + (view < 4 ? place : 10 - place)) % 8]));
            fits = fits || all;
        }
        if (fits) expected.emplace(at.x, at.y);
    }
    world.step();
    CAPTURE(seed, rule.before);
    CHECK(places_of(world, "gold") == expected);
}

TEST_CASE("a rule applies as often as its chance says, and then the next has its turn") {
    const double chance = GENERATE(0.003, 0.1, 0.5, 0.93);
    Sandbox world = blank({400, 250});
    Material thing = ruled("");
    thing.rules = {{.chance = chance}, {.chance = 0.5}};
    thing.rules[0].after[4] = "gold";
    thing.rules[1].after[4] = "tin";
    world.apply(Define{{thing}});
    box(world, {0, 0}, {399, 249}, "thing");
    world.step();
    // Four standard deviations are allowed.
    const auto about = [](double share) {
        return Approx(1e5 * share).margin(4 * std::sqrt(1e5 * share * (1 - share)));
    };
    CHECK(static_cast<double>(world.counts().at("gold")) == about(chance));
    CHECK(static_cast<double>(world.counts().at("tin")) == about((1 - chance) / 2));
}

TEST_CASE("a heading turns and flips with its stamp") {
    const Turn turn = GENERATE(Turn::Clockwise, Turn::Anticlockwise, Turn::LeftToRight, Turn::TopToBottom);
    Sandbox world = with_examples({41, 41}, GENERATE(0U, 1U, 2U));
    box(world, {20, 20}, {20, 20}, "bouncer");
    world.step();
    const auto turn_all = [&](const Sandbox& whole) {
        return Sandbox(world_of(*turned(*whole.copy({0, 0}, {40, 40}), turn, whole.world().materials()),
                                whole.world().shared_materials()));
    };
    Sandbox turned_first = turn_all(world);
    run_ticks(world, 10);
    run_ticks(turned_first, 10);
    CHECK(cells_of(turned_first, "bouncer") == cells_of(turn_all(world), "bouncer"));
}

TEST_CASE("the Life example is Conway's Life, across tiles and up to the edges") {
    constexpr Size size{150, 40};
    Sandbox world = with_examples(size, GENERATE(1U, 2U));
    box(world, {0, 0}, {149, 39}, "conway", 0.35);
    auto alive = places_of(world, "conway");
    for (int tick = 0; tick < 40; ++tick) {
        std::map<std::pair<int, int>, int> neighbours;
        for (const auto& [x, y] : alive) {
            for (const Point step : facing_steps) ++neighbours[{x + step.x, y + step.y}];
        }
        decltype(alive) next;
        for (const auto& [at, count] : neighbours) {
            if (size.contains({at.first, at.second}) && (count == 3 || (count == 2 && alive.contains(at))))
                next.insert(at);
        }
        alive = next;
        world.step();
        REQUIRE(places_of(world, "conway") == alive);
    }
    CHECK(alive.size() > 100);
}

TEST_CASE("a still life lets the world sleep") {
    Sandbox world = with_examples({40, 40});
    box(world, {10, 10}, {11, 11}, "conway");
    CHECK(settle(world, 5));
    CHECK(world.counts() == Counts{{"conway", 4}});
}

TEST_CASE("the bouncer flies straight, bounces off all four walls, and keeps its heat and colour") {
    Sandbox world = with_examples({31, 20});
    world.apply(SettingsChange{.heat = false});
    world.apply(Paint{Disc{{9, 9}}, {.material = "bouncer", .temperature = 80, .colour = 0xff123456}});
    Point at{9, 9};
    Point going;
    std::set<std::pair<int, int>> headings;
    for (int tick = 0; tick < 200; ++tick) {
        world.step();
        const std::vector<Point> cells = cells_of(world, "bouncer");
        REQUIRE(cells.size() == 1);
        const Point step = cells[0] - std::exchange(at, cells[0]);
        if (step == Point{}) {
            REQUIRE(!Rect{1, 1, 30, 19}.contains(at));
        } else {
            REQUIRE(std::abs(step.x * step.y) == 1);
            REQUIRE((going == Point{} || going == step));
            headings.emplace(step.x, step.y);
        }
        going = step;
    }
    CHECK(headings.size() == 4);
    CHECK(world.temperature_at(at) == Approx(80).margin(0.1));
    CHECK(world.world().grid.colours(at.y)[at.x] == 0xff123456);
}

TEST_CASE("the creeper goes right round a block") {
    Sandbox world = with_examples({60, 200});
    box(world, {20, 20}, {39, 39}, "brick");
    box(world, {30, 19}, {30, 19}, "creeper");
    run_ticks(world, 600);
    for (const Point at : {Point{19, 30}, {40, 30}, {30, 40}}) CHECK(world.material_at(at).name == "creeper");
    CHECK(world.counts().at("brick") == 400);
    CHECK(world.counts().at("creeper") < 200);
}

TEST_CASE("a picture's bottom is where gravity pulls, and a mirror favours no side") {
    Sandbox world = blank({41, 41});
    SECTION("gravity") {
        const Point down = GENERATE(Point{0, 1}, Point{1, 0}, Point{0, -1}, Point{-1, 0});
        world.apply(SettingsChange{.gravity = Gravity{1.0 * down.x, 1.0 * down.y}});
        world.apply(Define{{ruled("{before=['? ? ?','? @ ?','? . ?'], after=['? ? ?','? . ?','? @ ?']}")}});
        box(world, {20, 20}, {20, 20}, "thing");
        run_ticks(world, 7);
        CHECK(cells_of(world, "thing") == std::vector{Point{20, 20} + down * 7});
    }
    SECTION("mirror") {
        world.apply(Define{{ruled(
            "{before=['? ? ?','? @ .','? ? ?'], after=['? ? ?','? . @','? ? ?'], symmetry='mirror'}")}});
        box(world, {18, 0}, {22, 40}, "thing");
        run_ticks(world, 100);
        CHECK(world.counts().at("thing") == 205);
        CHECK(mean_x(cells_of(world, "thing")) == Approx(20).margin(1.5));
        CHECK(std::ranges::count_if(cells_of(world, "thing"),
                                    [](Point at) { return std::abs(at.x - 20) > 2; }) > 80);
    }
}

TEST_CASE("a rule eats anything but wall, and leaves only through an open edge") {
    const Edges edges = GENERATE(Edges::Solid, Edges::Open);
    Sandbox world = world_from({".#W.", ".#.."});
    world.apply(SettingsChange{.edges = edges});
    world.apply(Define{{ruled("{before=['? ? ?','? @ ?','? ? ?'], after=['? ? ?','? . @','? ? ?']}")}});
    box(world, {0, 0}, {0, 1}, "thing");
    run_ticks(world, 10);
    CHECK(cells_of(world, "thing") ==
          (edges == Edges::Solid ? std::vector<Point>{{1, 0}, {3, 1}} : std::vector<Point>{{1, 0}}));
    CHECK(world.counts().at("wall") == 1);
}

TEST_CASE("a rule that makes no sense is refused with its cause") {
    const auto [rule, cause] = GENERATE(table<const char*, const char*>({
        {"{before=['? ? ?','? . ?','? ? ?'], after=['? ? ?','? @ ?','? ? ?']}", "the material itself"},
        {"{before=['? ? ?','? @ ?','? ? ?'], after=['? ? ?','? @ ?','? ? ?']}", "changes nothing"},
        {"{before=['? ? ?','? @ ?','? ? ?'], after=['? ? ?','? # ?','? ? ?']}", "from nowhere"},
        {"{before=['? ? ?','? @','? ? ?'], after=['? ? ?','? . ?','? ? ?']}", "three cells"},
        {"{before=['? ? ?','? @ w','? ? ?'], after=['? ? ?','? . ?','? ? ?']}", "legend"},
        {"{before=['? ? ?','? @ ?','? ? ?'], after=['? ? ?','? . ?','? ? ?'], turn='left'}", "heading"},
        {"{before=['? ? ?','? @ ?','? ? ?'], after=['. ? ?','? ? ?','? ? ?'], symmetry='shuffled'}",
         "only the middle"},
        {"{before=['? ? ?','? @ ?','? ? ?'], after=['? ? ?','? w ?','? ? ?'], legend={w='wet'}}",
         "cannot make it"},
        {"{before=['? ? ?','? @ w','? ? ?'], after=['? ? ?','? . ?','? ? ?'], legend={w='watr'}}", "water"},
    }));
    const std::string text = rule;
    CHECK_THROWS_WITH(blank({4, 4}).apply(Define{{ruled(text)}}), says(cause));
}

TEST_CASE("random rules are the same for any threads and sleep, and after a save", "[long]") {
    const auto seed = GENERATE(range(8U, 24U));
    CAPTURE(seed);
    Sandbox plain = ruled_soup(seed);
    plain.tune({.kernel = Kernel::Portable, .sleep = false});
    run_ticks(plain, 120);
    Sandbox quick = ruled_soup(seed);
    quick.tune({.threads = 3});
    run_ticks(quick, 50);
    const TempFolder folder;
    save(quick, folder / "world.scree");
    Sandbox loaded = load(folder / "world.scree").sandbox;
    CHECK(loaded.materials() == quick.materials());
    for (Sandbox* world : {&quick, &loaded}) {
        run_ticks(*world, 70);
        CHECK(world->hash() == plain.hash());
    }
}

TEST_CASE("defining a material keeps every cell and its temperature, and is undone and replayed") {
    History history(world_from({"s#w.", "####"}));
    Material thing = ruled("");
    Transaction edit(history, "Define");
    edit.apply(Define{{thing}});
    edit.apply(Paint{Disc{{3, 0}}, {.material = "thing", .temperature = 300}});
    history.step();
    const std::uint64_t before = history.sandbox().hash();
    const double warmth = history.sandbox().temperature_at({3, 0});
    const Counts counts = history.sandbox().counts();
    thing.heat_capacity = 4000;
    thing.state = State::Powder;
    history.edit("Redefine", Define{{thing}});
    CHECK(history.sandbox().counts() == counts);
    CHECK(history.sandbox().material_at({3, 0}) == thing);
    CHECK(history.sandbox().temperature_at({3, 0}) == Approx(warmth).margin(0.01));
    for (int tick = 0; tick < 10; ++tick) history.step();

    const TempFolder folder;
    save_replay(history.replay(), folder / "replay.json");
    const auto ticks = static_cast<int>(history.replay().ticks());
    Sandbox replay = load(folder / "replay.json").sandbox;
    run_ticks(replay, ticks);
    CHECK(replay.materials().back() == thing);
    CHECK(replay.hash() == history.sandbox().hash());
    history.undo();
    CHECK(history.sandbox().hash() == before);
    CHECK(history.sandbox().material_at({3, 0}).state == State::Solid);
}

}  // namespace scree::test
