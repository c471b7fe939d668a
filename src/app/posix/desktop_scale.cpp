#include "desktop.hpp"

#ifdef SCREE_HAS_XCB
#include <xcb/xcb_xrm.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cstring>

#include "window.hpp"
#endif

namespace scree {

// X11 has no units but pixels, and a desktop gives its scale as the density of fonts.
float scale_of_desktop() {
#ifdef SCREE_HAS_XCB
    if (SDL_GetCurrentVideoDriver() != std::string_view("x11")) return 1;
    const std::unique_ptr<xcb_connection_t, SdlDeleter<xcb_disconnect>> display(
        xcb_connect(nullptr, nullptr));
    if (xcb_connection_has_error(display.get()) != 0) return 1;
    const std::unique_ptr<xcb_xrm_database_t, SdlDeleter<xcb_xrm_database_free>> resources(
        xcb_xrm_database_from_default(display.get()));
    // The density is read as text, since it may have a fraction.
    char* text = nullptr;
    if (xcb_xrm_resource_get_string(resources.get(), "Xft.dpi", nullptr, &text) != 0) return 1;
    float per_inch = 0;
    std::from_chars(text, text + std::strlen(text), per_inch);
    std::free(text);
    return per_inch > 96 ? std::min(per_inch / 96, 4.F) : 1;
#else
    return 1;
#endif
}

}  // namespace scree
