// No result changes unnoticed. Whoever changes one on purpose raises `engine_version`, renews the hashes and
// says why in the commit. They are the same on every platform.
#include <fmt/core.h>

#include <sstream>

#include "disk.hpp"
#include "testing.hpp"
#include "world.hpp"

namespace scree::test {
namespace {

constexpr int pinned_engine = 13;

// Returns how many scenes it has checked, of those whose paths start so.
int check_pins_in(std::string_view folder) {
    REQUIRE(engine_version == pinned_engine);
    std::istringstream pins(read_file(source_file("tests/pinned/hashes.txt")));
    int checked = 0;
    std::string file;
    std::string hash;
    for (int ticks = 0; pins >> file >> ticks >> hash;) {
        if (!file.starts_with(folder)) continue;
        Sandbox world = load(source_file(file)).sandbox;
        run_ticks(world, ticks);
        CAPTURE(file);
        CHECK(fmt::format("{:016x}", world.hash()) == hash);
        ++checked;
    }
    return checked;
}

}  // namespace

TEST_CASE("small scenes that cover every pass end on their pinned hashes") {
    CHECK(check_pins_in("tests/") == 5);
}

TEST_CASE("the examples end on their pinned hashes", "[long]") {
    CHECK(check_pins_in("scenes/") == 25);
}

}  // namespace scree::test
