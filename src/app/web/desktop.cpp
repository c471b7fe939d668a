#include "desktop.hpp"

#include <emscripten.h>

namespace scree {

// The browser answers at once, so there is nothing to keep.
struct SystemTheme::Source {};

SystemTheme::SystemTheme() = default;
SystemTheme::~SystemTheme() = default;

bool SystemTheme::is_light(std::chrono::milliseconds /*patience*/) {
    return EM_ASM_INT(return Module.page.isLight()) != 0;
}

float scale_of_desktop() {
    return 1;
}

}  // namespace scree
