#include "history.hpp"
#include "testing.hpp"

namespace scree::test {
namespace {

// The hash after each of its ticks.
std::vector<std::uint64_t> hashes_played(const Footage& footage) {
    Playback playback(footage);
    std::vector<std::uint64_t> hashes;
    for (std::uint64_t tick = 1; tick <= footage.ticks(); ++tick) {
        playback.play_to(tick);
        hashes.push_back(playback.sandbox().hash());
    }
    return hashes;
}

// Notes the hash after each tick and its edits.
void play_with_edits(History& history, Random& random, int ticks, std::vector<std::uint64_t>& hashes) {
    Transaction edit(history, "Edit");
    for (int tick = 0; tick < ticks; ++tick) {
        history.step();
        if (random.between(0, 30) == 0) history.end_step();
        if (random.between(0, 8) == 0) edit.apply(random.edit(history.sandbox()));
        hashes.push_back(history.sandbox().hash());
    }
}

}  // namespace

TEST_CASE("the last ticks play again as they were, with their edits and the scene's commands") {
    const auto seed = static_cast<std::uint64_t>(GENERATE(1, 2, 3));
    History history(random_world(seed, true));
    Random random(seed);
    std::vector<std::uint64_t> seen;
    play_with_edits(history, random, 200, seen);

    CHECK(hashes_played(history.last_ticks(1000)) == seen);
    CHECK(hashes_played(history.last_ticks(70)) == std::vector(seen.end() - 70, seen.end()));
    history.seek(history.sandbox().tick() - 50);
    CHECK(hashes_played(history.last_ticks(40)) == std::vector(seen.end() - 90, seen.end() - 50));
}

TEST_CASE("a take shows what was seen, through an undo, a rewind and another world") {
    const auto seed = static_cast<std::uint64_t>(GENERATE(4, 5));
    History history(random_world(seed, true));
    Random random(seed);
    std::vector<std::uint64_t> seen;
    play_with_edits(history, random, 10, seen);
    seen.clear();
    CHECK(!history.take().ticks());

    history.take().begin(150);
    history.edit("Before the first tick", random.edit(history.sandbox()));
    play_with_edits(history, random, 40, seen);
    history.undo();
    play_with_edits(history, random, 40, seen);
    history.seek(history.sandbox().tick() - 30);
    for (int tick = 0; tick < 20; ++tick) {
        history.step();  // which makes the recorded edits again
        seen.push_back(history.sandbox().hash());
        if (tick == 9) history.seek(history.sandbox().tick() + 3);
    }
    history.replace(random_world(seed + 10, true), "Open", 1);
    play_with_edits(history, random, 70, seen);

    CHECK(history.take().ticks() == 150U);
    seen.resize(150);
    CHECK(hashes_played(history.take().end()) == seen);
    CHECK(!history.take().ticks());
}

TEST_CASE("the next ticks are what the world then does") {
    History history(random_world(6, true));
    const Footage footage = history.next_ticks(60);
    std::vector<std::uint64_t> seen;
    while (seen.size() < 60) {
        history.step();
        seen.push_back(history.sandbox().hash());
    }
    CHECK(hashes_played(footage) == seen);
}

}  // namespace scree::test
