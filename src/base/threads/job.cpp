#include "job.hpp"

namespace scree {

QueuedJob::QueuedJob(WorkerQueue& queue, Job job) {
    state_->job.emplace(std::move(job));
    queue.add_slices([state = state_] { return state->run_slice(); });
}

bool QueuedJob::State::run_slice() {
    Stage outcome = cancelled ? Stage::Cancelled : Stage::Done;
    try {
        if (outcome == Stage::Done && job->resume()) {
            progress = job->progress();
            return true;
        }
    } catch (...) {
        failure = std::current_exception();
        outcome = Stage::Failed;
    }
    job.reset();
    stage = outcome;
    return false;
}

}  // namespace scree
