#include "history.hpp"

#include "scene/replay.hpp"
#include "testing.hpp"

namespace scree::test {
namespace {

Sandbox any_world(std::uint64_t seed) {
    return seed % 2 == 0 ? random_soup(seed) : random_world(seed, true);
}

// Plays at random, and keeps the hash with which each tick was left.
struct Session {
    explicit Session(std::uint64_t seed, std::size_t budget = History::usual_budget)
        : random(seed), history(any_world(seed), budget) {}

    [[nodiscard]] std::uint64_t hash() const { return history.sandbox().hash(); }
    [[nodiscard]] std::uint64_t tick() const { return history.sandbox().tick(); }
    void wait(int ticks) {
        for (; ticks > 0; --ticks) {
            seen[tick()] = hash();
            history.step();
        }
    }
    void gesture() {
        Transaction edit(history, "Edit");
        for (int count = random.between(1, 3); count > 0; --count) {
            edit.apply(random.edit(history.sandbox()));
            wait(random.between(0, 2));
        }
    }
    void play(int gestures) {
        for (; gestures > 0; --gestures) {
            gesture();
            wait(std::max(0, random.between(-20, 60)));
        }
        seen[tick()] = hash();
    }
    std::uint64_t any_tick() {
        return static_cast<std::uint64_t>(
            random.between(static_cast<int>(history.first_tick()), static_cast<int>(history.last_tick())));
    }

