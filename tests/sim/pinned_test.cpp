// No result changes unnoticed. Whoever changes one on purpose raises `engine_version`, renews these hashes
// and says why in the commit. They are the same on every platform.
#include <fmt/core.h>

#include "testing.hpp"
#include "world.hpp"

namespace scree::test {
namespace {

constexpr int pinned_engine = 7;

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
    check_pin(GENERATE(Pin{"tests/pinned/tilt.json", 150, "bb9a1597efe84b0a"},
                       Pin{"tests/pinned/rules.json", 100, "c82042ace1df1d6f"},
                       Pin{"tests/pinned/machines.json", 150, "d2991713b8ec9477"},
                       Pin{"tests/pinned/collapse.json", 150, "d8ec6fddf61bcc7e"},
                       Pin{"scenes/turning-glass.json", 150, "6d441a14f9db0312"}));
}

TEST_CASE("the examples end on their pinned hashes", "[long]") {
    check_pin(GENERATE(Pin{"scenes/dam-break.json", 400, "c4dcfd1f015b080c"},
                       Pin{"scenes/volcano.json", 400, "167915135e8f5936"},
                       Pin{"scenes/tsunami.json", 200, "9f2fc30390bb724b"},
                       Pin{"scenes/siphon.json", 400, "f1af949fe43f23ea"},
                       Pin{"scenes/balloon.json", 200, "28d88b5a4d6b08be"},
                       Pin{"scenes/river.json", 300, "692023107afa7535"},
                       Pin{"scenes/forest-fire.json", 400, "fe942ba88f8641cd"},
                       Pin{"scenes/garden.json", 600, "f7dfd960424800ab"},
                       Pin{"scenes/boiler.json", 600, "f69f8b3cf12a3cbd"},
                       Pin{"scenes/cannon.json", 400, "95d9aef7594ba670"},
                       Pin{"scenes/fireworks.json", 300, "7f437ab296444e81"},
                       Pin{"scenes/reactor.json", 300, "c613ba6a479cc4e3"},
                       Pin{"scenes/adder.json", 300, "959502b0373fd0ef"},
                       Pin{"scenes/light-show.json", 200, "677ae854483ab8e3"},
                       Pin{"scenes/dominoes.json", 400, "676a47806c2b0158"},
                       Pin{"scenes/water-wheel.json", 400, "95ee0b2b9ec548c9"},
                       Pin{"scenes/power-plant.json", 600, "55b6b7a986c48b1a"}));
}

}  // namespace scree::test
