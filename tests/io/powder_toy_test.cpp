#include <fmt/format.h>

#include "damage.hpp"
#include "foreign.hpp"
#include "import/mapping.hpp"
#include "parts.hpp"
#include "world.hpp"

namespace scree::test {
namespace {

int toy(const std::string& identifier) {
    return powder_toy_mapping().elements.at(identifier).number;
}

ToyParticle toy_of(Point at, const std::string& identifier, const std::string& second, int kelvin = 0) {
    return {.at = at, .type = toy(identifier), .kelvin = kelvin, .ctype = static_cast<unsigned>(toy(second))};
}

Settings toy_settings(const std::string& entries) {
    return imported(ToySave{.more = entries}.bytes()).sandbox.settings();
}

std::string toy_sign(Point at, std::string_view text) {
    return bson::document("sign", bson::text("text", text) + bson::whole("x", at.x) + bson::whole("y", at.y));
}

ToySave busy_toy_save() {
    return {.blocks = {2, 1},
            .particles =
                {toy_of({1, 1}, "LAVA", "GOLD", 1500),
                 toy_of({2, 1}, "CLNE", "WATR"),
                 toy_of({3, 2}, "SPRK", "METL"),
                 {.at = {3, 2}, .type = 18, .life = 300, .decoration = 0xff102030, .sixteenths = {3, -9}}},
            .more = bson::whole("gravityMode", 3) + bson::real("customGravityY", 2) +
                    bson::real("ambientAirTemp", 300) + bson::whole("pmapbits", 9) +
                    bson::binary("wallMap", "\x08\x05") + bson::binary("fanMap", "\x7f\xa0") +
                    bson::array("palette", bson::whole("DEFAULT_PT_WATR", 2) + bson::whole("MOD_PT_X", 18)) +
                    bson::array("signs", toy_sign({1, 2}, "Привет")) +
                    bson::document("authors", bson::text("title", "Ёлка"))};
}

}  // namespace

TEST_CASE("Powder Toy particles arrive in their places, whichever fields their records have") {
    const std::array<std::pair<int, const char*>, 5> kinds{
        {{2, "water"}, {44, "sand"}, {17, "wood"}, {144, "titanium"}, {148, "hydrogen"}}};
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const auto some = [&](int most) { return random.between(0, 1) * random.between(0, most); };
        ToySave save{.blocks = {random.between(1, 6), random.between(1, 4)}};
        std::vector<std::string> names;
        for (Point at; at.y < save.blocks.height * 4; ++at.y) {
            for (at.x = random.between(0, 2); at.x < save.blocks.width * 4; at.x += random.between(1, 4)) {
                const auto& [type, name] = kinds.at(static_cast<std::size_t>(random.between(0, 4)));
                names.emplace_back(name);
                save.particles.push_back(
                    {at, type, some(9999), static_cast<unsigned>(some(600)), static_cast<unsigned>(some(600)),
                     static_cast<Colour>(some(126)) * 0x02010301, Point{some(100), -some(100)},
                     static_cast<unsigned>(random.between(0, 0x1ffff)) & 0x13c18U});
            }
        }
        const Loaded loaded = imported(save.bytes());
        const Sandbox& world = loaded.sandbox;
        CHECK(loaded.warnings.empty());
        REQUIRE(world.size() == Size{save.blocks.width * 4, save.blocks.height * 4});
        Counts counts;
        for (std::size_t index = 0; index < names.size(); ++index) {
            const ToyParticle& particle = save.particles[index];
            ++counts[names[index]];
            REQUIRE(world.material_at(particle.at).name == names[index]);
            const double celsius = particle.kelvin == 0 ? 22 : particle.kelvin - 273.15;
            REQUIRE(world.temperature_at(particle.at) == Approx(celsius).margin(0.2));
            REQUIRE(decoration_at(world, particle.at) == particle.decoration);
            const bool moves = world.material_at(particle.at).state != State::Solid;
            REQUIRE(Point{static_cast<std::int8_t>(byte_at(world, VelocityXPlane, particle.at)),
                          static_cast<std::int8_t>(byte_at(world, VelocityYPlane, particle.at))} ==
                    (moves ? particle.sixteenths : Point{}));
        }
        CHECK(world.counts() == counts);
    }
}

