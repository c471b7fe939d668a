#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace scree {

// Runs jobs one after another on a thread of its own. Those not yet begun are dropped when it is destroyed.
class Background {
public:
    // From 0 to 19: how readily it gives way to other threads.
    explicit Background(int niceness = 15) : niceness_(niceness) {}

    // Jobs must not throw.
    void add(std::function<void()> job);
    // Waits for all of them.
    void finish();
    [[nodiscard]] bool is_idle() const;

private:
    void serve(const std::stop_token& stop);

    int niceness_;
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<std::function<void()>> jobs_;  // the first is running
    std::jthread thread_;                     // last, so that it ends first
};

}  // namespace scree
