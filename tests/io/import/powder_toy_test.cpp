#include <fmt/format.h>
#include <fmt/ranges.h>

#include "damage.hpp"
#include "file_limits.hpp"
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

// As a save, since these small ones would otherwise be stamps.
Loaded toy_world(const ToySave& save) {
    return load_bytes(save.bytes(), "a.cps");
}

Settings toy_settings(const std::string& entries) {
    return toy_world({.more = entries}).sandbox.settings();
}

// With a floor.
Loaded toy_box(std::vector<ToyParticle> particles, const std::string& entries = "") {
    return toy_world({.particles = std::move(particles), .more = bson::whole("edgeMode", 1) + entries});
}

std::int64_t cells_after(Loaded loaded, int ticks, const std::string& material) {
    run_ticks(loaded.sandbox, ticks);
    return loaded.sandbox.counts()[material];
}

std::string report_of(const Loaded& loaded) {
    return fmt::format("{}", fmt::join(loaded.warnings, "\n"));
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

TEST_CASE("Powder Toy circuits do what they did there") {
    const auto row = [](int y, const std::vector<std::string>& identifiers, int kelvin = 0) {
        std::vector<ToyParticle> particles;
        for (int x = 0; const std::string& identifier : identifiers) {
            if (!identifier.empty())
                particles.push_back(
                    {.at = {x, y}, .type = toy(identifier), .kelvin = identifier == "WIFI" ? kelvin : 0});
            ++x;
        }
        return particles;
    };
    const auto after = [](const std::vector<std::vector<ToyParticle>>& rows) {
        std::vector<ToyParticle> all;
        for (const auto& each : rows) all.insert(all.end(), each.begin(), each.end());
        Sandbox world = toy_box(all).sandbox;
        run_ticks(world, 60);
        return world;
    };
    const auto is_lit = [](const Sandbox& world, Point at) {
        return (world.world().grid.row(PartPlane, at.y)[at.x] & part_bits::on) != 0;
    };
    SECTION("a wireless lamp hears only its own channel") {
        const Sandbox world =
            after({row(0, {"BTRY", "METL", "WIFI"}, 480), row(4, {"WIFI", "PSCN", "LCRY"}, 560),
                   row(8, {"WIFI", "PSCN", "LCRY"}, 580)});
        CHECK(is_lit(world, {2, 4}));
        CHECK(!is_lit(world, {2, 8}));
    }
    SECTION("a diode conducts one way, and a spark jumps a gap") {
        const Sandbox world = after({row(0, {"BTRY", "METL", "", "METL", "PSCN", "NSCN", "METL"}),
                                     row(6, {"BTRY", "METL", "NSCN", "PSCN", "METL"})});
        CHECK(world.is_charged({6, 0}));
        CHECK(!world.is_charged({4, 6}));
    }
    SECTION("a switch that was saved on lights a display") {
        std::vector<ToyParticle> closed = row(0, {"BTRY", "METL", "SWCH", "METL", "PSCN", "LCRY", "LCRY"});
        closed[2].life = 10;
        const Sandbox world =
            after({closed, row(6, {"BTRY", "METL", "SWCH", "METL", "PSCN", "LCRY", "LCRY"})});
        CHECK(is_lit(world, {6, 0}));
        CHECK(!is_lit(world, {6, 6}));
    }
    SECTION("a portal passes sand on") {
        const Sandbox world =
            after({row(0, {"", "SAND"}), row(1, {"", "PRTI"}), {{.at = {13, 5}, .type = toy("PRTO")}}});
        CHECK(cells_of(world, "sand").at(0).x > 10);
    }
    SECTION("a pipe runs the way of its bands") {
        const bool rightward = GENERATE(true, false);
        std::vector<ToyParticle> particles{{.at = {rightward ? 2 : 13, 4}, .type = toy("SAND")}};
        for (int x = 2; x < 14; ++x)
            particles.push_back({.at = {x, 5},
                                 .type = toy("PIPE"),
                                 .ctype = static_cast<unsigned>(2 + (rightward ? x : 15 - x) % 3)});
        Sandbox world =
            toy_world({.particles = particles, .more = bson::whole("edgeMode", 1), .version = 92}).sandbox;
        run_ticks(world, 60);
        CHECK((cells_of(world, "sand").at(0).x > 8) == rightward);
    }
    SECTION("a spark sets off a bomb") {
        const Sandbox world = after({row(11, {"BTRY", "METL", "METL", "PLEX", "PLEX", "PLEX", "PLEX"})});
        CHECK(!world.counts().contains("c4"));
    }
}

TEST_CASE("at least 150 of The Powder Toy's elements have a true counterpart") {
    CHECK(std::ranges::count_if(powder_toy_mapping().elements, [](const auto& each) {
              return each.second.kind != ElementKind::Wall && each.second.number > 0 &&
                     !each.second.is.empty();
          }) >= 150);
}

TEST_CASE("Powder Toy particles arrive in their places, whichever fields their records have") {
    const std::array<std::pair<int, const char*>, 5> kinds{
        {{2, "water"}, {44, "sand"}, {17, "wood"}, {144, "titanium"}, {148, "hydrogen"}}};
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const auto some = [&](int most) { return random.between(0, 1) * random.between(0, most); };
        ToySave save{.blocks = {random.between(1, 6), random.between(1, 4)},
                     .more = bson::truth("legacyEnable")};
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
        const Loaded loaded = toy_world(save);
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
    for (const ToyParticle& particle : save.particles) {
        const std::string_view identifier = identifiers[static_cast<std::size_t>(particle.type)];
        CAPTURE(identifier);
        const Element& element = powder_toy_mapping().elements.at(std::string(identifier));
        const bool leaves_no_cell = !element.actor.empty() || identifier.starts_with("SPAWN");
        CHECK((loaded.sandbox.material_at(particle.at).state == State::Empty) == leaves_no_cell);
    }
    CHECK(loaded.sandbox.actors().size() == 3);
    CHECK(loaded.warnings.size() < limits::warnings);
    const std::string report = report_of(loaded);
    CHECK_THAT(report, !says("unknown"));
    for (const Difference& difference : loaded.report->differences)
        CHECK_THAT(report, says(difference.element + ": " + difference.how));
    for (const StandIn& stand_in : loaded.report->stand_ins) CHECK_THAT(report, says(stand_in.element));
}

TEST_CASE("a Powder Toy stick man arrives as a person, and a fighter as a zombie") {
    const auto [identifier, kind] = GENERATE(
        table<std::string, std::string>({{"STKM", "person"}, {"STKM2", "person"}, {"FIGH", "zombie"}}));
    const Loaded loaded = toy_box({{{5, 10}, toy(identifier)}});
    const std::vector<ActorInfo> actors = loaded.sandbox.actors();
    REQUIRE(actors.size() == 1);
    CHECK(actors[0].kind == kind);
    CHECK(loaded.sandbox.material_at({5, 10}).state == State::Empty);
    CHECK(loaded.warnings.empty());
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
            bson::whole("pmapbits", 9) + bson::whole("edgeMode", 1) + bson::truth("aheat_enable") +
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
        {{toy("NEUT"), toy("FILT")}, "colour filter"},
        {{toy("SAND"), 250, 0}, "sand"},
    }));
    ToySave save;
    for (const int type : stack) save.particles.push_back({{5, 6}, type});
    const Loaded loaded = toy_world(save);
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
    CHECK(threshold.read(static_cast<std::uint8_t>(byte_at(world, LifePlane, {5, 0})),
                         static_cast<std::uint8_t>(byte_at(world, PartPlane, {5, 0}))) == 300);
    CHECK(byte_at(world, PartPlane, {6, 0}) == part_bits::on);
    CHECK(byte_at(world, PartPlane, {7, 0}) == 0);
    CHECK(world.temperature_at({8, 0}) == Approx(22).margin(0.1));
    CHECK(world.material_at({8, 0}).name == "wireless");
    CHECK(loaded.report->stand_ins.empty());
}

