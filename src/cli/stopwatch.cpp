#include "stopwatch.hpp"

#include <algorithm>
#include <numeric>

namespace scree {

TimedRun time_run(Sandbox& sandbox, int threads, std::uint64_t ticks) {
    sandbox.tune({.threads = threads});
    sandbox.engine().take_times();
    TimedRun run;
    for (std::uint64_t tick = 0; tick < ticks; ++tick) {
        run.ticks.push_back(milliseconds_for([&] { sandbox.step(); }));
        PassCosts& whole = run.passes.emplace_back();
        PassCosts& serial = run.serial.emplace_back();
        for (const Engine::PassTime pass : sandbox.engine().take_times()) {
            whole.push_back(Milliseconds(pass.whole).count());
            serial.push_back(Milliseconds(pass.serial).count());
        }
    }
    return run;
}

double mean_of(std::span<const double> ticks) {
    return std::reduce(ticks.begin(), ticks.end()) / static_cast<double>(ticks.size());
}

double mean_of(std::span<const double> ticks, Stretch stretch) {
    return mean_of(ticks.subspan(stretch.first, stretch.count));
}

PassCosts mean_of(std::span<const PassCosts> passes, Stretch stretch) {
    PassCosts mean(passes.front().size());
    for (const PassCosts& tick : passes.subspan(stretch.first, stretch.count)) {
        for (std::size_t pass = 0; pass < mean.size(); ++pass)
            mean[pass] += tick[pass] / static_cast<double>(stretch.count);
    }
    return mean;
}

Stretch busiest_second(std::span<const double> ticks) {
    Stretch busiest{0, std::min<std::size_t>(tick_rate, ticks.size())};
    for (Stretch next = busiest; next.first + next.count <= ticks.size(); ++next.first) {
        if (mean_of(ticks, next) > mean_of(ticks, busiest)) busiest = next;
    }
    return busiest;
}

JsonOut json_of(const PassCosts& costs) {
    JsonOut object = JsonOut::object();
    for (std::size_t pass = 0; pass < costs.size(); ++pass)
        object[std::string(Engine::pass_names()[pass])] = costs[pass];
    return object;
}

}  // namespace scree