TEST_CASE("a Powder Toy temperature of one byte is signed") {
    const std::string counts = std::string("\0\0\1", 3) + std::string(45, '\0');
    const ToySave save{.blocks = {1, 1},
                       .more = bson::binary("partsPos", counts) + bson::binary("parts", {"\x11\0\0\x82", 4})};
    CHECK(imported(save.bytes()).sandbox.temperature_at({0, 0}) == Approx(-105).margin(0.1));
}

TEST_CASE("every Powder Toy element arrives, and the report of them all stays short") {
    ToySave save{.blocks = {50, 1}, .version = 100};
    std::string palette;
    const auto identifiers = powder_toy_mapping().numbered(196);
    for (int number = 1; number < 196; ++number) {
        if (number == 146) continue;  // never assigned
        palette +=
            bson::whole(fmt::format("DEFAULT_PT_{}", identifiers[static_cast<std::size_t>(number)]), number);
        save.particles.push_back({{number, 0}, number});
    }
    save.more = bson::array("palette", palette);
    const Loaded loaded = imported(save.bytes());
    for (const ToyParticle& particle : save.particles)
        CHECK(loaded.sandbox.material_at(particle.at).state != State::Empty);
    CHECK(loaded.warnings.size() == 13);
    const std::string report = fmt::format("{}", fmt::join(loaded.warnings, "\n"));
    CHECK_THAT(report, !says("unknown"));
    for (const StandIn& stand_in : loaded.report->stand_ins) CHECK_THAT(report, says(stand_in.element));
}

TEST_CASE("a Powder Toy palette wins over the usual numbers") {
    const ToySave save{
        .particles = {{{0, 0}, 2},
                      {{1, 0}, 300},
                      {{2, 0}, 17},
                      {{3, 0}, 17},
                      {{4, 0}, 45},
                      {{5, 0}, 200},
                      {.at = {6, 0}, .type = 6, .kelvin = 1400, .ctype = 300 + 512}},
        .more =
            bson::whole("pmapbits", 9) +
            bson::array("palette", bson::whole("DEFAULT_PT_SAND", 2) + bson::whole("DEFAULT_PT_GOLD", 300) +
                                       bson::whole("MOD_PT_%s\n", 17) + bson::whole("DEFAULT_PT_E181", 200)),
        .version = 92};
    const Loaded loaded = imported(save.bytes());
    CHECK(loaded.sandbox.counts() ==
          Counts{{"sand", 1}, {"gold", 1}, {"stone", 2}, {"glass", 1}, {"sawdust", 1}, {"molten metal", 1}});
    CHECK(of_at(loaded.sandbox, {6, 0}) == "gold");
    CHECK(loaded.warnings ==
          std::vector<std::string>{R"(theirs: 2 cells of unknown "MOD_PT_%s\u000a" became stone)"});
}

TEST_CASE("a number that is not in the palette means what it did in that version") {
    const auto [version, material] =
        GENERATE(table<int, std::string>({{91, "stone"}, {92, "sawdust"}, {97, "sawdust"}, {98, "stone"}}));
    const ToySave save{.particles = {{{0, 0}, toy("SAWD")}}, .version = version};
    CHECK(imported(save.bytes()).sandbox.counts() == Counts{{material, 1}});
}

TEST_CASE("of a Powder Toy stack, the particle that the game shows arrives") {
    const auto [stack, material] = GENERATE(table<std::vector<int>, std::string>({
        {{toy("SAND"), toy("WATR"), toy("GOLD")}, "gold"},
        {{toy("GOLD"), toy("NEUT")}, "gold"},
        {{toy("PHOT"), toy("NEUT")}, "neutron"},
        {{toy("DUST"), toy("FILT"), toy("INVIS")}, "dust"},
        {{toy("NEUT"), toy("FILT")}, "glass"},
        {{toy("SAND"), 250, 0}, "sand"},
    }));
    ToySave save;
    for (const int type : stack) save.particles.push_back({{5, 6}, type});
    const Loaded loaded = imported(save.bytes());
    CHECK(loaded.sandbox.counts() == Counts{{material, 1}});
    CHECK_THAT(loaded.warnings.at(0), says(fmt::format("left out {} stacked particle", stack.size() - 1)));
}