TEST_CASE("Powder Toy walls fill their blocks around any particles, and fans keep their directions") {
    const std::string walls{8, 5, 0, 5, '\x83', 16};  // 0x83 is the old number of a plain wall
    const ToySave save{.blocks = {3, 2},
                       .particles = {{{1, 2}, toy("SAND")}},
                       .more = bson::binary("wallMap", walls) + bson::binary("fanMap", "\x7f\x3f\x5f\x7f")};
    const Loaded loaded = toy_world(save);
    const Sandbox& world = loaded.sandbox;
    CHECK(world.counts() == Counts{{"sand", 1}, {"wall", 31}, {"fan", 2}});
    CHECK(world.material_at({7, 7}).name == "wall");
    const PartKind fan = part_kind_of(world.material_at({0, 4}));
    const auto byte = [&](Plane plane, Point at) {
        return static_cast<std::uint8_t>(byte_at(world, plane, at));
    };
    CHECK(fan.facing_of(byte(PartPlane, {0, 4})) == Facing::Up);
    CHECK(fan.facing_of(byte(PartPlane, {4, 0})) == Facing::Left);
    CHECK(fan.dial->read(byte(LifePlane, {4, 0}), byte(PartPlane, {4, 0})) == Approx(0.5));
    CHECK(loaded.report->stand_ins == std::vector<StandIn>{{"air barrier", "empty", 16}});
    CHECK_THAT(report_of(loaded), says("2 cells of fan wall: matter passes through it there"));
}

