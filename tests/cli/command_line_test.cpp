#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "disk.hpp"
#include "testing.hpp"

namespace scree::test {
namespace {

using Json = nlohmann::json;

struct Outcome {
    int status;
    std::string out;
    std::string err;
};

// Runs the real program, with no display, in a folder that holds `tank.json`.
class Shell {
public:
    Shell() {
        folder.write("tank.json", R"({"legend": {"s": "sand"}, "rows": ["s.", "..", ".."],
            "commands": [{"tick": 4, "shape": "disc", "at": [1, 0], "material": "stone"}]})");
    }

    [[nodiscard]] Outcome scree(std::string_view arguments) const {
        const int status =
            std::system(fmt::format("cd '{}' && env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER "
                                    "XDG_RUNTIME_DIR=\"$PWD\" XDG_DATA_HOME=\"$PWD\" '{}' {} >out 2>err",
                                    folder.path().string(), SCREE_PROGRAM, arguments)
                            .c_str());
        return {WEXITSTATUS(status), read_file(folder / "out"), read_file(folder / "err")};
    }

    [[nodiscard]] std::vector<int> ticks_printed(std::string_view arguments) const {
        std::istringstream lines(scree(arguments).out);
        std::vector<int> ticks;
        for (std::string line; std::getline(lines, line);) ticks.push_back(Json::parse(line)["tick"]);
        return ticks;
    }

    TempFolder folder;
};

}  // namespace

TEST_CASE_METHOD(Shell, "run prints its stats as one line of JSON") {
    const Outcome outcome = scree("run --probe 1,0 tank.json --ticks 4 --stats --probe 0,0");
    CHECK(outcome.status == 0);
    CHECK(outcome.err.empty());
    const Json stats = Json::parse(outcome.out);
    Sandbox same = load(folder / "tank.json").sandbox;
    run_ticks(same, 4);
    CHECK(stats["hash"] == fmt::format("{:016x}", same.hash()));
    CHECK(stats["tick"] == 4);
    CHECK(stats["width"] == 2);
    CHECK(stats["height"] == 3);
    CHECK(stats["counts"] == Json::parse(R"({"sand": 1, "stone": 1})"));
    CHECK(stats["probes"] ==
          Json::parse(R"([{"x":1,"y":0,"material":"stone","temperature":20,"pressure":0,"charged":false},
        {"x":0,"y":0,"material":"empty","temperature":20,"pressure":0,"charged":false}])"));
    CHECK(stats["awake"] == same.awake());
    CHECK(stats["step_ms"].is_number());
    CHECK(scree("run tank.json --ticks 4").out.empty());
}

TEST_CASE_METHOD(Shell, "periodic stats print no tick twice") {
    CHECK(ticks_printed("run tank.json --ticks 6 --every 3 --stats") == std::vector{3, 6});
    CHECK(ticks_printed("run tank.json --ticks 010 --every 4 --stats") == std::vector{4, 8, 10});
    CHECK(ticks_printed("run tank.json --stats") == std::vector{0});
}

TEST_CASE_METHOD(Shell, "run writes each kind of file, and goes on from a file's own tick") {
    REQUIRE(
        scree("run tank.json --ticks 3 --out 'мой мир.SCREE' --out b.json --out c.png --scale 4 --view flat")
            .status == 0);
    CHECK(ticks_printed("run 'мой мир.SCREE' --ticks 2 --stats --out 'мой мир.SCREE'") == std::vector{5});
    CHECK(ticks_printed("run b.json --threads 5 --kernel portable --no-sleep --stats") == std::vector{3});
    CHECK(read_file(folder / "c.png").substr(12, 12) == std::string("IHDR\0\0\0\x08\0\0\0\x0c", 12));
}

TEST_CASE_METHOD(Shell, "a picture that is a save is overwritten only by another") {
    REQUIRE(scree("run tank.json --out a.png").status == 0);
    CHECK(scree("run a.png --ticks 2 --out a.png").status == 0);
    CHECK(scree("run a.png --crop 0,0,1,1 --out a.png").status == 2);
    CHECK(ticks_printed("run a.png --stats") == std::vector{2});
}

