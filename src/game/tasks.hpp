#pragma once

#include <functional>
#include <list>
#include <string>

#include "threads/job.hpp"

namespace scree {

// This is what the player is shown of work that is taking a while.
struct Progress {
    std::string label;
    std::optional<double> share;  // Some work cannot tell how far it has come.
    bool is_cancelled = false;
};

// A task is a job that the player is waiting for, and what follows from it on the main thread.
struct Task {
    std::string label;
    std::function<void(const std::string& cause)> failed;
    std::function<void()> done{};
    std::function<void()> cancelled{};
    bool blocks = true;   // The world stands still, and requests wait.
    bool writes = false;  // It is not abandoned when it is cancelled, since its file may be written already.
};

// Runs tasks, and decides how long a frame waits for anything.
class Tasks {
public:
    explicit Tasks(std::optional<std::chrono::nanoseconds> patience) : patience_(patience) { begin_frame(); }

    // All the waiting of one frame shares one deadline.
    void begin_frame();
    void wait_for(WorkerQueue& queue) const;
    [[nodiscard]] bool waits_without_limit() const { return !patience_; }

    // If the job ends within the frame's patience, so does the task, before this returns.
    void start(WorkerQueue& queue, Job job, Task task);
    // This is for work that is one call. `done` is given what `work` returns.
    template <class Work, class Done>
    void start(WorkerQueue& queue, Work work, Done done, Task task) {
        const auto result = std::make_shared<std::optional<decltype(work())>>();
        task.done = [result, done] { done(std::move(**result)); };
        start(queue, job_of([result, work] { result->emplace(work()); }), std::move(task));
    }
    // Follows up the tasks whose jobs have ended. The world must be between ticks.
    void tend();

    [[nodiscard]] bool is_busy() const { return !running_.empty(); }
    [[nodiscard]] bool is_blocking() const;
    // These are about the oldest task.
    [[nodiscard]] std::optional<Progress> progress() const;
    void cancel();

private:
    struct Running {
        [[nodiscard]] bool has_ended() const;

        QueuedJob job;
        Task task;
        WorkerQueue* queue;
    };

    static Job job_of(std::function<void()> work);
    static void follow_up(const Running& ended);

    std::optional<std::chrono::nanoseconds> patience_;
    Deadline deadline_;
    std::list<Running> running_;
};

// Gives the cause in a player's words.
std::string cause_of(const std::exception_ptr& failure);

}  // namespace scree
