#include "background.hpp"

#include "process.hpp"

namespace scree {

void Background::add(std::function<void()> job) {
    const std::lock_guard lock(mutex_);
    jobs_.push_back(std::move(job));
    if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
    changed_.notify_all();
}

void Background::finish() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return jobs_.empty(); });
}

bool Background::is_idle() const {
    const std::lock_guard lock(mutex_);
    return jobs_.empty();
}

void Background::serve(const std::stop_token& stop) {
    give_way(niceness_);
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return !jobs_.empty(); }) && !stop.stop_requested()) {
        std::function<void()> job = std::move(jobs_.front());
        lock.unlock();
        job();
        job = nullptr;
        lock.lock();
        jobs_.pop_front();
        changed_.notify_all();
    }
}

}  // namespace scree
