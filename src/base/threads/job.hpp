#pragma once

#include <atomic>
#include <coroutine>
#include <exception>
#include <memory>
#include <optional>
#include <utility>

#include "worker_queue.hpp"

namespace scree {

// A job is long work, written as a coroutine. Each `co_yield` gives the share that is done, from 0 to 1, and
// is a place where the work can be cancelled or give way to a frame. A job should take its arguments by
// value.
class Job {
public:
    struct promise_type {
        Job get_return_object() { return Job(Handle::from_promise(*this)); }
        static std::suspend_always initial_suspend() { return {}; }
        static std::suspend_always final_suspend() noexcept { return {}; }
        std::suspend_always yield_value(double share) {
            progress = share;
            return {};
        }
        void return_void() {}
        void unhandled_exception() { failure = std::current_exception(); }

        double progress = 0;
        std::exception_ptr failure;
    };

    Job(Job&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
    Job& operator=(Job&&) = delete;
    ~Job() {
        if (handle_) handle_.destroy();
    }

    // Runs one slice, and returns whether there is more. It throws whatever the work throws.
    bool resume() {
        handle_.resume();
        if (handle_.promise().failure) std::rethrow_exception(handle_.promise().failure);
        return !handle_.done();
    }
    void finish() {
        while (resume()) {
        }
    }
    [[nodiscard]] double progress() const { return handle_.promise().progress; }

private:
    using Handle = std::coroutine_handle<promise_type>;

    explicit Job(Handle handle) : handle_(handle) {}

    Handle handle_;
};

// The main thread watches and cancels a job on a queue through this handle.
class QueuedJob {
public:
    enum class Stage : std::uint8_t { Running, Done, Failed, Cancelled };

    QueuedJob(WorkerQueue& queue, Job job);

    [[nodiscard]] Stage stage() const { return state_->stage; }
    [[nodiscard]] double progress() const { return state_->progress; }
    // Returns what the job threw. Call it only once the job has failed.
    [[nodiscard]] std::exception_ptr failure() const { return state_->failure; }
    // The job stops before its next slice, unless the one that is running is its last.
    void cancel() const { state_->cancelled = true; }
    [[nodiscard]] bool is_cancelled() const { return state_->cancelled; }

private:
    struct State {
        bool run_slice();

        std::optional<Job> job;
        std::exception_ptr failure;
        std::atomic<Stage> stage = Stage::Running;
        std::atomic<double> progress = 0;
        std::atomic<bool> cancelled = false;
    };

    std::shared_ptr<State> state_ = std::make_shared<State>();
};

}  // namespace scree
