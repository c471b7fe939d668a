#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace scree {

using Deadline = std::chrono::steady_clock::time_point;

// Runs jobs one after another, on a thread of its own or else between the main thread's frames. Jobs that
// have not ended are dropped when the queue is destroyed.
class WorkerQueue {
public:
    // The niceness, from 0 to 19, says how readily the queue's thread gives way to others.
    explicit WorkerQueue(int niceness = 15);
    WorkerQueue(const WorkerQueue&) = delete;
    WorkerQueue& operator=(const WorkerQueue&) = delete;
    ~WorkerQueue();

    // Jobs must not throw.
    void add(std::function<void()> job);
    // Adds a job that is called again and again, for as long as it returns true.
    void add_slices(std::function<bool()> slice);
    // Waits for every job.
    void finish();
    // Waits no later than the deadline. Without a thread, it runs one slice at least.
    void finish_by(Deadline deadline);
    [[nodiscard]] bool is_idle() const;

    // Sets whether the queues that are made from now on get threads.
    static void allow_threads(bool allowed);
    [[nodiscard]] static bool threads_are_allowed();
    // The main thread calls this on each frame, so that the queues without threads get their turns.
    static void run_threadless_until(Deadline deadline);

private:
    void serve(const std::stop_token& stop);
    void run_slice(std::unique_lock<std::mutex>& lock);

    int niceness_;
    bool has_thread_;
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<std::function<bool()>> jobs_;  // The first is the one that runs.
    std::jthread thread_;                     // The thread is the last member, so that it ends first.
};

}  // namespace scree