TEST_CASE("Powder Toy melts, sparks, cloners and devices keep what they are of and set to") {
    const ToySave save{.particles = {toy_of({0, 0}, "LAVA", "GLAS", 2000),
                                     toy_of({1, 0}, "LAVA", "STNE", 1800),
                                     toy_of({2, 0}, "LAVA", "METL", 1800),
                                     toy_of({3, 0}, "SPRK", "GOLD"),
                                     toy_of({4, 0}, "PCLN", "OIL"),
                                     {.at = {5, 0}, .type = toy("TSNS"), .kelvin = 573},
                                     {.at = {6, 0}, .type = toy("SWCH"), .life = 10},
                                     {.at = {7, 0}, .type = toy("SWCH")},
                                     {.at = {8, 0}, .type = toy("WIFI"), .kelvin = 5000}}};
    const Loaded loaded = imported(save.bytes());
    const Sandbox& world = loaded.sandbox;
    CHECK(world.material_at({0, 0}).name == "molten glass");
    CHECK(world.material_at({1, 0}).name == "lava");
    CHECK(of_at(world, {2, 0}) == "steel");
    CHECK(world.material_at({3, 0}).name == "gold");
    CHECK(world.is_charged({3, 0}));
    CHECK(of_at(world, {4, 0}) == "oil");
    CHECK(byte_at(world, PartPlane, {4, 0}) == part_bits::wired);
    const Dial threshold = *part_kind_of(world.material_at({5, 0})).dial;
    CHECK(threshold.read(static_cast<std::uint8_t>(byte_at(world, LifePlane, {5, 0}))) == 300);
    CHECK(byte_at(world, PartPlane, {6, 0}) == part_bits::on);
    CHECK(byte_at(world, PartPlane, {7, 0}) == 0);
    CHECK(world.temperature_at({8, 0}) == Approx(22).margin(0.1));
    CHECK(loaded.report->stand_ins == std::vector<StandIn>{{"WIFI (wireless link)", "copper", 1},
                                                           {"molten METL (metal)", "molten metal", 1}});
}

TEST_CASE("Powder Toy walls fill their blocks around any particles, and fans keep their directions") {
    const std::string walls{8, 5, 0, 5, '\x83', 16};  // 0x83 is the old number of a plain wall
    const ToySave save{.blocks = {3, 2},
                       .particles = {{{1, 2}, toy("SAND")}},
                       .more = bson::binary("wallMap", walls) + bson::binary("fanMap", "\x7f\x3f\x5f\x7f")};
    const Loaded loaded = imported(save.bytes());
    const Sandbox& world = loaded.sandbox;
    CHECK(world.counts() == Counts{{"sand", 1}, {"wall", 31}, {"fan", 32}});
    CHECK(world.material_at({7, 7}).name == "wall");
    const PartKind fan = part_kind_of(world.material_at({0, 4}));
    const auto byte = [&](Plane plane, Point at) {
        return static_cast<std::uint8_t>(byte_at(world, plane, at));
    };
    CHECK(fan.facing_of(byte(PartPlane, {0, 4})) == Facing::Up);
    CHECK(fan.facing_of(byte(PartPlane, {4, 0})) == Facing::Left);
    CHECK(fan.dial->read(byte(LifePlane, {4, 0})) == Approx(0.5));
    CHECK(loaded.warnings == std::vector<std::string>{"theirs: 16 cells of air barrier left out"});
}

TEST_CASE("Powder Toy gravity, edges, air and heat carry over") {
    using bson::real, bson::whole;
    CHECK(toy_settings("") == Settings{.edges = Edges::Open, .ambient = 22});
    CHECK(toy_settings(whole("edgeMode", 1) + whole("gravityMode", 1) + whole("airMode", 3) +
                       bson::truth("legacyEnable") + real("ambientAirTemp", 263.15)) ==
          Settings{.gravity = {0, 0}, .heat = false, .ambient = -10, .air = false});
    CHECK(toy_settings(whole("gravityMode", 3) + real("customGravityX", -0.5)).gravity == Gravity{-0.5, 0});
    CHECK(toy_settings(whole("gravityMode", 3) + real("customGravityY", 50)).gravity == Gravity{0, 4});
    CHECK(toy_settings(bson::text("edgeMode", "of the wrong type")).edges == Edges::Open);

    const Loaded planet = imported(ToySave{.more = whole("gravityMode", 2) + whole("edgeMode", 2)}.bytes());
    CHECK(planet.sandbox.settings() == Settings{.gravity = {0, 0}, .ambient = 22});
    CHECK(planet.report->notes == std::vector<std::string>{"gravity toward the centre became no gravity",
                                                           "edges that wrap around became solid"});
}

