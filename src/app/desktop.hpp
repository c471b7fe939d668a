#pragma once

#include <chrono>
#include <memory>

// What the desktop would like of a program, where SDL does not tell.
namespace scree {

// Follows the desktop's choice of light or dark.
class SystemTheme {
public:
    SystemTheme();
    SystemTheme(const SystemTheme&) = delete;
    SystemTheme& operator=(const SystemTheme&) = delete;
    ~SystemTheme();

    // As last heard, and false if nothing has been. It waits only for the first answer, and no longer than
    // `patience`.
    bool is_light(std::chrono::milliseconds patience = {});

private:
    struct Source;
    std::unique_ptr<Source> source_;
};

// How much larger things should be, beyond what SDL's ratio of pixels to units shows. SDL must be running.
float scale_of_desktop();

}  // namespace scree
