#include "window.hpp"

#include <fmt/core.h>

#include <cmath>
#include <string_view>
#include <utility>

#include "assets.hpp"
#include "desktop.hpp"
#include "save/codecs.hpp"
#include "scree/error.hpp"

namespace scree {
namespace {

[[noreturn]] void fail(std::string_view cause) {
    throw Error(fmt::format("cannot open a window: {}; \"scree run\" works without one", cause));
}

Size fitted_to_desktop(Size wanted) {
    constexpr int frame = 48;  // The title bar gets this many pixels.
    SDL_Rect desktop{};
    if (SDL_GetDisplayUsableBounds(0, &desktop) != 0) return wanted;
    return {std::min(wanted.width, desktop.w), std::min(wanted.height, desktop.h - frame)};
}

void show_icon(SDL_Window* window) {
    Picture icon = decode_png(assets::icon().front().bytes, std::int64_t{256} * 256);
    const std::unique_ptr<SDL_Surface, SdlDeleter<SDL_FreeSurface>> surface(
        SDL_CreateRGBSurfaceWithFormatFrom(icon.pixels.data(), icon.size.width, icon.size.height, 32,
                                           icon.size.width * int{sizeof(Colour)}, SDL_PIXELFORMAT_ARGB8888));
    SDL_SetWindowIcon(window, surface.get());
}

}  // namespace

Window::Library::Library() {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_AUTO_CAPTURE, "1");  // A drag goes on outside the window.
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");  // Touch makes its own.
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");  // The oldest supported SDL has no macro for this hint.
    if (SDL_Init(SDL_INIT_VIDEO) != 0) fail(SDL_GetError());
}

Window::Window(Size before, Size usual, Size least) {
    // With no display, SDL quietly picks a driver that shows nothing.
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    const char* const asked_for = SDL_getenv("SDL_VIDEODRIVER");
    if ((asked_for == nullptr || *asked_for == '\0') && (driver == "offscreen" || driver == "dummy")) {
        fail("there is no display");
    }
    desktop_scale_ = scale_of_desktop();
    const auto quarters = static_cast<int>(4 * desktop_scale_);
    const Size size = fitted_to_desktop(
        before.area() > 0 ? before : Size{usual.width * quarters / 4, usual.height * quarters / 4});
    window_.reset(SDL_CreateWindow("Scree", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
                                   size.height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
    if (!window_) fail(SDL_GetError());
    show_icon(handle());
    // A page sets the canvas's size and the pace of the frames.
    const bool is_paced = driver == "emscripten";
    if (!is_paced) SDL_SetWindowMinimumSize(handle(), least.width, least.height);
    renderer_.reset(SDL_CreateRenderer(handle(), -1, is_paced ? 0 : SDL_RENDERER_PRESENTVSYNC));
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

Rect Window::to_desktop(Rect pixels) const {
    const int units = size_on_desktop().width;
    const int whole = std::max(size().width, 1);
    return {pixels.left * units / whole, pixels.top * units / whole, pixels.right * units / whole,
            pixels.bottom * units / whole};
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
