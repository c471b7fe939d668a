#pragma once

#include <chrono>

// What the desktop would like of a program, where SDL does not tell.
namespace scree {

// False if it has no preference, or does not answer in time.
bool system_prefers_light(std::chrono::milliseconds patience = std::chrono::milliseconds(200));

// How much larger things should be, beyond what SDL's ratio of pixels to units shows. SDL must be running.
float scale_of_desktop();

}  // namespace scree
