#include "hourglass.hpp"

#include "testing.hpp"
#include "world.hpp"

namespace scree::test {
namespace {

int on_top(const Sandbox& glass) {
    return hourglass::grains_in_top_bulb(glass.world());
}

void check_runs_out_in(Sandbox& glass, int seconds) {
    run_ticks(glass, (seconds - 1) * 60);
    CHECK(on_top(glass) > 0);
    run_ticks(glass, 120);
    CHECK(on_top(glass) == 0);
}

void check_keeps_time(int seconds) {
    CAPTURE(seconds);
    Sandbox glass = hourglass::make(seconds, builtin_materials());
    const int grains = on_top(glass);
    CHECK(hourglass::seconds_left(glass.world()) == seconds);
    for (const double down : {-1.0, 1.0}) {
        check_runs_out_in(glass, seconds);
        CHECK(settle(glass, 600));
        glass.apply(SettingsChange{.gravity = Gravity{0, down}});
        CHECK(on_top(glass) == grains);
    }
}

}  // namespace

TEST_CASE("the last grain leaves within a second of the time, also after a flip") {
    check_keeps_time(GENERATE(10, 24, 30));
}

TEST_CASE("long timers keep time too", "[long]") {
    check_keeps_time(GENERATE(180, 600, 3600));
}

TEST_CASE("a glass that is flipped part way runs back for as long as it ran") {
    Sandbox glass = hourglass::make(30, builtin_materials());
    run_ticks(glass, 12 * 60);
    CHECK(hourglass::seconds_left(glass.world()) == 18);
    glass.apply(SettingsChange{.gravity = Gravity{0, -1}});
    check_runs_out_in(glass, 12);
}

TEST_CASE("on its side the glass waits") {
    Sandbox glass = hourglass::make(30, builtin_materials());
    run_ticks(glass, 300);
    const int before = on_top(glass);
    glass.apply(SettingsChange{.gravity = Gravity{1, 0.1}});
    CHECK(settle(glass, 3000));
    CHECK(on_top(glass) == before);
    glass.apply(SettingsChange{.gravity = Gravity{0, 1}});
    check_runs_out_in(glass, 25);
}

TEST_CASE("a starved neck banks two seconds of flow and no more") {
    Sandbox world = blank({300, 41});
    box(world, {0, 20}, {299, 20}, "stone");
    world.apply(SettingsChange{.neck = Neck{60, 1}});
    run_ticks(world, 600);
    box(world, {0, 19}, {299, 19}, "sand");
    run_ticks(world, 10);
    CHECK(std::ranges::count_if(cells_of(world, "sand"), [](Point at) { return at.y > 20; }) == 129);
}

TEST_CASE("durations are read as people write them") {
    for (const char* text :
         {"90", "90s", "1:30", "01:30", "0:01:30", "1.5m", "1m30s", " 1 MIN 30 ", "90 seconds"}) {
        CAPTURE(text);
        CHECK(hourglass::parse_seconds(text) == 90);
    }
    CHECK(hourglass::parse_seconds("1h") == 3600);
    for (const char* text : {"", "soon", "1:5", "1:75", "-30", "1e2", "3 m m"}) {
        CHECK_THROWS_WITH(hourglass::parse_seconds(text), says("not a duration"));
    }
    for (const char* text : {"9", "0:00", "60:01", "99999999999999999999"}) {
        CHECK_THROWS_WITH(hourglass::parse_seconds(text), says("10 seconds to 60 minutes"));
    }
}

}  // namespace scree::test