TEST_CASE_METHOD(Shell, "wrong usage exits with 2, and a file that fails with 1, each with one line") {
    using Case = std::tuple<const char*, int, const char*>;
    const std::string before = read_file(folder / "tank.json");
    for (const Case& wrong : {
             Case{"run", 2, "required"},
             Case{"--frobnicate", 2, "--frobnicate"},
             Case{"run tank.json --ticks -1", 2, "--ticks"},
             Case{"run tank.json --ticks 1.5", 2, "--ticks"},
             Case{"run tank.json --seed 9007199254740992", 2, "--seed"},
             Case{"run tank.json --threads 257", 2, "1 to 256"},
             Case{"run tank.json --every 0", 2, "--every"},
             Case{"run tank.json --kernel fast", 2, "auto, portable"},
             Case{"run tank.json --probe 2,0", 2, "outside"},
             Case{"run tank.json --probe 1", 2, "X,Y"},
             Case{"run tank.json --out a.bmp", 2, "a.bmp"},
             Case{"run tank.json --out ./tank.json", 2, "overwrite"},
             Case{"run tank.json --out a.png --scale 5000", 2, "134217728"},
             Case{"--threads 2 run tank.json", 2, "after the subcommand"},
             Case{"run absent.json", 1, "absent.json: cannot read"},
             Case{"run tank.json --ticks 999999999999 --out no/a.png", 1, "no/a.png: cannot write"},
             Case{"materials --materials absent", 1, "absent: cannot read"},
             Case{"absent.scree", 1, "absent.scree: cannot read"},
             Case{"tank.json", 1, "cannot open a window"},
         }) {
        const Outcome outcome = scree(std::get<0>(wrong));
        CAPTURE(std::get<0>(wrong), outcome.err);
        CHECK(outcome.status == std::get<1>(wrong));
        CHECK_THAT(outcome.err, says(std::get<2>(wrong)));
        CHECK(std::ranges::count(outcome.err, '\n') == 1);
        CHECK(outcome.out.empty());
    }
    CHECK(read_file(folder / "tank.json") == before);
}

TEST_CASE_METHOD(Shell, "a run may go on in a picture that is a save, but not over a plain one") {
    folder.write("tank.json", R"({"rows": ["s.", ".."], "legend": {"s": "sand"}})");
    REQUIRE(scree("run tank.json --out whole.png").status == 0);
    REQUIRE(scree("run tank.json --crop 0,0,1,1 --out part.png").status == 0);
    CHECK(scree("run whole.png --ticks 5 --out whole.png").status == 0);
    CHECK(load(folder / "whole.png").sandbox.tick() == 5);
    CHECK(load(folder / "part.png").sandbox.size() == Size{1, 1});
    CHECK(scree("run part.png --out part.png").status == 2);
}

TEST_CASE_METHOD(Shell, "warnings go to standard error, and the run goes on") {
    folder.write("odd.json", R"({"rows": ["."], "colour": 1})");
    const Outcome outcome = scree("run odd.json");
    CHECK(outcome.status == 0);
    CHECK(outcome.err == "scree: warning: odd.json: unknown key \"colour\" ignored\n");
}

TEST_CASE_METHOD(Shell, "share prints a code that run opens, and a picture opens as its save") {
    const std::string code = scree("share tank.json").out;
    CHECK(std::ranges::count(code, '\n') == 1);
    const auto stats = [&](const std::string& source) {
        return Json::parse(scree("run " + source + " --ticks 5 --stats").out);
    };
    CHECK(stats("'" + code + "'")["counts"] == Json{{"sand", 1}, {"stone", 1}});
    REQUIRE(scree("run tank.json --view heat --scale 3 --out tank.png").status == 0);
    CHECK(stats("tank.png")["hash"] == stats("tank.json")["hash"]);
    const Outcome cut = scree("run " + code.substr(0, 40));
    CHECK(cut.status == 1);
    CHECK(cut.err == "scree: error: share code: the code is cut off: copy all of it\n");
}