TEST_CASE("matter falls through Powder Toy fan walls, and they blow") {
    // A band of fans across the middle, which blow downward or to the right.
    const auto with_fans = [](const std::string& way, std::vector<ToyParticle> particles) {
        std::string fans;
        for (int fan = 0; fan < 8; ++fan) fans += way;
        const std::string walls = std::string(8, '\0') + std::string(8, '\5') + std::string(16, '\0');
        return toy_world({.blocks = {4, 8},
                          .particles = std::move(particles),
                          .more = bson::whole("edgeMode", 1) + bson::binary("wallMap", walls) +
                                  bson::binary("fanMap", fans)})
            .sandbox;
    };
    std::vector<ToyParticle> pool;
    pool.reserve(64);
    for (int cell = 0; cell < 64; ++cell)
        pool.push_back({{cell % 16, cell / 16}, toy(cell % 2 == 0 ? "WATR" : "SAND")});
    Sandbox still = with_fans("\x7f\x7f", pool);
    still.apply(SettingsChange{.flow = false});  // The sand would soak up the water.
    run_ticks(still, 300);
    int below = 0;
    for (Point at{0, 16}; at.y < 32; ++at.y) {
        for (at.x = 0; at.x < 16; ++at.x) below += still.material_at(at).state != State::Empty ? 1 : 0;
    }
    CHECK(below >= 64 - 8);  // a grain may rest on each fan

    Sandbox blowing = with_fans("\x7f\xbf", {});
    run_ticks(blowing, 30);
    CHECK(blowing.pressure_at({8, 28}) > blowing.pressure_at({8, 2}) + 1);
}

TEST_CASE("Powder Toy's powered cloners and drains work if they were saved on") {
    const unsigned life = GENERATE(0U, 9U, 10U);
    for (const char* cloner : {"PCLN", "PBCN"}) {
        ToyParticle part = toy_of({5, 2}, cloner, "WATR");
        part.life = life;
        const Loaded loaded = toy_box({part});
        CHECK_THAT(report_of(loaded), says("pulses latch it there"));
        CHECK((cells_after(toy_box({part}), 60, "water") > 0) == (life == 10));
    }
    const ToyParticle drain{.at = {5, 11}, .type = toy("PVOD"), .life = life};
    CHECK(cells_after(toy_box({drain, {{4, 11}, toy("SAND")}}), 10, "sand") == (life == 10 ? 0 : 1));
}

TEST_CASE("a Powder Toy drain that names an element eats only that") {
    ToyParticle drain = toy_of({5, 11}, GENERATE("VOID", "PVOD"), "SAND");
    drain.life = 10;
    const auto left_by = [](const ToyParticle& part) {
        Sandbox world = toy_box({part, {{4, 11}, toy("SAND")}, {{6, 11}, toy("SALT")}}).sandbox;
        run_ticks(world, 10);
        return world.counts();
    };
    CHECK(of_at(toy_box({drain}).sandbox, drain.at) == "sand");
    drain.tmp = 1;
    CHECK(left_by(drain) == Counts{{"drain", 1}, {"salt", 1}, {"sand", 1}});
    CHECK_THAT(report_of(toy_box({drain})), says("eats all but SAND there, and nothing here"));
    CHECK(left_by(toy_of({5, 11}, "BHOL", "SAND")) == Counts{{"drain", 1}});
}

TEST_CASE("a Powder Toy part that makes no matter there makes none here, and is reported") {
    const auto [part, target, difference] = GENERATE(table<std::string, std::string, std::string>({
        {"CRAY", "SPRK", "sparks conductors there"},
        {"CLNE", "SPRK", "sparks conductors there"},
    }));
    Loaded loaded = toy_box({toy_of({5, 10}, part, target),
                             {{5, 11}, toy("BTRY")},
                             {{4, 11}, toy("GOLD")},
                             {{4, 10}, toy("SAND")}});
    CHECK_THAT(report_of(loaded), says(difference));
    const Counts before = loaded.sandbox.counts();
    run_ticks(loaded.sandbox, 120);
    CHECK(loaded.sandbox.counts() == before);
}

TEST_CASE("Powder Toy devices that were not working arrive as inert stand-ins") {
    const auto material = [](const char* identifier, unsigned life, bool masses_attract) {
        return toy_box({{.at = {}, .type = toy(identifier), .life = life}},
                       masses_attract ? bson::truth("gravityEnable") : "")
            .sandbox.material_at({})
            .name;
    };
    CHECK(material("GPMP", 10, true) == "attractor");
    CHECK(material("GPMP", 0, true) == "wall");
    CHECK(material("GPMP", 10, false) == "wall");
    CHECK(material("NBHL", 0, false) == "drain");
    CHECK(material("HSWC", 10, false) == "diamond");
    CHECK(material("HSWC", 0, false) == "insulator");
}

