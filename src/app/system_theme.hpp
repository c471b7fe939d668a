#pragma once

#include <chrono>

namespace scree {

// Asks the desktop's settings portal. False if there is none, or it has no preference.
bool system_prefers_light(std::chrono::milliseconds patience = std::chrono::milliseconds(200));

}  // namespace scree
