// No result changes unnoticed. Whoever changes one on purpose raises `engine_version`, renews these hashes
// and says why in the commit. They are the same on every platform.
#include <fmt/core.h>

#include "testing.hpp"
#include "world.hpp"

namespace scree::test {
namespace {

constexpr int pinned_engine = 6;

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
    check_pin(GENERATE(Pin{"tests/pinned/tilt.json", 150, "b1b4a3bde81a3e7e"},
                       Pin{"tests/pinned/rules.json", 100, "4b938d8052e7fb14"},
                       Pin{"tests/pinned/machines.json", 150, "728cb001e483d58a"},
                       Pin{"tests/pinned/collapse.json", 150, "131d77088859c2b0"},
                       Pin{"scenes/turning-glass.json", 150, "21f441f3685b8d78"}));
}

TEST_CASE("the examples end on their pinned hashes", "[long]") {
    check_pin(GENERATE(Pin{"scenes/dam-break.json", 400, "95d20784fbab42db"},
                       Pin{"scenes/volcano.json", 400, "db18cb5f6af414e3"},
                       Pin{"scenes/forest-fire.json", 400, "5a7ad174de58b10d"},
                       Pin{"scenes/garden.json", 600, "ebe6c7d7da21e700"},
                       Pin{"scenes/boiler.json", 600, "c14a04d185b3245e"},
                       Pin{"scenes/cannon.json", 400, "94ae3fd77c4ac081"},
                       Pin{"scenes/fireworks.json", 300, "a075c326f3d11821"},
                       Pin{"scenes/reactor.json", 300, "c97834895bed6ea2"},
                       Pin{"scenes/adder.json", 300, "7768b2c32b8e91bb"},
                       Pin{"scenes/light-show.json", 200, "8ca73bd2e3578bf2"},
                       Pin{"scenes/dominoes.json", 400, "ae992809ee52a874"},
                       Pin{"scenes/water-wheel.json", 400, "eda2891d6df7a6be"},
                       Pin{"scenes/power-plant.json", 600, "62a725c9c920eb98"}));
}

}  // namespace scree::test
