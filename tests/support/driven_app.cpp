#include "driven_app.hpp"

namespace scree::test {
namespace {

void push_button(Uint32 type, Point pixel, Uint8 button, Uint8 clicks = 1) {
    SDL_Event event{};
    event.button.clicks = clicks;
    event.button.type = type;
    event.button.button = button;
    event.button.state = type == SDL_MOUSEBUTTONDOWN ? SDL_PRESSED : SDL_RELEASED;
    event.button.x = pixel.x;
    event.button.y = pixel.y;
    SDL_PushEvent(&event);
}

}  // namespace

DrivenApp::DrivenApp(const PlayOptions& options) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_setenv("SDL_RENDER_VSYNC", "0", 1);
    app.emplace(options);
    // Neither the machine's speed nor its desktop may decide a test.
    // Many tests compare the window with a paused world, which the sign would cover.
    game().preferences = {.theme = ThemeChoice::Dark, .paused_sign = false, .when_slow = WhenSlow::Nothing};
    const Size size = window_around({760, 480});
    SDL_SetWindowSize(app->window().handle(), size.width, size.height);
    frames(2);
}

void DrivenApp::frames(int count, int hertz) {
    for (int frame = 0; frame < count; ++frame)
        app->frame(std::chrono::nanoseconds(1'000'000'000 / hertz + 1));
}

void DrivenApp::move(Point pixel, Uint32 buttons_held) {
    SDL_Event event{};
    event.motion.type = SDL_MOUSEMOTION;
    event.motion.state = buttons_held;
    event.motion.x = pixel.x;
    event.motion.y = pixel.y;
    send(event);
}

void DrivenApp::press(Point pixel, Uint8 button) {
    push_button(SDL_MOUSEBUTTONDOWN, pixel, button);
    frames(1);
}

void DrivenApp::release(Point pixel, Uint8 button) {
    push_button(SDL_MOUSEBUTTONUP, pixel, button);
    frames(1);
}

void DrivenApp::click(Point pixel, Uint8 button) {
    push_button(SDL_MOUSEBUTTONDOWN, pixel, button);
    push_button(SDL_MOUSEBUTTONUP, pixel, button);
    frames(3);
}

void DrivenApp::double_click(Point pixel) {
    click(pixel);
    push_button(SDL_MOUSEBUTTONDOWN, pixel, SDL_BUTTON_LEFT, 2);
    push_button(SDL_MOUSEBUTTONUP, pixel, SDL_BUTTON_LEFT, 2);
    frames(3);
}

void DrivenApp::key(SDL_Keycode code, Uint16 modifiers) {
    SDL_Event event{};
    event.key.keysym = {SDL_GetScancodeFromKey(code), code, modifiers, 0};
    event.key.type = SDL_KEYDOWN;
    event.key.state = SDL_PRESSED;
    send(event);
    event.key.keysym.mod = KMOD_NONE;
    event.key.type = SDL_KEYUP;
    event.key.state = SDL_RELEASED;
    send(event);
}

void DrivenApp::type(std::string_view text) {
    SDL_Event event{};
    event.text.type = SDL_TEXTINPUT;
    text.copy(event.text.text, sizeof(event.text.text) - 1);
    send(event);
}

void DrivenApp::window_event(SDL_WindowEventID change) {
    SDL_Event event{};
    event.window.type = SDL_WINDOWEVENT;
    event.window.event = static_cast<Uint8>(change);
    send(event);
}

void DrivenApp::send(SDL_Event event) {
    SDL_PushEvent(&event);
    frames(1);
}

Point DrivenApp::pixel_of(Point cell) const {
    return app->viewport().corner_of(cell);
}

Picture DrivenApp::screenshot(Rect area) const {
    Picture picture{area.size(), std::vector<Colour>(static_cast<std::size_t>(area.size().area()))};
    const SDL_Rect rect = to_sdl(area);
    SDL_RenderReadPixels(app->window().renderer(), &rect, SDL_PIXELFORMAT_ARGB8888, picture.pixels.data(),
                         rect.w * 4);
    return picture;
}

}  // namespace scree::test

// SDL connects to D-Bus if a desktop has it, and that library never frees its connection.
extern "C" const char* __lsan_default_suppressions() {
    return "leak:libdbus-1\n";
}
