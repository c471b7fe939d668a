#include "tasks.hpp"

#include <algorithm>

namespace scree {

std::string cause_of(const std::exception_ptr& failure) {
    try {
        std::rethrow_exception(failure);
    } catch (const std::bad_alloc&) {
        return "out of memory";
    } catch (const std::exception& error) {
        return error.what();
    }
}

void Tasks::begin_frame() {
    if (patience_) deadline_ = Deadline::clock::now() + *patience_;
}

void Tasks::wait_for(WorkerQueue& queue) const {
    patience_ ? queue.finish_by(deadline_) : queue.finish();
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): a job outlives its caller's arguments.
Job Tasks::job_of(std::function<void()> work) {
    work();
    co_return;
}

bool Tasks::Running::has_ended() const {
    return job.stage() != QueuedJob::Stage::Running || (job.is_cancelled() && !task.writes);
}

void Tasks::follow_up(const Running& ended) {
    const auto& [job, task, queue] = ended;
    if (job.stage() == QueuedJob::Stage::Cancelled || (job.is_cancelled() && !task.writes)) {
        if (task.cancelled) task.cancelled();
    } else if (job.stage() == QueuedJob::Stage::Failed) {
        task.failed(cause_of(job.failure()));
    } else if (task.done) {
        task.done();
    }
}

void Tasks::start(WorkerQueue& queue, Job job, Task task) {
    Running started{QueuedJob(queue, std::move(job)), std::move(task), &queue};
    wait_for(queue);
    if (started.has_ended()) return follow_up(started);
    running_.push_back(std::move(started));
}

void Tasks::tend() {
    // The frame has nothing better to do than to wait for a task that blocks it.
    if (const auto blocking =
            std::ranges::find_if(running_, [](const Running& each) { return each.task.blocks; });
        blocking != running_.end() && !blocking->has_ended())
        wait_for(*blocking->queue);
    while (true) {
        const auto ended = std::ranges::find_if(running_, &Running::has_ended);
        if (ended == running_.end()) return;
        const Running taken = std::move(*ended);
        running_.erase(ended);
        follow_up(taken);
    }
}

bool Tasks::is_blocking() const {
    return std::ranges::any_of(running_, [](const Running& each) { return each.task.blocks; });
}

std::optional<Progress> Tasks::progress() const {
    if (running_.empty()) return std::nullopt;
    const auto& [job, task, queue] = running_.front();
    const double share = job.progress();
    return Progress{task.label, share > 0 ? std::optional(share) : std::nullopt, job.is_cancelled()};
}

void Tasks::cancel() {
    if (!running_.empty()) running_.front().job.cancel();
}

}  // namespace scree
