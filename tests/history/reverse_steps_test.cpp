// Stepping back by reverse deltas gives the very worlds that were played.
#include "history.hpp"
#include "testing.hpp"

namespace scree::test {
namespace {

void play_ahead(History& history, Route route) {
    const auto arrival = std::make_shared<Arrival>();
    play_route(std::move(route), {}, arrival).finish();
    history.accept(std::move(*arrival));
}

void check_steps_back(std::uint64_t seed) {
    constexpr std::uint64_t ticks = 150;
    Random random(seed);
    History history(random_yard(seed));
    std::vector<std::uint64_t> hashes;
    for (std::uint64_t tick = 0; tick <= ticks; ++tick) {
        if (tick > 0) history.step();
        if (random.between(0, 24) == 0) history.edit("Edit", random.edit(history.sandbox()));
        hashes.push_back(history.sandbox().hash());
    }
    int replays = 0;
    for (std::uint64_t tick = ticks; tick-- > 0;) {
        CAPTURE(seed, tick);
        if (auto route = history.route_to(tick)) {
            play_ahead(history, std::move(*route));
            ++replays;
        }
        history.seek(tick);
        REQUIRE(history.sandbox().hash() == hashes[tick]);
        if (tick % 10 != 0) continue;
        // The world that has been made so has the same future, too.
        history.step();
        REQUIRE(history.sandbox().hash() == hashes[tick + 1]);
        history.seek(tick);
        if (auto route = history.route_to_more_steps()) play_ahead(history, std::move(*route));
    }
    CHECK(replays < 20);
}

}  // namespace

TEST_CASE("each step back gives the hash that was seen there, and few play anything again") {
    check_steps_back(GENERATE(4U, 5U));
}

TEST_CASE("each step back gives the hash that was seen there, in many more worlds", "[long]") {
    check_steps_back(GENERATE(range(16U, 32U)));
}

}  // namespace scree::test
