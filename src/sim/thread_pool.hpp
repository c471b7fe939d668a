#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <thread>
#include <vector>

namespace scree {

// Shares out jobs that last about 100 microseconds, too short to pay for a lock and a wake-up each.
class ThreadPool {
public:
    // The calling thread counts as one.
    explicit ThreadPool(int threads);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    // Calls job(0) to job(count - 1), in any order, and returns when all have ended. Jobs must not throw.
    void run(int count, const std::function<void(int)>& job);

private:
    void serve();
    void take_jobs();
    void stop();

    const std::function<void(int)>* job_ = nullptr;
    alignas(64) std::atomic<int> unclaimed_ = 0;  // negative tells the workers to stop
    alignas(64) std::atomic<int> unfinished_ = 0;
    std::vector<std::thread> workers_;
};

// As many as the machine has, up to the number that a world has work for.
int default_thread_count();

}  // namespace scree
