#include "worker_queue.hpp"

#include <algorithm>
#include <atomic>
#include <list>

#include "process.hpp"

namespace scree {
namespace {

std::atomic<bool> queues_get_threads = true;

// The queue that has waited longest for a turn is first. Only the main thread uses this list.
std::list<WorkerQueue*>& threadless_queues() {
    static std::list<WorkerQueue*> queues;
    return queues;
}

}  // namespace

WorkerQueue::WorkerQueue(int niceness) : niceness_(niceness), has_thread_(queues_get_threads) {
    if (!has_thread_) threadless_queues().push_back(this);
}

WorkerQueue::~WorkerQueue() {
    if (!has_thread_) threadless_queues().remove(this);
}

void WorkerQueue::allow_threads(bool allowed) {
    queues_get_threads = allowed;
}

bool WorkerQueue::threads_are_allowed() {
    return queues_get_threads;
}

void WorkerQueue::add(std::function<void()> job) {
    add_slices([whole = std::move(job)] {
        whole();
        return false;
    });
}

void WorkerQueue::add_slices(std::function<bool()> slice) {
    const std::lock_guard lock(mutex_);
    jobs_.push_back(std::move(slice));
    if (has_thread_ && !thread_.joinable())
        thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
    changed_.notify_all();
}

void WorkerQueue::finish() {
    std::unique_lock lock(mutex_);
    while (!has_thread_ && !jobs_.empty()) run_slice(lock);
    changed_.wait(lock, [this] { return jobs_.empty(); });
}

void WorkerQueue::finish_by(Deadline deadline) {
    std::unique_lock lock(mutex_);
    if (has_thread_) {
        changed_.wait_until(lock, deadline, [this] { return jobs_.empty(); });
        return;
    }
    for (bool first = true; !jobs_.empty() && (first || Deadline::clock::now() < deadline); first = false)
        run_slice(lock);
}

bool WorkerQueue::is_idle() const {
    const std::lock_guard lock(mutex_);
    return jobs_.empty();
}

void WorkerQueue::run_threadless_until(Deadline deadline) {
    std::list<WorkerQueue*>& queues = threadless_queues();
    do {
        const auto busy = std::ranges::find_if_not(queues, &WorkerQueue::is_idle);
        if (busy == queues.end()) return;
        queues.splice(queues.end(), queues, busy);
        (*busy)->finish_by({});
    } while (Deadline::clock::now() < deadline);
}

void WorkerQueue::run_slice(std::unique_lock<std::mutex>& lock) {
    // Adding to a deque moves none of its elements.
    std::function<bool()>& slice = jobs_.front();
    lock.unlock();
    const bool goes_on = slice();
    if (!goes_on) slice = nullptr;  // What the job holds is freed outside the lock.
    lock.lock();
    if (goes_on) return;
    jobs_.pop_front();
    changed_.notify_all();
}

void WorkerQueue::serve(const std::stop_token& stop) {
    give_way(niceness_);
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return !jobs_.empty(); }) && !stop.stop_requested())
        run_slice(lock);
}

}  // namespace scree
