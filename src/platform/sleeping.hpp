#pragma once

#include <atomic>

// These stand in for the atomic's own `wait` and `notify_all`. On Windows, those of GCC 12's library test the
// value before they take their lock, so a thread can miss its waking and sleep for ever.
namespace scree {

void sleep_while_equal(const std::atomic<int>& value, int old);
void wake_sleepers_on(std::atomic<int>& value);

}  // namespace scree
