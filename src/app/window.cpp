#include "window.hpp"

#include <fmt/core.h>
#include <xcb/xcb_xrm.h>

#include <cmath>
#include <string_view>
#include <utility>

#include "scree/error.hpp"

namespace scree {
namespace {

[[noreturn]] void fail(std::string_view cause) {
    throw Error(fmt::format("cannot open a window: {}; \"scree run\" works without one", cause));
}

Size fitted_to_desktop(Size wanted) {
    constexpr int frame = 48;  // pixels, for the title bar
    SDL_Rect desktop{};
    if (SDL_GetDisplayUsableBounds(0, &desktop) != 0) return wanted;
    return {std::min(wanted.width, desktop.w), std::min(wanted.height, desktop.h - frame)};
}

// X11 has no units but pixels, and a desktop gives its scale as the density of fonts.
float scale_of_x11_desktop() {
    const std::unique_ptr<xcb_connection_t, SdlDeleter<xcb_disconnect>> display(
        xcb_connect(nullptr, nullptr));
    if (xcb_connection_has_error(display.get()) != 0) return 1;
    const std::unique_ptr<xcb_xrm_database_t, SdlDeleter<xcb_xrm_database_free>> resources(
        xcb_xrm_database_from_default(display.get()));
    long per_inch = 0;
    if (xcb_xrm_resource_get_long(resources.get(), "Xft.dpi", nullptr, &per_inch) != 0) return 1;
    return std::clamp(static_cast<float>(per_inch) / 96, 1.F, 4.F);
}

}  // namespace

Window::Library::Library() {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_AUTO_CAPTURE, "1");  // a drag goes on outside the window
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) fail(SDL_GetError());
}

Window::Window(Size before, Size usual, Size least) {
    // With no display, SDL quietly picks a driver that shows nothing.
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    const char* const asked_for = SDL_getenv("SDL_VIDEODRIVER");
    if ((asked_for == nullptr || *asked_for == '\0') && (driver == "offscreen" || driver == "dummy")) {
        fail("there is no display");
    }
    if (driver == "x11") desktop_scale_ = scale_of_x11_desktop();
    const auto quarters = static_cast<int>(4 * desktop_scale_);
    const Size size = fitted_to_desktop(
        before.area() > 0 ? before : Size{usual.width * quarters / 4, usual.height * quarters / 4});
    window_.reset(SDL_CreateWindow("Scree", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
                                   size.height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
    if (!window_) fail(SDL_GetError());
    SDL_SetWindowMinimumSize(handle(), least.width, least.height);
    renderer_.reset(SDL_CreateRenderer(handle(), -1, SDL_RENDERER_PRESENTVSYNC));
    if (!renderer_) fail(SDL_GetError());
}

Size Window::size() const {
    Size size;
    SDL_GetRendererOutputSize(renderer(), &size.width, &size.height);
    return size;
}

Point Window::to_pixels(Point on_desktop) const {
    const int pixels = size().width;
    const int units = std::max(size_on_desktop().width, 1);
    return {on_desktop.x * pixels / units, on_desktop.y * pixels / units};
}

float Window::display_scale() const {
    return desktop_scale_ * std::round(static_cast<float>(to_pixels({1000, 0}).x) / 50) / 20;
}

void Window::set_full_screen(bool full) {
    if (std::exchange(full_screen_, full) != full)
        SDL_SetWindowFullscreen(handle(), full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

Size Window::size_on_desktop() const {
    Size size;
    SDL_GetWindowSize(handle(), &size.width, &size.height);
    return size;
}

void Window::set_title(const std::string& title) {
    if (title != SDL_GetWindowTitle(handle())) SDL_SetWindowTitle(window_.get(), title.c_str());
}

Texture Window::make_texture(Size size, SDL_TextureAccess access) const {
    Texture texture(SDL_CreateTexture(renderer(), SDL_PIXELFORMAT_ARGB8888, access, size.width, size.height));
    SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeNearest);
    return texture;
}

Texture Window::make_texture(const Picture& picture) const {
    Texture texture = make_texture(picture.size, SDL_TEXTUREACCESS_STATIC);
    SDL_UpdateTexture(texture.get(), nullptr, picture.pixels.data(),
                      picture.size.width * int{sizeof(Colour)});
    SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
    return texture;
}

}  // namespace scree
