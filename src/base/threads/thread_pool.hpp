#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <thread>
#include <utility>
#include <vector>

namespace scree {

// Shares out jobs that last about 100 microseconds, too short to pay for a lock and a wake-up each.
class ThreadPool {
public:
    // The calling thread counts as one of `threads`.
    explicit ThreadPool(int threads);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    [[nodiscard]] int threads() const { return threads_; }

    // Calls job(0) to job(count - 1), in any order, and returns when all have ended. Jobs must not throw.
    // Each thread favours its own part of the range, so that a part of the world stays in one core's cache.
    void run(int count, const std::function<void(int)>& job, bool worth_sharing = true);
    // Returns the time since the last call that has gone on jobs worth sharing, even if one thread ran them.
    std::chrono::steady_clock::duration take_shared_time() { return std::exchange(shared_time_, {}); }

private:
    static constexpr int most_batches = 31;
    static constexpr int stopping = -1;

    void share(int count, const std::function<void(int)>& job);
    void serve(int thread);
    void take_jobs(int thread);
    void stop();

    int threads_;
    std::chrono::steady_clock::duration shared_time_{};
    const std::function<void(int)>* job_ = nullptr;
    int jobs_ = 0;
    std::atomic<int> batches_ = 0;
    alignas(64) std::atomic<int> unclaimed_ = 0;  // a bit for each batch, or `stopping`
    alignas(64) std::atomic<int> unfinished_ = 0;
    std::vector<std::thread> workers_;
};

// Lets one job of a run follow another. The one that is waited for must have started.
class alignas(64) Milestone {
public:
    void reach(int mark);
    // Waits until the mark is at least so far, and returns where it is.
    [[nodiscard]] int wait_for(int least) const;

private:
    std::atomic<int> mark_ = 0;
};

// Returns as many threads as the machine has, up to the number that a world has work for.
int default_thread_count();

}  // namespace scree
