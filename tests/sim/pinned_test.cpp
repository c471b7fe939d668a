// No result changes unnoticed. Whoever changes one on purpose raises `engine_version`, renews these hashes
// and says why in the commit. They are the same on every platform.
#include <fmt/core.h>

#include "testing.hpp"
#include "world.hpp"

namespace scree::test {
namespace {

constexpr int pinned_engine = 11;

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
    check_pin(GENERATE(Pin{"tests/pinned/tilt.json", 150, "249c97d1a34bc79a"},
                       Pin{"tests/pinned/rules.json", 100, "0fa394920ba73c40"},
                       Pin{"tests/pinned/machines.json", 150, "16837a25832dc0ce"},
                       Pin{"tests/pinned/collapse.json", 150, "c0a3d9378b263867"},
                       Pin{"tests/pinned/script.lua", 150, "150d7378c55ecee0"},
                       Pin{"scenes/turning-glass.json", 150, "d0d57a9c6e0d340c"}));
}

TEST_CASE("the examples end on their pinned hashes", "[long]") {
    check_pin(GENERATE(Pin{"scenes/dam-break.json", 400, "6921a290522ed4f2"},
                       Pin{"scenes/volcano.json", 400, "1351a497562ff848"},
                       Pin{"scenes/tsunami.json", 200, "960f1e59afee0679"},
                       Pin{"scenes/siphon.json", 400, "df41c6130cafc8cf"},
                       Pin{"scenes/balloon.json", 200, "64db5aa600e2c256"},
                       Pin{"scenes/river.json", 300, "4dfaf29e08e482a1"},
                       Pin{"scenes/forest-fire.json", 400, "3a88ba83532ef3ad"},
                       Pin{"scenes/garden.json", 600, "798ba6bbb32d242b"},
                       Pin{"scenes/boiler.json", 600, "b805083948d4ccd5"},
                       Pin{"scenes/cannon.json", 400, "aa5bc8b810d98f93"},
                       Pin{"scenes/quarry.json", 300, "66ac452b28bd198f"},
                       Pin{"scenes/nuclear-test.json", 200, "e12f6765a2a323ce"},
                       Pin{"scenes/fireworks.json", 300, "ba90dca12ecd7edf"},
                       Pin{"scenes/reactor.json", 300, "96829b7415cab21c"},
                       Pin{"scenes/adder.json", 300, "c705ad6813867636"},
                       Pin{"scenes/light-show.json", 200, "8aa3284f0312c663"},
                       Pin{"scenes/dominoes.json", 400, "6be74c50aaee63dc"},
                       Pin{"scenes/water-wheel.json", 400, "c17acfab6ece9aed"},
                       Pin{"scenes/planet.json", 300, "98040081f72bb964"},
                       Pin{"scenes/factory.json", 400, "8623778202532ec3"},
                       Pin{"scenes/steam-engine.json", 400, "a26ec7df8d15ce53"},
                       Pin{"scenes/computer.json", 400, "54732c290570b51c"},
                       Pin{"scenes/games/the-descent.lua", 100, "c6901311bb1f647c"},
                       Pin{"scenes/power-plant.json", 600, "328f1355381c1781"}));
}

}  // namespace scree::test
