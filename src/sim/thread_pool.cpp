#include "thread_pool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <system_error>

#include "scree/error.hpp"

namespace scree {
namespace {

// Spins for long enough to bridge the phases of a tick, then sleeps, so that an idle game uses no CPU.
void wait_while_equal(const std::atomic<int>& value, int old) {
    constexpr std::chrono::microseconds longest_spin{200};
    const auto deadline = std::chrono::steady_clock::now() + longest_spin;
    while (value.load() == old) {
        if (std::chrono::steady_clock::now() > deadline) return value.wait(old);
    }
}

}  // namespace

ThreadPool::ThreadPool(int threads) {
    try {
        for (int i = 1; i < threads; ++i) workers_.emplace_back([this] { serve(); });
    } catch (const std::system_error& error) {
        stop();
        throw Error(fmt::format("cannot start {} threads: {}", threads, error.what()));
    }
}

ThreadPool::~ThreadPool() {
    stop();
}

void ThreadPool::run(int count, const std::function<void(int)>& job) {
    job_ = &job;
    unfinished_ = count;
    unclaimed_ = count;
    unclaimed_.notify_all();
    take_jobs();
    while (const int left = unfinished_.load()) wait_while_equal(unfinished_, left);
}

void ThreadPool::serve() {
    while (unclaimed_.load() >= 0) {
        take_jobs();
        wait_while_equal(unclaimed_, 0);
    }
}

void ThreadPool::take_jobs() {
    int left = unclaimed_.load();
    while (left > 0) {
        if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
        (*job_)(left - 1);
        if (--unfinished_ == 0) unfinished_.notify_all();
        left = unclaimed_.load();
    }
}

void ThreadPool::stop() {
    unclaimed_ = -1;
    unclaimed_.notify_all();
    for (std::thread& worker : workers_) worker.join();
}

int default_thread_count() {
    constexpr unsigned most_useful = 4;  // a 1080p world has that many strips to a phase
    return static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, most_useful));
}

}  // namespace scree
