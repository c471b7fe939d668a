#pragma once

#include <chrono>

#include "scree/sandbox.hpp"

namespace scree {

template <class Work>
double milliseconds_for(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

inline double milliseconds_a_tick(Sandbox& sandbox, int threads, std::uint64_t ticks) {
    sandbox.tune({.threads = threads});
    const double spent = milliseconds_for([&] {
        for (std::uint64_t tick = 0; tick < ticks; ++tick) sandbox.step();
    });
    return spent / static_cast<double>(ticks);
}

}  // namespace scree
