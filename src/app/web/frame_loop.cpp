// Joins the game to its page, whose side is packaging/web/page. The page calls the functions named scree_.
#include "frame_loop.hpp"

#include <emscripten.h>

#include "view/gravity_control.hpp"

namespace scree {
namespace {

App* the_app = nullptr;  // It lasts as long as the page.

// Takes over a text that the page has allocated.
std::string take_text(void* text) {
    return std::unique_ptr<char, decltype(&std::free)>(static_cast<char*>(text), std::free).get();
}

// Whoever handles the event frees its copy of the text.
void push_drop(Uint32 type, const std::string& text) {
    SDL_Event event{};
    event.drop = {type, 0, SDL_strdup(text.c_str()), 0};
    SDL_PushEvent(&event);
}

void push_key(SDL_Keycode code, Uint16 modifiers) {
    SDL_Event event{};
    event.key.keysym = {SDL_GetScancodeFromKey(code), code, modifiers, 0};
    event.type = SDL_KEYDOWN;
    event.key.state = SDL_PRESSED;
    SDL_PushEvent(&event);
    event.type = SDL_KEYUP;
    event.key.state = SDL_RELEASED;
    event.key.keysym.mod = 0;
    SDL_PushEvent(&event);
}

}  // namespace

void fit_to_platform(PlayOptions& options) {
    // The page cannot wait for a thread, so jobs run between frames. Threads only share the work of a tick.
    WorkerQueue::allow_threads(false);
    options.browser = Browser{.pick_file = [] { EM_ASM(Module.page.pickFile()); },
                              .address = take_text(EM_ASM_PTR(return stringToNewUTF8(Module.page.address))),
                              .gallery = take_text(EM_ASM_PTR(return stringToNewUTF8(Module.page.gallery))),
                              .scene = take_text(EM_ASM_PTR(return stringToNewUTF8(Module.page.scene))),
                              .only_shows_card = EM_ASM_INT(return Module.page.onlyShowsCard) != 0,
                              .is_handheld = EM_ASM_INT(return Module.page.isHandheld) != 0};
}

void run_frames(std::unique_ptr<App> app) {
    the_app = app.release();
    EM_ASM(Module.page.hasStarted = true);
}

extern "C" {

// Returns whether another frame is needed, even if nothing happens.
EMSCRIPTEN_KEEPALIVE bool scree_frame(double elapsed_ms) {
    const auto start = std::chrono::steady_clock::now();
    SDL_PumpEvents();
    if (the_app->is_idle() && SDL_HasEvents(SDL_FIRSTEVENT, SDL_LASTEVENT) == SDL_FALSE) return false;
    the_app->frame(std::chrono::microseconds(std::llround(elapsed_ms * 1000)));
    WorkerQueue::run_threadless_until(start + window_patience);
    return !the_app->is_idle();
}

EMSCRIPTEN_KEEPALIVE void scree_open_file(char* path) {
    push_drop(SDL_DROPFILE, take_text(path));
}

EMSCRIPTEN_KEEPALIVE void scree_open_text(char* text) {
    push_drop(SDL_DROPTEXT, take_text(text));
}

EMSCRIPTEN_KEEPALIVE void scree_tell(char* heading, char* cause) {
    Game& game = the_app->game();
    game.request([&game, message = Message{take_text(heading), {take_text(cause)}}] {
        game.dialogs.is_open() ? game.notices.announce(message.lines.front()) : game.dialogs.show(message);
    });
    push_key(SDLK_LSHIFT, 0);  // This wakes the game.
}

// The linker sends every call of SDL's own function to the wrapper.
int __real_SDL_SetClipboardText(const char* text);
int __wrap_SDL_SetClipboardText(const char* text) {
    EM_ASM(Module.page.copy(UTF8ToString($0)), text);
    return __real_SDL_SetClipboardText(text);
}

EMSCRIPTEN_KEEPALIVE void scree_paste(char* text) {
    __real_SDL_SetClipboardText(take_text(text).c_str());
    push_key(SDLK_v, KMOD_LCTRL);
}

// These serve a keyboard on the screen. A character of 8 is Backspace, and one of 13 is Enter.
EMSCRIPTEN_KEEPALIVE bool scree_is_typing() {
    return Interface::is_typing();
}
EMSCRIPTEN_KEEPALIVE void scree_type(char* character) {
    const std::string text = take_text(character);
    if (text == "\b" || text == "\r") return push_key(text.front(), 0);
    SDL_Event event{};
    event.text.type = SDL_TEXTINPUT;
    SDL_strlcpy(event.text.text, text.c_str(), sizeof(event.text.text));
    SDL_PushEvent(&event);
}

// The angle is in radians, from straight down toward the right.
EMSCRIPTEN_KEEPALIVE void scree_tilt(double angle) {
    Game& game = the_app->game();
    if (!game.follows_tilt_sensor || !game.mode().allows("gravity.sensor")) return;
    game.request([&game, angle] {
        const bool is_a_glass = !game.mode().rules().shows_cells;
        game.mode().set_gravity(
            gravity_at(angle, is_a_glass ? 1 : strength_of(game.world.settings().gravity)));
    });
    push_key(SDLK_LSHIFT, 0);
}

// The page may be about to close, so the autosave cannot wait for its usual time.
EMSCRIPTEN_KEEPALIVE void scree_autosave_now() {
    Game& game = the_app->game();
    if (!game.documents.has_unsaved_edits()) return;
    for (int round = 0; round < 2; ++round) {
        game.begin_frame();
        game.request([&game] { game.files.autosave(Autosave::after_an_edit); });
        WorkerQueue::run_threadless_until(std::chrono::steady_clock::now() + std::chrono::milliseconds(300));
    }
}

EMSCRIPTEN_KEEPALIVE bool scree_would_lose_work() {
    const Game& game = the_app->game();
    return game.documents.has_unsaved_edits() && (game.files.is_busy() || game.files.cannot_autosave());
}

}  // extern "C"

}  // namespace scree
