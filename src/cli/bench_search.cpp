#include "bench_search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "console.hpp"
#include "scribbles.hpp"
#include "stopwatch.hpp"
#include "text.hpp"

namespace scree {
namespace {

struct Finding {
    const Scribble* scribble;
    double moving = 0;
    double worst_tick = 0;
    PassCosts passes{};
};

// Ticks repeat exactly, so each keeps its own best time, and a busy moment on the machine is not taken for a
// slow tick.
Finding time_scribble(const Scribble& scribble, const BenchOptions& options, std::uint64_t ticks,
                      int repeats) {
    TimedRun best;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        Sandbox sandbox = scribble.world(options.loading.materials);
        const TimedRun run = time_run(sandbox, 1, ticks);
        if (repeat == 0) best = run;
        for (std::size_t tick = 0; tick < run.ticks.size(); ++tick) {
            if (run.ticks[tick] >= best.ticks[tick]) continue;
            best.ticks[tick] = run.ticks[tick];
            best.passes[tick] = run.passes[tick];
        }
    }
    const Stretch busiest = busiest_second(best.ticks);
    return {&scribble, mean_of(best.ticks, busiest), std::ranges::max(best.ticks),
            mean_of(best.passes, busiest)};
}

void keep_slowest(std::vector<Finding>& findings, std::size_t count) {
    std::ranges::stable_sort(findings, std::greater{}, &Finding::moving);
    findings.resize(std::min(findings.size(), count));
}

}  // namespace

void search_for_slow_scenes(const BenchOptions& options, double budget, JsonOut& report) {
    constexpr std::uint64_t brief_ticks = 30;
    constexpr std::size_t run_in_full = 40;
    constexpr std::size_t listed = 20;
    std::vector<Scribble> scribbles =
        scribbles_for(options.loading.materials, options.loading.seed.value_or(0));
    scribbles.resize(std::min(scribbles.size(), options.tries.value_or(scribbles.size())));
    // This comes first, so that a folder that cannot be made does not cost a whole search.
    if (options.keep) std::filesystem::create_directories(*options.keep);

    ProgressBar progress(scribbles.size() + run_in_full);
    std::uint64_t done = 0;
    std::vector<Finding> findings;
    for (const Scribble& scribble : scribbles) {
        findings.push_back(time_scribble(scribble, options, std::min(brief_ticks, options.ticks), 1));
        progress.update(++done);
    }
    keep_slowest(findings, run_in_full);
    for (Finding& finding : findings) {
        finding = time_scribble(*finding.scribble, options, options.ticks, options.repeats);
        progress.update(++done);
    }
    keep_slowest(findings, listed);
    progress.erase();

    report["tried"] = scribbles.size();
    if (!options.json)
        print_line(
            fmt::format("\nThe slowest of {} scribbles, by their busiest second on one thread\n"
                        "rank     tick  budgets  worst tick  slowest pass     scribble",
                        scribbles.size()));
    for (int rank = 1; const auto& [scribble, moving, worst_tick, passes] : findings) {
        report["scribbles"].push_back({{"scribble", scribble->name},
                                       {"moving_ms", moving},
                                       {"worst_tick_ms", worst_tick},
                                       {"passes_ms", json_of(passes)}});
        const auto slowest = std::ranges::max_element(passes);
        if (!options.json)
            print_line(fmt::format("{:>4} {:>8.2f} {:>8.2f} {:>11.2f}  {:<9} {:>3.0f}%   {}", rank, moving,
                                   moving / budget, worst_tick,
                                   Engine::pass_names()[static_cast<std::size_t>(slowest - passes.begin())],
                                   100 * *slowest / moving, printable(scribble->name)));
        if (options.keep)
            save(scribble->world(options.loading.materials),
                 *options.keep / fmt::format("slow-{:02}.scree", rank));
        ++rank;
    }
}

}  // namespace scree
