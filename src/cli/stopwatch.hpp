#pragma once

#include <array>
#include <chrono>
#include <span>
#include <vector>

#include "engine.hpp"
#include "json/json_writer.hpp"
#include "scree/sandbox.hpp"

// Every time here is in milliseconds.
namespace scree {

using Milliseconds = std::chrono::duration<double, std::milli>;

template <class Work>
double milliseconds_for(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return Milliseconds(std::chrono::steady_clock::now() - start).count();
}

using PassCosts = std::vector<double>;

// Holds the times of one run, tick by tick.
struct TimedRun {
    std::vector<double> ticks;
    std::vector<PassCosts> passes;
    std::vector<PassCosts> serial;  // These are the parts of `passes` that threads do not share.
};

// A stretch is a series of consecutive ticks of a run.
struct Stretch {
    std::size_t first = 0;
    std::size_t count = 0;
};

TimedRun time_run(Sandbox& sandbox, int threads, std::uint64_t ticks);
double mean_of(std::span<const double> ticks);
double mean_of(std::span<const double> ticks, Stretch stretch);
PassCosts mean_of(std::span<const PassCosts> passes, Stretch stretch);
// Finds the 60 ticks in a row that took longest: a scene's cost while it still moves.
Stretch busiest_second(std::span<const double> ticks);

JsonOut json_of(const PassCosts& costs);

}  // namespace scree