TEST_CASE("Powder Toy signs and titles are kept as plain, valid text") {
    const ToySave save{
        .more =
            bson::array("signs", toy_sign({1, 1}, "%n {0} ##x") + toy_sign({2, 2}, "{c:123|Part two}") +
                                     toy_sign({3, 3}, "cut \xd0") + toy_sign({900, -4}, "far")) +
            bson::document("authors", bson::text("title", "../Tower") + bson::text("username", "Ann\xff"))};
    const Sandbox world = imported(save.bytes()).sandbox;
    CHECK(world.signs() ==
          std::vector<Sign>{
              {{15, 0}, "far"}, {{1, 1}, "%n {0} ##x"}, {{2, 2}, "Part two"}, {{3, 3}, "cut \ufffd"}});
    CHECK(world.about().title == "../Tower");
    CHECK(world.about().author == "Ann\ufffd");
}

TEST_CASE("a faulty Powder Toy save is refused with its cause") {
    const std::string sound = busy_toy_save().bytes();
    const auto with = [&](std::size_t offset, std::string_view bytes) {
        return std::string(sound).replace(offset, bytes.size(), bytes);
    };
    const auto holding = [](const std::string& entries) {
        return ToySave{.blocks = {1, 1}, .more = entries}.bytes();
    };
    const auto particles = [&](const std::string& count, std::size_t record_bytes) {
        return holding(bson::binary("partsPos", count + std::string(45, '\0')) +
                       bson::binary("parts", std::string(record_bytes, '\0')));
    };
    std::string nested;
    for (int depth = 0; depth < 63; ++depth) nested = bson::document("a", nested);
    CHECK_NOTHROW(imported(holding(nested)));

    const std::vector<std::pair<std::string, std::string>> faults{
        {with(0, "PSv"), "too old"},
        {with(0, "fuC"), "too old"},
        {with(3, "2"), "newer than Scree reads"},
        {with(5, "\x08"), "8 cells wide"},
        {with(6, "\xff"), "this says 1020x4"},
        {with(7, {"\0", 1}), "this says 8x0"},
        {with(11, "\x08"), "more than 8x4 cells can need"},
        {with(8, {"\x10\0", 2}), "more than its header says"},
        {with(40, "spoilt"), "damaged"},
        {sound.substr(0, 9), "cut off"},
        {sound.substr(0, sound.size() - 20), "cut off"},
        {holding(bson::document("a", nested)), "nested more than 64 deep"},
        {holding({"\x07key\0", 5}), "\"key\" has the unknown type 7"},
        {holding({"\x05key\0\xff\xff\xff\xff", 9}), "runs past the end"},
        {holding(bson::document("minimumVersion", bson::whole("major", 140))), "needs version 140"},
        {holding(bson::whole("pmapbits", 40)), "40 bits"},
        {holding(bson::binary("wallMap", "")), "map of walls"},
        {holding(bson::binary("parts", "abcd")), "map of particles"},
        {holding(bson::real("ambientAirTemp", std::nan(""))), "not a number"},
        {holding(bson::whole("gravityMode", 3) + bson::real("customGravityX", std::nan(""))), "not a number"},
        {particles({0, 0, 2}, 7), "fewer particles"},
        {particles({0, 0, 1}, 5), "more particles"},
        {particles({'\xff', 0, 0}, 4), "more than 235008 particles"},
    };
    for (const auto& [bytes, cause] : faults) CHECK_THROWS_WITH(imported(bytes), says(cause));
    CHECK_THROWS_WITH(load_bytes(with(0, "?"), "a.CPS"), says("a.CPS: not a Powder Toy save"));
}

TEST_CASE("a Powder Toy save of a million values is refused", "[long]") {
    std::string entries;
    for (int value = 0; value <= 1'000'000; ++value) entries += bson::truth({"abc", std::size_t(value % 3)});
    CHECK_THROWS_WITH(imported(ToySave{.more = entries}.bytes()), says("more than 1000000 values"));
}

TEST_CASE("damage inside a Powder Toy save is refused, or gives a sound world", "[long]") {
    const ToySave save = busy_toy_save();
    const int refused =
        count_refusals(400, [&](Random& random) { return save.packed(damaged(save.body(), random)); });
    CHECK(refused > 200);
    CHECK(refused < 380);
}

}  // namespace scree::test
