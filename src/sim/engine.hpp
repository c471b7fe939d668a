#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "tick.hpp"

namespace scree {

// Steps worlds. It holds threads and scratch memory, and nothing that decides a result.
class Engine {
public:
    struct PassTime {
        std::chrono::steady_clock::duration whole{};
        std::chrono::steady_clock::duration serial{};  // More threads would not shorten this part of it.
    };
    using PassTimes = std::vector<PassTime>;

    // The names are in the order in which the passes run.
    static std::vector<std::string_view> pass_names();

    void tune(const Tuning& tuning);
    [[nodiscard]] const Tuning& tuning() const { return tuning_; }

    // A tick is `begin_tick`, then `run_pass` until it returns false, then `end_tick`. The passes may run on
    // another thread, and change neither the world's size, tick, settings, materials nor signs.
    void begin_tick(World& world);
    bool run_pass(World& world);
    void end_tick(World& world);

    // The threads are idle between ticks.
    [[nodiscard]] ThreadPool& threads() { return *pool_; }
    // Returns the time that each pass has taken since the last call.
    PassTimes take_times() { return std::exchange(times_, PassTimes(times_.size())); }

private:
    using Pass = std::function<void(const Tick&)>;

    template <class Work>
    void time(PassTime& sum, Work work);

    Tuning tuning_;
    std::unique_ptr<ThreadPool> pool_ = std::make_unique<ThreadPool>(1);
    Size size_;  // The passes' scratch is for a world of this size.
    std::vector<Pass> passes_;
    std::shared_ptr<MovingPools> moving_pools_;
    std::size_t next_pass_ = 0;
    PassTimes times_ = PassTimes(pass_names().size());
};

}  // namespace scree