    Random random;
    History history;
    std::map<std::uint64_t, std::uint64_t> seen;
};

Paint dab(Point at, const std::string& material) {
    return {Disc{at, 9}, {.material = material}};
}

}  // namespace

TEST_CASE("any edits, undone, restore the hash, and redone, the later one", "[long]") {
    const auto seed = GENERATE(range(0U, 10U));
    CAPTURE(seed);
    Session session(seed);
    std::vector<std::uint64_t> before;
    for (int count = 0; count < 12; ++count) {
        before.push_back(session.hash());
        if (session.random.between(0, 5) == 0) {
            session.history.replace(any_world(seed + 100), "Open", 0);
        } else {
            session.gesture();
        }
        session.wait(std::max(0, session.random.between(-20, 40)));
    }
    std::vector<std::uint64_t> later;
    for (; !before.empty(); before.pop_back()) {
        later.push_back(session.hash());
        session.history.undo();
        REQUIRE(session.hash() == before.back());
        // The world goes on running between undos, sometimes past a keyframe.
        session.wait(session.random.between(0, 9) == 0 ? 130 : session.random.between(0, 2));
    }
    CHECK(session.history.undo_name().empty());
    for (; !later.empty(); later.pop_back()) {
        session.history.redo();
        REQUIRE(session.hash() == later.back());
    }
    CHECK(session.history.redo_name().empty());
}

TEST_CASE("rewinding to any tick gives the hash seen there, and playing on repeats the rest", "[long]") {
    const auto seed = GENERATE(range(0U, 10U));
    Session session(seed);
    session.play(12);
    const auto first_seen = session.seen;
    const std::uint64_t end = session.tick();
    for (int round = 0; round < 10; ++round) {
        const std::uint64_t tick = session.any_tick();
        CAPTURE(seed, tick);
        session.history.seek(tick);
        REQUIRE(session.hash() == first_seen.at(tick));
    }
    session.wait(static_cast<int>(end - session.tick()));
    CHECK(session.hash() == first_seen.at(end));
    CHECK(!session.history.is_rewound());
}

TEST_CASE("a saved replay ends on the live hash, after rewinds and undos", "[long]") {
    const auto seed = GENERATE(range(0U, 10U));
    CAPTURE(seed);
    Session session(seed);
    session.play(6);
    session.history.seek(session.any_tick());
    session.play(4);
    session.history.undo();
    session.history.undo();
    session.history.redo();
    session.wait(5);
    if (seed % 3 == 0) session.history.seek(session.any_tick());
    const TempFolder folder;
    save_replay(session.history.replay(), folder / "replay.json");
    const std::uint64_t ticks = session.history.replay().ticks();
    Loaded replay = load(folder / "replay.json");
    run_ticks(replay.sandbox, static_cast<int>(ticks));
    CHECK(replay.warnings.empty());
    CHECK(replay.sandbox.pending().empty());
    CHECK(replay.sandbox.hash() == session.hash());
}

TEST_CASE("an edit in the past drops the future, and what could be redone") {
    History history(blank({40, 40}));
    for (const char* material : {"wood", "stone", "glass"}) {
        for (int tick = 0; tick < 100; ++tick) history.step();
        history.edit(material, dab({20, 20}, material));
    }
    history.undo();
    history.seek(150);
    CHECK(history.last_tick() == 300);
    CHECK(history.redo_name() == "glass");
    history.edit("iron", dab({0, 0}, "iron"));
    CHECK(history.last_tick() == 150);
    CHECK(history.redo_name().empty());
    for (int tick = 0; tick < 200; ++tick) history.step();
    CHECK(history.sandbox().material_at({20, 20}).name == "wood");
}

TEST_CASE("undoing an edit in the past brings back the future that it replaced") {
    const auto seed = GENERATE(range(0U, 4U));
    CAPTURE(seed);
    Session session(seed);
    History& history = session.history;
    session.play(5);
    // Each branch is cut by the next, and some in the middle of a gesture.
    std::vector<std::pair<std::uint64_t, History::Version>> ends;
    for (int branch = 0; branch < 3; ++branch) {
        session.wait(1);
        session.gesture();
        ends.emplace_back(session.hash(), history.version());
        history.seek(history.gesture_ticks().back() -
                     static_cast<std::uint64_t>(session.random.between(1, 20)));
        history.edit("Branch", dab({5, 5}, "iron"));
        REQUIRE(history.last_tick() == session.tick());
    }
    const std::uint64_t last = session.hash();
    int steps = 0;
    for (; !ends.empty(); ends.pop_back()) {
        for (bool found = false; !found; ++steps) {
            REQUIRE(!history.undo_name().empty());
            found = history.undo_name() == "Branch";
            history.undo();
            history.seek(history.last_tick());
        }
        CHECK(session.hash() == ends.back().first);
        CHECK(history.version() == ends.back().second);
    }
    for (; steps > 0; --steps) history.redo();
    CHECK(session.hash() == last);
    CHECK(history.last_tick() == session.tick());
}

TEST_CASE("a transaction that applies nothing, or is refused, costs no undo step and no future") {
    History history(blank({40, 40}));
    history.step();
    history.edit("Wood", dab({20, 20}, "wood"));
    history.seek(0);
    const History::Version version = history.version();
    Transaction edit(history, "Nonsense");
    CHECK_THROWS_AS(edit.apply(dab({5, 5}, "no such thing")), Error);
    CHECK(history.undo_name() == "Wood");
    CHECK(history.version() == version);
    CHECK(history.has_later_edits());
}

TEST_CASE("a description is undone in its turn, and is outside time") {
    History history(blank({40, 40}));
    history.edit("Wood", dab({20, 20}, "wood"));
    for (int tick = 0; tick < 10; ++tick) history.step();
    history.edit("Iron", dab({0, 0}, "iron"));
    history.seek(5);
    const History::Version untitled = history.version();
    history.describe({"Log", "", ""});
    CHECK(history.version() != untitled);
    CHECK(history.has_later_edits());
    history.seek(2);
    CHECK(history.sandbox().about().title == "Log");
    history.undo();
    CHECK(history.sandbox().about().title.empty());
    CHECK(history.sandbox().tick() == 2);
    CHECK(history.version() == untitled);
    CHECK(history.undo_name() == "Iron");
    history.redo();
    CHECK(history.sandbox().about().title == "Log");
}

TEST_CASE("past its budget, history gives up old ticks before old undo steps, and stays exact", "[long]") {
    constexpr std::size_t budget = 500'000;
    History history(scene(R"({"width": 60, "height": 60, "settings": {"edges": "open"}})"), budget);
    const std::uint64_t start = history.sandbox().hash();
    history.edit("Spout", Paint{Box{{0, 0}, {59, 0}}, {.material = "spout", .of = "sand"}});
    while (history.first_tick() == 0) {
        history.step();
        if (history.sandbox().tick() % 120 == 0) REQUIRE(history.settled_bytes() <= budget);
    }
    CHECK(history.last_tick() - history.first_tick() >= Timeline::promised_ticks);
    const std::uint64_t end = history.sandbox().hash();
    history.undo();
    CHECK(history.sandbox().hash() == start);
    history.redo();
    CHECK(history.sandbox().hash() == end);

    for (int count = 0; count < 400; ++count) {
        history.edit("More", dab({30, 30}, "sand"));
        history.step();
    }
    CHECK(history.settled_bytes() <= budget);
    int steps = 0;
    for (; !history.undo_name().empty(); ++steps) history.undo();
    CHECK((steps > 20 && steps < 400));
}

TEST_CASE("old material tables and catalogues count against the history's budget") {
    const bool defines = GENERATE(false, true);
    constexpr std::size_t gestures = 40;
    const auto tables_kept = [&](std::size_t budget) {
        History history(blank({20, 20}), budget);
        std::vector<std::weak_ptr<const MaterialTable>> tables;
        for (std::size_t count = 0; count < gestures; ++count) {
            Material material = builtin_materials()[count * 17];
            if (defines) {
                material.name = fmt::format("goo {}", count);
                history.edit("Define", Define{{material}});
            }
            history.edit("Paint", dab({10, 10}, material.name));
            if (const auto& table = history.sandbox().world().shared_materials();
                tables.empty() || tables.back().lock() != table)
                tables.emplace_back(table);
        }
        history.settled_bytes();
        return std::ranges::count_if(tables, [](const auto& table) { return !table.expired(); });
    };
    CHECK(tables_kept(History::usual_budget) > 25);
    // A table takes over 100 kB, and a catalogue over 1 MB.
    CHECK(tables_kept(defines ? 8'000'000 : 800'000) <= 9);
}

TEST_CASE("a busy 1080p world keeps 200 undo steps and a minute of ticks", "[long]") {
    Sandbox busy = load(source_file("scenes/bench/mixed.json")).sandbox;
    busy.apply(Paint{Line{{0, 0}, {1919, 0}}, {.material = "spout", .coverage = 0.1, .of = "sand"}});
    busy.tune({.threads = 2});
    History history(std::move(busy));
    const std::uint64_t start = history.sandbox().hash();
    for (int gesture = 0; gesture < 200; ++gesture) {
        history.edit("Paint", dab({gesture * 9, 100}, "water"));
        for (int tick = 0; tick < 18; ++tick) history.step();
    }
    CHECK(history.settled_bytes() <= History::usual_budget);
    CHECK(history.last_tick() - history.first_tick() == 3600);
    REQUIRE(history.gesture_ticks().size() == 200);
    for (int gesture = 0; gesture < 200; ++gesture) history.undo();
    CHECK(history.sandbox().hash() == start);
}

TEST_CASE("a replay starts late enough to keep within what a reader allows") {
    History history(blank({2048, 2048}));
    for (int count = 0; count < 70; ++count) {
        Transaction edit(history, "Fill");
        edit.apply(Paint{Disc{{5, 5}}, {.material = "wood"}});
        edit.apply(Paint{Fill{{5, 5}}, {.material = count % 2 == 0 ? "stone" : "iron"}});
    }
    const TempFolder folder;
    save_replay(history.replay(), folder / "fills.json");
    CHECK(load(folder / "fills.json").sandbox.hash() == history.sandbox().hash());
}

}  // namespace scree::test
