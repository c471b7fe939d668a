#include "bench_sizes.hpp"

#include <algorithm>
#include <limits>

#include "stopwatch.hpp"

namespace scree {
namespace {

double time_pour(Size size, const BenchOptions& options) {
    Sandbox sandbox(size, options.loading.materials);
    sandbox.step();  // visits every tile, to learn that it can sleep
    std::vector<TimedCommand> dabs;
    for (std::uint64_t tick = 1; tick <= options.ticks; ++tick)
        dabs.push_back(
            {tick, Paint{Disc{{960, size.height - 300}, 6}, {.material = "sand", .coverage = 0.3}}});
    sandbox.schedule(std::move(dabs));
    return mean_of(time_run(sandbox, 1, options.ticks).ticks);
}

// Over so few ticks that it is in the air in every world.
double time_avalanche(Size size, const BenchOptions& options) {
    constexpr std::uint64_t ticks = 60;
    Sandbox sandbox(size, options.loading.materials);
    sandbox.apply(
        Paint{Box{{0, 0}, {size.width - 1, size.height / 2}}, {.material = "sand", .coverage = 0.5}});
    return mean_of(time_run(sandbox, 1, std::min(ticks, options.ticks)).ticks);
}

}  // namespace

std::vector<SizeTiming> time_sizes(const BenchOptions& options) {
    constexpr double never = std::numeric_limits<double>::infinity();
    std::vector<SizeTiming> best;
    for (const int times : {1, 2, 4}) best.push_back({{1920 * times, 1080 * times}, never, never});
    for (int repeat = 0; repeat < options.repeats; ++repeat) {
        for (SizeTiming& each : best) {
            each.pour = std::min(each.pour, time_pour(each.size, options));
            each.avalanche = std::min(each.avalanche, time_avalanche(each.size, options));
        }
    }
    return best;
}

}  // namespace scree
