#pragma once

#include <chrono>
#include <memory>

// Reads the desktop's settings that SDL does not report.
namespace scree {

// Follows the desktop's choice of light or dark.
class SystemTheme {
public:
    SystemTheme();
    SystemTheme(const SystemTheme&) = delete;
    SystemTheme& operator=(const SystemTheme&) = delete;
    ~SystemTheme();

    // Returns the last answer heard, or false if there has been none. It waits only for the first answer, and
    // no longer than `patience`.
    bool is_light(std::chrono::milliseconds patience = {});

private:
    struct Source;
    std::unique_ptr<Source> source_;
};

// Returns how much larger things should be, beyond SDL's ratio of pixels to units. SDL must be running.
float scale_of_desktop();

}  // namespace scree
