#include "desktop.hpp"

#include <windows.h>

namespace scree {

// The registry answers at once, so there is nothing to keep.
struct SystemTheme::Source {};

SystemTheme::SystemTheme() = default;
SystemTheme::~SystemTheme() = default;

bool SystemTheme::is_light(std::chrono::milliseconds /*patience*/) {
    DWORD light = 0;
    DWORD bytes = sizeof(light);
    RegGetValueW(HKEY_CURRENT_USER, L"Software\\Microsoft\\Windows\\CurrentVersion\\Themes\\Personalize",
                 L"AppsUseLightTheme", RRF_RT_REG_DWORD, nullptr, &light, &bytes);
    return light != 0;
}

float scale_of_desktop() {
    return 1;
}

}  // namespace scree