TEST_CASE_METHOD(Shell, "materials lists all but empty") {
    const Json list = Json::parse(scree("materials --json").out);
    REQUIRE(list.size() == builtin_materials().size());
    CHECK(list[0]["name"] == "sand");
    CHECK(list[0]["state"] == "powder");
    CHECK(list[0]["category"] == "powders");
    CHECK_THAT(scree("materials").out, says(list[1]["description"]));
}

TEST_CASE_METHOD(Shell, "bench runs its scenes beside the plain scan, where that can run them", "[long]") {
    const Json builtin = Json::parse(scree("bench --json --ticks 2 --repeat 1").out)["scenes"];
    CHECK(builtin[0]["scene"] == "avalanche");
    CHECK(builtin[0]["plain_ms"].is_number());
    const Json own = Json::parse(scree("bench tank.json tank.json --json").out)["scenes"];
    CHECK(own.size() == 2);
    CHECK(own[0]["plain_ms"].is_null());
}

TEST_CASE_METHOD(Shell, "a 1080p world runs and saves in under 100 MiB", "[long]") {
    const auto mixed = source_file("scenes/bench/mixed.json");
    REQUIRE(
        scree(fmt::format("run '{}' --ticks 120 --stats --out a.scree --out a.png", mixed.string())).status ==
        0);
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    CHECK(usage.ru_maxrss < 100 * 1024);
}

TEST_CASE_METHOD(Shell, "hourglass writes a scene that run can time") {
    REQUIRE(scree("hourglass 0:12 --out glass.json").status == 0);
    const auto top_of_neck = [&](int ticks) {
        const Outcome run = scree(fmt::format("run glass.json --ticks {} --probe 60,89", ticks));
        return Json::parse(run.out)["probes"][0]["material"];
    };
    CHECK(top_of_neck(0) == "sand");
    CHECK(top_of_neck(13 * 60) == "empty");
    for (const char* wrong : {"hourglass", "hourglass 5", "hourglass soon", "hourglass 3m --out glass.txt"}) {
        CHECK(scree(wrong).status == 2);
    }
}

TEST_CASE_METHOD(Shell, "run goes to the last command, and bench reports its frames") {
    CHECK(ticks_printed("run tank.json --to-end --stats") == std::vector{4});
    CHECK(scree("run tank.json --to-end --ticks 2").status == 2);
    const Json row = Json::parse(scree("bench tank.json --json --ticks 5 --repeat 1").out)["scenes"][0];
    CHECK(row.at("draw_ms").is_number());
    CHECK(row.at("frame_p99_ms") <= row.at("frame_worst_ms"));
    CHECK(row.at("moving_ms") <= row.at("worst_tick_ms"));
    CHECK(row.at("passes_ms").size() == 16);
    CHECK(row.at("sound_ms").is_number());
}

TEST_CASE_METHOD(Shell, "bench searches the same scribbles for the same seed, and ranks and keeps them",
                 "[long]") {
    const auto search = [&](const std::string& more) {
        const Json report =
            Json::parse(scree("bench --search --tries 6 --ticks 2 --repeat 1 --json " + more).out);
        CHECK(report.at("budget_ms").is_number());
        std::vector<double> times;
        std::set<std::string> names;
        for (const Json& found : report.at("scribbles")) {
            times.push_back(found.at("moving_ms"));
            names.insert(found.at("scribble").get<std::string>());
        }
        CHECK(times.size() == 6);
        CHECK(std::ranges::is_sorted(times, std::greater{}));
        return names;
    };
    const auto names = search("--seed 1 --keep slow");
    CHECK(search("--seed 1") == names);
    CHECK(search("--seed 2") != names);
    CHECK(Json::parse(scree("run slow/slow-06.scree --stats").out)["width"] == 640);
    CHECK(scree("bench --tries 6").status == 2);
    CHECK(scree("bench tank.json --search").status == 2);
}

}  // namespace scree::test
