#include "thread_pool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <chrono>
#include <system_error>

#include "scree/error.hpp"
#include "sleeping.hpp"
#include "worker_queue.hpp"

namespace scree {
namespace {

// Spins for long enough to bridge the phases of a tick, then sleeps, so that an idle game uses no CPU.
void wait_while_equal(const std::atomic<int>& value, int old) {
    constexpr std::chrono::microseconds longest_spin{200};
    const auto deadline = std::chrono::steady_clock::now() + longest_spin;
    while (value.load() == old) {
        if (std::chrono::steady_clock::now() > deadline) return sleep_while_equal(value, old);
    }
}

int nearest_bit(unsigned bits, int home) {
    const int above = std::countr_zero(bits >> home);
    const int below = std::countl_zero(bits << (31 - home));
    return above <= below ? home + above : home - below;
}

}  // namespace

ThreadPool::ThreadPool(int threads) : threads_(threads) {
    try {
        for (int i = 1; i < threads; ++i) workers_.emplace_back([this, i] { serve(i); });
    } catch (const std::system_error& error) {
        stop();
        throw Error(fmt::format("cannot start {} threads: {}", threads, error.what()));
    }
}

ThreadPool::~ThreadPool() {
    stop();
}

void ThreadPool::run(int count, const std::function<void(int)>& job, bool worth_sharing) {
    using Clock = std::chrono::steady_clock;
    worth_sharing = worth_sharing && count > 1;
    const Clock::time_point start = worth_sharing ? Clock::now() : Clock::time_point{};
    if (worth_sharing && threads_ > 1) {
        share(count, job);
    } else {
        for (int index = 0; index < count; ++index) job(index);
    }
    if (worth_sharing) shared_time_ += Clock::now() - start;
}

void ThreadPool::share(int count, const std::function<void(int)>& job) {
    const int batches = std::min(count, most_batches);
    job_ = &job;
    jobs_ = count;
    batches_ = batches;
    unfinished_ = batches;
    unclaimed_ = static_cast<int>((1U << batches) - 1);
    wake_sleepers_on(unclaimed_);
    take_jobs(0);
    while (const int left = unfinished_.load()) wait_while_equal(unfinished_, left);
}

void ThreadPool::serve(int thread) {
    while (unclaimed_.load() != stopping) {
        take_jobs(thread);
        wait_while_equal(unclaimed_, 0);
    }
}

void ThreadPool::take_jobs(int thread) {
    int left = unclaimed_.load();
    while (left > 0) {
        const int home = thread * std::max(batches_ - 1, 0) / std::max(threads_ - 1, 1);
        const int batch = nearest_bit(static_cast<unsigned>(left), home);
        if (!unclaimed_.compare_exchange_weak(left, left & ~(1 << batch))) continue;
        const int batches = batches_;
        for (int job = batch * jobs_ / batches; job < (batch + 1) * jobs_ / batches; ++job) (*job_)(job);
        if (--unfinished_ == 0) wake_sleepers_on(unfinished_);
        left = unclaimed_.load();
    }
}

void ThreadPool::stop() {
    unclaimed_ = stopping;
    wake_sleepers_on(unclaimed_);
    for (std::thread& worker : workers_) worker.join();
}

void Milestone::reach(int mark) {
    mark_ = mark;
    wake_sleepers_on(mark_);
}

int Milestone::wait_for(int least) const {
    int mark = mark_.load();
    for (; mark < least; mark = mark_.load()) wait_while_equal(mark_, mark);
    return mark;
}

int default_thread_count() {
    if (!WorkerQueue::threads_are_allowed()) return 1;
#ifdef __EMSCRIPTEN__
    constexpr unsigned most_useful = 4;  // A page must start all its workers before it opens.
#else
    constexpr unsigned most_useful = 8;  // A 1080p world has that many strips.
#endif
    return static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, most_useful));
}

}  // namespace scree
