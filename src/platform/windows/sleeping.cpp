#include "sleeping.hpp"

#include <windows.h>

namespace scree {

void sleep_while_equal(const std::atomic<int>& value, int old) {
    static_assert(sizeof value == sizeof old);
    while (value.load() == old)
        WaitOnAddress(const_cast<std::atomic<int>*>(&value), &old, sizeof old, INFINITE);
}

void wake_sleepers_on(std::atomic<int>& value) {
    WakeByAddressAll(&value);
}

}  // namespace scree