TEST_CASE("a Powder Toy temperature that is none heats nothing") {
    const Loaded loaded = toy_box({{{5, 5}, toy(GENERATE("LIFE", "CRAY", "FRAY", "RPEL", "WIFI")), 9000}});
    CHECK(loaded.sandbox.temperature_at({5, 5}) == Approx(22).margin(0.1));
    CHECK(loaded.report->notes.empty());
}

TEST_CASE("what a Powder Toy cell's own values will do here is reported") {
    const Loaded loaded = toy_box({{{0, 0}, toy("GOLD"), 1500},
                                   {{2, 0}, toy("GOLD")},
                                   {{4, 0}, toy("WOOD"), 800},
                                   {{6, 0}, toy("PSNS"), 9000},
                                   toy_of({8, 0}, "CLNE", "ETRD"),
                                   toy_of({10, 0}, "ICEI", "SLTW", 240),
                                   {.at = {12, 0}, .type = toy("TSNS"), .tmp = 2}});
    CHECK(loaded.report->differences ==
          std::vector<Difference>{
              {"CLNE", "set to ETRD (electrode) there, and to tungsten here", 1},
              {"GOLD", "turns into molten metal here at its saved temperature", 1},
              {"ICEI", "melts into SLTW there, and into water here", 1},
              {"PSNS", "its setting is out of range here, and became the nearest in range", 1},
              {"WOOD", "catches fire here at its saved temperature", 1}});
    CHECK(byte_at(loaded.sandbox, PartPlane, {12, 0}) == part_bits::on);
}

TEST_CASE("Powder Toy air that traded no heat is reported where that matters, and chills nothing") {
    const std::string cold_air = bson::real("ambientAirTemp", 173.15);
    const ToyParticle hot{{5, 5}, toy("IRON"), 900};
    CHECK_THAT(report_of(toy_box({hot})), says("nothing traded heat with the air"));
    CHECK(toy_box({hot}, bson::truth("aheat_enable")).warnings.empty());
    CHECK(toy_box({{{5, 5}, toy("WATR")}}, cold_air).warnings.empty());
    CHECK(toy_settings(cold_air).ambient == 22);
    CHECK(toy_settings(cold_air + bson::truth("aheat_enable")).ambient == -100);
}

TEST_CASE("a Powder Toy stamp gets a floor, and a save keeps its open edges") {
    ToySave save{.particles = {{{5, 5}, toy("SAND")}}};
    CHECK(cells_after(load_bytes(save.bytes(), "a.stm"), 60, "sand") == 1);
    CHECK_THAT(report_of(imported(save.bytes())), says("a stamp has no floor"));
    CHECK(cells_after(toy_world(save), 60, "sand") == 0);
    CHECK(imported(ToySave{.blocks = {153, 96}}.bytes()).sandbox.settings().edges == Edges::Open);
}

TEST_CASE("Powder Toy air and signs that cannot carry over are reported") {
    const auto report = [](const std::string& entries) { return report_of(toy_box({}, entries)); };
    CHECK_THAT(report(bson::whole("airMode", 1)), says("no pressure there"));
    CHECK_THAT(report(bson::whole("airMode", 2)), says("no wind there"));
    CHECK_THAT(report(bson::binary("pressMap", "\x01\x80\x01\xa0")), says("saved pressure was left out"));
    CHECK(report(bson::binary("pressMap", "\x01\x80\xf0\x7f")).empty());
    CHECK_THAT(report(bson::array("signs", toy_sign({1, 1}, "{c:123|Part two}"))), says("plain text here"));
}

TEST_CASE("Powder Toy gravity, edges, air and heat carry over") {
    using bson::real, bson::whole;
    CHECK(toy_settings("") == Settings{.edges = Edges::Open, .ambient = 22, .debris = false});
    CHECK(toy_settings(whole("edgeMode", 1) + whole("gravityMode", 1) + whole("airMode", 3) +
                       bson::truth("legacyEnable") + real("ambientAirTemp", 263.15)) ==
          Settings{.gravity = {0, 0}, .heat = false, .ambient = -10, .air = false, .debris = false});
    CHECK(toy_settings(whole("gravityMode", 3) + real("customGravityX", -0.5)).gravity == Gravity{-0.5, 0});
    CHECK(toy_settings(whole("gravityMode", 3) + real("customGravityY", 50)).gravity == Gravity{0, 4});
    CHECK(toy_settings(bson::text("edgeMode", "of the wrong type")).edges == Edges::Open);

    const Loaded planet = imported(ToySave{.more = whole("gravityMode", 2) + whole("edgeMode", 2)}.bytes());
    CHECK(planet.sandbox.settings() ==
          Settings{.gravity = {0, 0}, .ambient = 22, .debris = false, .attraction = 0.05});
    CHECK(planet.report->notes ==
          std::vector<std::string>{
              "gravity toward the centre was as strong everywhere there, and falls with the distance here",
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
