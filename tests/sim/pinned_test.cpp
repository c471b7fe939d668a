// No result changes unnoticed. Whoever changes one on purpose raises `engine_version`, renews these hashes
// and says why in the commit. They are the same on every platform.
#include <fmt/core.h>

#include "testing.hpp"
#include "world.hpp"

namespace scree::test {
namespace {

constexpr int pinned_engine = 8;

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
    check_pin(GENERATE(Pin{"tests/pinned/tilt.json", 150, "a0e316e5799f82af"},
                       Pin{"tests/pinned/rules.json", 100, "6ed75347b2d68fd9"},
                       Pin{"tests/pinned/machines.json", 150, "544e42a48369cf03"},
                       Pin{"tests/pinned/collapse.json", 150, "d8af0c9faf141eb8"},
                       Pin{"scenes/turning-glass.json", 150, "c624611a8c87d583"}));
}

TEST_CASE("the examples end on their pinned hashes", "[long]") {
    check_pin(GENERATE(Pin{"scenes/dam-break.json", 400, "96f5a497174ec744"},
                       Pin{"scenes/volcano.json", 400, "44584cdf32820b3e"},
                       Pin{"scenes/tsunami.json", 200, "00e53a5b1f3f6051"},
                       Pin{"scenes/siphon.json", 400, "33b25aadf1486560"},
                       Pin{"scenes/balloon.json", 200, "c0c139e16822c784"},
                       Pin{"scenes/river.json", 300, "613dfb22005c67b1"},
                       Pin{"scenes/forest-fire.json", 400, "01315e6ba98b31fa"},
                       Pin{"scenes/garden.json", 600, "f054c549b43513b3"},
                       Pin{"scenes/boiler.json", 600, "6ee301fb1220a028"},
                       Pin{"scenes/cannon.json", 400, "a4279b4be7037b7f"},
                       Pin{"scenes/quarry.json", 300, "873b559700751a5d"},
                       Pin{"scenes/nuclear-test.json", 200, "16402430e4632d6a"},
                       Pin{"scenes/fireworks.json", 300, "3c70ce9de3176478"},
                       Pin{"scenes/reactor.json", 300, "d69a068272998bf8"},
                       Pin{"scenes/adder.json", 300, "ec6963d0f22499b2"},
                       Pin{"scenes/light-show.json", 200, "e4d090cef1a1c192"},
                       Pin{"scenes/dominoes.json", 400, "f5b5b1af1d9f6653"},
                       Pin{"scenes/water-wheel.json", 400, "346c67b8039ee015"},
                       Pin{"scenes/power-plant.json", 600, "1cc14370828f00c0"}));
}

}  // namespace scree::test
