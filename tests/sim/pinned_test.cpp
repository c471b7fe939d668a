// No result changes unnoticed. Whoever changes one on purpose raises `engine_version`, renews these hashes
// and says why in the commit. They are the same on every platform.
#include <fmt/core.h>

#include "testing.hpp"
#include "world.hpp"

namespace scree::test {
namespace {

constexpr int pinned_engine = 9;

struct Pin {
    std::string_view scene;
    int ticks;
    std::string_view hash;
};

void check_pin(const Pin& pin) {
    REQUIRE(engine_version == pinned_engine);
    Sandbox world = load(source_file(pin.scene)).sandbox;
    run_ticks(world, pin.ticks);
    CAPTURE(pin.scene);
    CHECK(fmt::format("{:016x}", world.hash()) == pin.hash);
}

}  // namespace

TEST_CASE("small scenes that cover every pass end on their pinned hashes") {
    check_pin(GENERATE(Pin{"tests/pinned/tilt.json", 150, "ceb5b711441172e2"},
                       Pin{"tests/pinned/rules.json", 100, "1abfa48f09d9c5d0"},
                       Pin{"tests/pinned/machines.json", 150, "a968b36da5baaa5b"},
                       Pin{"tests/pinned/collapse.json", 150, "75d56a4fc9f4d6f6"},
                       Pin{"scenes/turning-glass.json", 150, "73725bf07a64c716"}));
}

TEST_CASE("the examples end on their pinned hashes", "[long]") {
    check_pin(GENERATE(Pin{"scenes/dam-break.json", 400, "8daf41e9c059aba3"},
                       Pin{"scenes/volcano.json", 400, "016a0fb966101f28"},
                       Pin{"scenes/tsunami.json", 200, "7da42e7d9bbd097e"},
                       Pin{"scenes/siphon.json", 400, "5242dd1051a01007"},
                       Pin{"scenes/balloon.json", 200, "4d53e623a5977e43"},
                       Pin{"scenes/river.json", 300, "5b6aef9e2af4789c"},
                       Pin{"scenes/forest-fire.json", 400, "ee2ea1966b0229e1"},
                       Pin{"scenes/garden.json", 600, "1868989cb1d42d1e"},
                       Pin{"scenes/boiler.json", 600, "4af5c6258ac147dd"},
                       Pin{"scenes/cannon.json", 400, "3ffb65e78d42c7d5"},
                       Pin{"scenes/quarry.json", 300, "c779101d4ba83da9"},
                       Pin{"scenes/nuclear-test.json", 200, "c182be28c124b286"},
                       Pin{"scenes/fireworks.json", 300, "67b2c0068182e3a8"},
                       Pin{"scenes/reactor.json", 300, "7d866c5acfe221c3"},
                       Pin{"scenes/adder.json", 300, "d59b9867df3beb57"},
                       Pin{"scenes/light-show.json", 200, "3ee8ae1c5c86492d"},
                       Pin{"scenes/dominoes.json", 400, "ebc4345179562c3c"},
                       Pin{"scenes/water-wheel.json", 400, "4af8789e085e6601"},
                       Pin{"scenes/power-plant.json", 600, "2d63793b1a54be08"}));
}

}  // namespace scree::test
