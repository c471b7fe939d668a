// Each rig is a small machine, which must work the same however it is turned or stored.
#include "circuits/partners.hpp"
#include "sign_text.hpp"
#include "stamps.hpp"
#include "testing.hpp"
#include "wire_route.hpp"

namespace scree::test {
namespace {

constexpr int rig_side = 48;

struct Piece {
    Point from;
    Point to;
    Ink ink;
};

struct Rig {
    std::string name;
    std::vector<Piece> pieces;
    std::vector<Point> live;
    std::vector<Point> dark{};
    std::vector<Piece> holds{};  // Each of these areas comes to hold some of that material.
};

Piece part(Point at, Ink ink) {
    return {at, at, std::move(ink)};
}

Piece run_of(int from, int to, int y, const char* material) {
    return {{from, y}, {to, y}, {.material = material}};
}

Piece battery_at_start() {
    return part({2, 10}, {.material = "battery"});
}

std::vector<Rig> wire_rigs() {
    const auto wireless = [](Point at, double channel) {
        return part(at, {.material = "wireless", .setting = channel});
    };
    const auto strand = [](int y, double number) {
        return Piece{{3, y}, {20, y}, {.material = "insulated wire", .setting = number}};
    };
    const auto with_coil = [](const char* switched, const char* coil) {
        return std::vector{battery_at_start(),
                           run_of(3, 9, 10, "insulated wire"),
                           run_of(10, 12, 10, switched),
                           run_of(13, 20, 10, "insulated wire"),
                           part({11, 11}, {.material = coil}),
                           part({11, 12}, {.material = "battery"})};
    };
    return {
        {"wireless",
         {battery_at_start(), wireless({3, 10}, 700), wireless({40, 40}, 700), wireless({41, 40}, 701)},
         {{40, 40}},
         {{41, 40}}},
        {"strands",
         {battery_at_start(),
          strand(10, 1),
          {{5, 11}, {20, 11}, {.material = "insulated wire", .setting = 2}},
          run_of(5, 20, 9, "copper")},
         {{20, 10}},
         {{20, 11}, {20, 9}}},
        {"p to n",
         {battery_at_start(), run_of(3, 5, 10, "p silicon"), run_of(6, 8, 10, "n silicon"),
          run_of(9, 12, 10, "p silicon")},
         {{8, 10}},
         {{12, 10}}},
        {"closed relay", with_coil("relay", "p silicon"), {{20, 10}}},
        {"open relay", with_coil("relay", "n silicon"), {{9, 10}}, {{20, 10}}},
        {"ntc", with_coil("ntc thermistor", "copper"), {{20, 10}}},
        {"ptc", with_coil("ptc thermistor", "copper"), {{9, 10}}, {{20, 10}}},
    };
}

std::vector<Rig> part_rigs() {
    const auto gate = [](const char* material, bool has_side) {
        return std::vector{battery_at_start(), run_of(3, 9, 10, "instant wire"),
                           Piece{{10, 9}, {12, 11}, {.material = material}}, run_of(13, 20, 10, "copper"),
                           part({11, 12}, {.material = has_side ? "battery" : "copper"})};
    };
    const auto beam = [](double filter) {
        return std::vector{part({2, 10}, {.material = "laser", .setting = 7}),
                           part({10, 10}, {.material = "colour filter", .setting = filter}),
                           part({20, 10}, {.material = "colour sensor", .setting = 2})};
    };
    const Piece heap{{10, 4}, {12, 8}, {.material = "sand"}};
    const Piece far_corner{{30, 30}, {47, 47}, {.material = "sand"}};
    const Piece floor = run_of(0, 25, 10, "wall");
    return {
        {"set latch", gate("latch", false), {{20, 10}}},
        {"reset latch", gate("latch", true), {}, {{20, 10}}},
        {"written memory", gate("memory cell", true), {{20, 10}}},
        {"idle memory", gate("memory cell", false), {}, {{20, 10}}},
        {"green beam", beam(2), {{20, 10}}},
        {"blue beam", beam(4), {}, {{20, 10}}},
        {"light",
         {part({2, 10}, {.material = "glow crystal"}), part({20, 10}, {.material = "light sensor"}),
          part({20, 20}, {.material = "light sensor"})},
         {{20, 10}},
         {{20, 20}}},
        {"material",
         {floor, heap, part({11, 10}, {.material = "material sensor", .of = "sand"}),
          part({13, 10}, {.material = "material sensor", .of = "salt"})},
         {{11, 10}},
         {{13, 10}}},
        {"emitter",
         {battery_at_start(), part({3, 10}, {.material = "emitter", .of = "gold"})},
         {},
         {},
         {run_of(19, 19, 10, "gold")}},
        {"copier",
         {battery_at_start(), part({3, 10}, {.material = "copier", .setting = 8}), run_of(6, 6, 10, "brick")},
         {},
         {},
         {run_of(14, 14, 10, "brick")}},
        {"converter",
         {floor, heap, part({11, 10}, {.material = "converter", .of = "salt"})},
         {},
         {},
         {{{0, 0}, {25, 9}, {.material = "salt"}}}},
        {"portal",
         {floor, heap, part({11, 10}, {.material = "portal in", .setting = 5}),
          part({40, 30}, {.material = "portal out", .setting = 5})},
         {},
         {},
         {far_corner}},
        {"pipe",
         {floor,
          heap,
          {{11, 10}, {11, 20}, {.material = "pipe", .facing = Facing::Down}},
          {{11, 20}, {38, 20}, {.material = "pipe", .facing = Facing::Right}}},
         {},
         {},
         {far_corner}},
        {"belt", {run_of(5, 35, 10, "belt"), heap}, {}, {}, {far_corner}},
        {"powder wall",
         {run_of(0, 47, 10, "powder wall"), heap},
         {},
         {},
         {{{0, 40}, {47, 47}, {.material = "sand"}}}},
        {"liquid wall",
         {run_of(0, 47, 10, "liquid wall"), heap, {{30, 4}, {32, 8}, {.material = "oil"}}},
         {},
         {},
         {{{0, 0}, {47, 9}, {.material = "sand"}}, {{0, 40}, {47, 47}, {.material = "oil"}}}},
    };
}

void check_rig(const Rig& rig, int orientation) {
    Sandbox drawn = blank({rig_side, rig_side});
    for (const Piece& piece : rig.pieces) drawn.apply(Paint{Box{piece.from, piece.to}, piece.ink});
    Stamp stamp = drawn.copy({0, 0}, {rig_side, rig_side});
    for (int turn = 0; turn < orientation % 4; ++turn)
        stamp = turned(*stamp, Turn::Clockwise, drawn.world().materials());
    if (orientation >= 4) stamp = turned(*stamp, Turn::LeftToRight, drawn.world().materials());
    const auto place = [&](Point at) {
        for (int turn = 0; turn < orientation % 4; ++turn) at = {rig_side - 1 - at.y, at.x};
        return orientation >= 4 ? Point{rig_side - 1 - at.x, at.y} : at;
    };
    const Point down = place({0, 1}) - place({});
    Sandbox world = blank({rig_side, rig_side});
    world.apply(SettingsChange{.gravity = Gravity{static_cast<double>(down.x), static_cast<double>(down.y)}});
    world.apply(Paste{{}, stamp});
    run_ticks(world, 3);
    if (orientation % 3 != 0) {
        const TempFolder folder;
        if (orientation % 3 == 1) save(world, folder / "rig.scree");
        world = load(orientation % 3 == 1 ? folder / "rig.scree" : folder.write("rig.txt", share_code(world)))
                    .sandbox;
    }
    run_ticks(world, 130);
    CAPTURE(rig.name, orientation);
    for (const Point at : rig.live) CHECK(world.is_charged(place(at)));
    for (const Point at : rig.dark) CHECK(!world.is_charged(place(at)));
    for (const Piece& area : rig.holds) {
        const Rect within = Rect::between(place(area.from), place(area.to));
        CHECK(std::ranges::any_of(cells_of(world, *area.ink.material),
                                  [&](Point at) { return within.contains(at); }));
    }
}

}  // namespace

TEST_CASE("each wire and part works in all eight orientations, and through a save or a share code",
          "[long]") {
    const int orientation = GENERATE(range(0, 8));
    for (const auto rigs : {wire_rigs, part_rigs}) {
        for (const Rig& rig : rigs()) check_rig(rig, orientation);
    }
}

TEST_CASE("each wire and part works") {
    for (const auto rigs : {wire_rigs, part_rigs}) {
        for (const Rig& rig : rigs()) check_rig(rig, 0);
    }
}

TEST_CASE("an instant wire is live at once, and a loop of it and of wireless goes dark with its source") {
    Sandbox world = blank({900, 20});
    box(world, {1, 5}, {899, 5}, "instant wire");
    for (const int x : {1, 899}) box(world, {x, 6}, {x, 6}, "wireless");
    box(world, {0, 5}, {0, 5}, "battery");
    run_ticks(world, 2);
    CHECK(world.is_charged({450, 5}));
    run_ticks(world, 40);
    box(world, {0, 5}, {0, 5}, "empty");
    run_ticks(world, 40);
    CHECK(!world.is_charged({450, 5}));
    CHECK(net_at(world.world(), {1, 6}, 10'000).size() == 901);
}

TEST_CASE("a button and a key pulse while they are down, and a holding lamp stays lit") {
    Sandbox world = blank({20, 20});
    box(world, {2, 2}, {2, 2}, "button");
    box(world, {3, 2}, {5, 4}, "holding lamp");
    world.apply(Paint{Disc{{10, 10}}, {.material = "key", .setting = key_number("w")}});
    const auto is_lit = [&] { return (world.world().grid.row(PartPlane, 4)[5] & part_bits::on) != 0; };
    world.apply(Input{.keys = {"a"}});
    run_ticks(world, 12);
    CHECK((!is_lit() && !world.is_charged({10, 10})));
    world.apply(Input{.keys = {"a", "W"}});
    world.apply(Paint{Disc{{2, 2}}, {.on = true}});
    run_ticks(world, 12);
    CHECK((world.is_charged({2, 2}) && world.is_charged({10, 10})));
    world.apply(Input{});
    run_ticks(world, 40);
    CHECK((is_lit() && !world.is_charged({2, 2}) && !world.is_charged({10, 10})));
    box(world, {6, 2}, {6, 2}, "n silicon");
    box(world, {7, 2}, {7, 2}, "battery");
    run_ticks(world, 20);
    CHECK(!is_lit());
    CHECK_THROWS_WITH(world.apply(Input{.keys = {"f13"}}), says("unknown key"));
}

TEST_CASE("a routed wire joins its ends and nothing else") {
    const auto seed = GENERATE(range(0U, 6U));
    CAPTURE(seed);
    Random random(seed);
    Sandbox world = blank({120, 80});
    std::vector<std::pair<Point, Point>> ends;
    for (int wire = 0; wire < 8; ++wire) {
        const bool is_across = wire % 2 == 0;
        const int first = 6 + 9 * wire;
        const int last = 6 + 9 * ((wire + 2 * static_cast<int>(seed)) % 8);
        const Point from = is_across ? Point{3, first} : Point{first + 20, 3};
        const Point to = is_across ? Point{116, last} : Point{last + 20, 76};
        for (const Point end : {from, to})
            world.apply(Paint{Disc{end, random.between(0, 1)}, {.material = "lamp"}});
        ends.emplace_back(from, to);
    }
    for (const auto& [from, to] : ends) {
        const auto route = route_wire(world.world(), from, to);
        REQUIRE(route);
        for (const Paint& paint : paints_for(route.value_or(std::vector<WireStep>()), {.material = "copper"}))
            world.apply(paint);
    }
    CHECK(world.counts().contains("crossing"));
    for (const auto& [from, to] : ends) {
        const std::vector<Point> net = net_at(world.world(), from, 10'000);
        for (const auto& other : ends)
            CHECK(std::ranges::count(net, other.second) == (other.second == to ? 1 : 0));
    }
}

TEST_CASE("a wire that is dragged out of a gate is its output, wherever it goes") {
    Sandbox world = blank({80, 60});
    box(world, {40, 20}, {44, 24}, "not gate");
    box(world, {10, 50}, {12, 52}, "lamp");
    const auto route = route_wire(world.world(), {42, 22}, {11, 51});
    for (const Paint& paint : paints_for(route.value_or(std::vector<WireStep>()), {.material = "copper"}))
        world.apply(paint);
    run_ticks(world, 90);
    CHECK(world.is_charged({11, 51}));
}

TEST_CASE("a belt carries sand up a slope") {
    Sandbox world = blank({140, 80});
    world.apply(Paint{Line{{10, 60}, {110, GENERATE(50, 20)}, 2}, {.material = "belt"}});
    box(world, {25, 35}, {32, 42}, "sand");
    run_ticks(world, 500);
    CHECK(std::ranges::count_if(cells_of(world, "sand"), [](Point at) { return at.x > 100; }) >= 48);
}

TEST_CASE("a body goes through a portal whole, and round a loop of them") {
    Sandbox world = blank({60, 100});
    box(world, {10, 90}, {50, 92}, "portal in");
    box(world, {10, 4}, {50, 6}, "portal out");
    world.apply(Paint{Box{{24, 40}, {35, 51}}, {.material = "wood", .body = true}});
    int laps = 0;
    for (int tick = 0, top = 0; tick < 200; ++tick) {
        world.step();
        const int now = world.world().body_set[0].bounds.top;
        laps += std::exchange(top, now) > now + 40 ? 1 : 0;
    }
    CHECK(laps >= 5);
    CHECK(world.bodies() == 1);
    CHECK(world.counts()["wood"] == 144);
}

TEST_CASE("a sign shows live readings, and leaves other braces alone") {
    Sandbox world = blank({10, 10});
    world.apply(Paint{Box{{0, 8}, {9, 9}}, {.material = "stone", .temperature = 300}});
    world.apply(Sign{{1, 9}, "{Temperature} {material} {count stone} {count gold} {t} {count nothing}"});
    CHECK(shown_signs(world.world()).at(0).text == "300 °C stone 20 0 {t} {count nothing}");
}

}  // namespace scree::test
