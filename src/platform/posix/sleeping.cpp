#include "sleeping.hpp"

namespace scree {

void sleep_while_equal(const std::atomic<int>& value, int old) {
    value.wait(old);
}

void wake_sleepers_on(std::atomic<int>& value) {
    value.notify_all();
}

}  // namespace scree
