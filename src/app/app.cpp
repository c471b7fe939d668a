#include "app.hpp"

#include <thread>
#include <utility>

#include "share/share_code.hpp"
#include "system_fonts.hpp"
#include "ui/widgets/theme.hpp"

namespace scree {
namespace {

using Clock = std::chrono::steady_clock;
using SdlText = std::unique_ptr<char, SdlDeleter<SDL_free>>;

// After an event, ImGui needs a few frames to size and place whatever it opened.
constexpr int settling_frames = 4;

// How often the hourglass catches up while it is minimised.
constexpr std::chrono::nanoseconds unseen_frame = std::chrono::milliseconds(100);

void note(Timings::Measure& measure, double milliseconds) {
    measure.last = milliseconds;
    measure.average += (measure.last - measure.average) / 16;
}

bool is_press_or_release(const SDL_Event& event) {
    return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP ||
           event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
}

bool is_modifier(SDL_Scancode key) {
    return key >= SDL_SCANCODE_LCTRL && key <= SDL_SCANCODE_RGUI;
}

}  // namespace

App::App(const PlayOptions& options, std::optional<OpenedFile> file)
    : game_(options, std::move(file)),
      window_(game_.preferences.window, window_around({1280, 720}), least_window),
      interface_(window_),
      frames_to_settle_(settling_frames) {
    game_.capture.choices.framing.find_faces = system_faces_for;
    game_.clipboard.system.read = [] { return std::string(SdlText(SDL_GetClipboardText()).get()); };
    game_.clipboard.system.write = [](const std::string& text) {
        if (SDL_SetClipboardText(text.c_str()) != 0) throw Error(SDL_GetError());
    };
}

void App::run() {
    auto previous = Clock::now();
    while (!game_.files.wants_to_quit()) {
        const auto start = Clock::now();
        frame(start - std::exchange(previous, start));
        WorkerQueue::run_threadless_until(start + window_patience);
        if (SDL_HasEvents(SDL_QUIT, SDL_MULTIGESTURE) == SDL_TRUE || game_.files.wants_to_quit()) continue;
        if (is_idle()) {
            while (SDL_WaitEventTimeout(nullptr, MaterialEditor::patrol.count()) == 0 &&
                   !game_.material_editor.look_at_folder() && !interface_.system_theme_has_changed()) {
            }
            interface_.skip_time(Clock::now() - start);
            frames_to_settle_ = settling_frames;
            previous = Clock::now();
        } else if (!game_.world.is_in_a_tick()) {  // Otherwise the next frame waits for the tick.
            // Already past on a display that has made the frame wait its turn.
            std::this_thread::sleep_until(start +
                                          (minimised_ ? unseen_frame : clock_.until_next_frame(speed())));
        }
    }
}

void App::frame(std::chrono::nanoseconds elapsed) {
    const bool was_in_a_tick = game_.world.is_in_a_tick();
    game_.begin_frame();
    touch_.advance(elapsed);
    take_events();
    gamepad_.follow_settings(game_);
    if (!minimised_ || game_.mode().rules().keeps_time) {
        controls_.follow_pointer(game_);
        unclocked_ += elapsed;
        if (!game_.world.is_in_a_tick()) take_ticks(was_in_a_tick);
    }
    play_sounds();
    chime_.stop_when_done();
    if (game_.mode().take_alarm()) {
        if (!game_.preferences.muted) chime_.play();
        SDL_FlashWindow(window_.handle(), SDL_FLASH_UNTIL_FOCUSED);
    }
    if (!minimised_) draw(elapsed);
    game_.end_frame(minimised_ ? 0 : timings_.step.last + timings_.draw.last, elapsed);
    window_.set_full_screen(game_.preferences.full_screen);
    window_.set_title(game_.title());
    frames_to_settle_ = game_.is_busy() ? settling_frames : std::max(0, frames_to_settle_ - 1);
}

void App::take_ticks(bool was_in_a_tick) {
    // While ticks are slow, this is the only time at which the world is between them.
    if (was_in_a_tick && !minimised_) read_world();
    const std::chrono::nanoseconds elapsed = std::exchange(unclocked_, {});
    int ticks = game_.mode().rules().keeps_time ? clock_.advance_keeping_backlog(elapsed)
                                                : clock_.advance(elapsed, speed());
    for (; ticks > 0 && !game_.world.is_in_a_tick(); --ticks) game_.tick();
    if (game_.is_running()) note(timings_.step, game_.world.tick_ms());
}

void App::play_sounds() {
    const std::vector<Soundscape> ticks = game_.effects.take_sounds();
    const Preferences& preferences = game_.preferences;
    // The settings stop the world, but a volume is hard to set in silence.
    const bool is_heard =
        game_.is_running() || (game_.dialogs.shows<PreferencesForm>() && !game_.world.paused);
    if (!is_heard || minimised_ || preferences.muted || preferences.volume == 0) return speaker_.hush();
    speaker_.play(ticks, std::ldexp(1.F, speed()), preferences.volume);
}

bool App::is_idle() const {
    if (chime_.is_sounding() || touch_.is_down() || game_.is_busy() ||
        buttons_.needs_polling(window_.has_pointer()))
        return false;
    // These go away by themselves, which takes frames.
    if (!minimised_ && (game_.hidden_interface.is_showing() || game_.cleared_world.is_showing() ||
                        !game_.discoveries.news().empty()))
        return false;
    const bool moving = game_.mode().is_moving();
    if (minimised_) return !(moving && game_.mode().rules().keeps_time);
    return frames_to_settle_ == 0 && !moving && !game_.editor.is_dragging() && !Interface::is_busy() &&
           !interface_.guards_a_click();
}

// A frame takes one press or release at most and leaves the rest queued. ImGui then sees every click, and
// each event meets the menus and dialogs that the one before it opened. Letters typed into a field go
// together, or slow frames would fall behind the typist.
void App::take_events() {
    // Before the queue is filled, so that any event that explains the answer is in it.
    const bool polls = buttons_.needs_polling(window_.has_pointer());
    const Uint32 down_for_desktop = polls ? SDL_GetGlobalMouseState(nullptr, nullptr) : 0;
    // Not SDL_PollEvent, which loses a frame after every loop that stops early.
    SDL_PumpEvents();
    SDL_Event event;
    bool wrote = false;
    while (SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0) {
        if (const auto missed = buttons_.missed_before(event)) return handle(*missed);
        const bool ends_frame = is_press_or_release(event) && !(Interface::is_typing() && only_writes(event));
        if (ends_frame && wrote) return;  // ImGui drops the text of a frame in which Ctrl is down
        SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
        handle(event);
        const auto missed_text = text_input_.missed_text_of(event);
        if (missed_text) handle(*missed_text);
        if (ends_frame) return;
        wrote = wrote || missed_text || event.type == SDL_TEXTINPUT;
    }
    if (!polls) return;
    if (const auto missed = buttons_.missed_according_to(
            {SDL_GetMouseState(nullptr, nullptr), down_for_desktop, window_.has_pointer()}))
        handle(*missed);
}

void App::handle(SDL_Event event) {
    frames_to_settle_ = settling_frames;
    buttons_.follow(event);
    Point pointer = controls_.pointer();
    const auto in_pixels = [&](auto& mouse) {
        pointer = window_.to_pixels({mouse.x, mouse.y});
        mouse.x = pointer.x;
        mouse.y = pointer.y;
    };
    if (event.type == SDL_MOUSEMOTION) in_pixels(event.motion);
    if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) in_pixels(event.button);
    const bool typed = event.type == SDL_KEYDOWN && Interface::is_typing();
    const bool covered = game_.dialogs.is_open() || Interface::has_open_menu() || typed;
    const bool is_taken = controls_.handle(
        event, {!covered, !covered && interface_.shows_world_at(pointer), interface_.sign_at(pointer)},
        game_);
    gamepad_.handle(event, game_);
    // The key that opens a dialog is not also its answer.
    // A click on the world still takes the keyboard from a field.
    if (is_taken ? !covered && event.type == SDL_MOUSEBUTTONDOWN
                 : covered || event.type != SDL_KEYDOWN || is_modifier(event.key.keysym.scancode))
        Interface::handle(event);

    switch (event.type) {
        case SDL_QUIT:
            game_.request([this] {
                game_.files.quit();
                if (minimised_ && game_.dialogs.is_open()) SDL_RestoreWindow(window_.handle());
            });
            break;
        case SDL_DROPFILE:
            game_.request([this, file = std::filesystem::path(SdlText(event.drop.file).get())] {
                game_.files.open(file);
            });
            break;
        case SDL_DROPTEXT:
            if (const SdlText text(event.drop.file); holds_share_code(text.get()))
                game_.request(
                    [this, code = std::string(text.get())] { game_.clipboard.open_share_code(code); });
            break;
        case SDL_FINGERDOWN:
        case SDL_FINGERMOTION:
        case SDL_FINGERUP: touch_.handle(event.tfinger, game_); break;
        case SDL_RENDER_DEVICE_RESET:
        case SDL_RENDER_TARGETS_RESET:
            texture_ = {};
            interface_.forget_textures();
            break;
        case SDL_WINDOWEVENT: follow_window(event.window.event); break;
        default: break;
    }
}

void App::follow_window(Uint8 change) {
    if (change == SDL_WINDOWEVENT_MINIMIZED || change == SDL_WINDOWEVENT_HIDDEN) minimised_ = true;
    if (change == SDL_WINDOWEVENT_RESTORED || change == SDL_WINDOWEVENT_SHOWN ||
        change == SDL_WINDOWEVENT_MAXIMIZED)
        minimised_ = false;
    if (change == SDL_WINDOWEVENT_RESIZED && !game_.preferences.full_screen)
        game_.preferences.window = window_.size_on_desktop();
}

void App::read_world() {
    const auto start = Clock::now();
    game_.before_drawing();
    if (const Picture* const picture = game_.mode().picture()) {
        texture_.update(window_, *picture, viewport().scale() < 1);
    } else {
        LiveWorld& world = game_.world;
        texture_.update(window_,
                        {world.cells(), world.threads(),
                         [&](Painter& painter) -> const TileSet& { return world.repaint(painter); }},
                        game_.look(), viewport().area().size(), interface_.layout().minimap_picture.size());
        if (!texture_.canvas().texture && !viewport().area().empty())
            game_.notices.reply("This world is too large for the graphics device to show.");
    }
    note(timings_.draw, std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    interface_.read_cells(game_);
}

void App::draw_world() const {
    const auto& [size, shrinker, texture] = texture_.canvas();
    const Size texels = size;  // Clang 14 cannot capture a structured binding.
    const Viewport view = viewport();
    const Rect canvas = game_.camera.canvas();
    Rect source = view.cells_in(canvas);
    Rect target = view.pixels_of(source);
    if (texels != game_.mode().picture_size() && !view.area().empty()) {
        // The texture has been shrunk to the very pixels that it covers, unless the zoom has changed since.
        const Rect whole = view.area();
        const auto texel_at = [&](Point pixel) {
            return Point{
                static_cast<int>(std::int64_t{pixel.x - whole.left} * texels.width / whole.width()),
                static_cast<int>(std::int64_t{pixel.y - whole.top} * texels.height / whole.height())};
        };
        target = whole.clipped(canvas);
        const Point first = texel_at(target.first());
        const Point end = texel_at({target.right, target.bottom});
        source = {first.x, first.y, end.x, end.y};
    }
    if (source.empty() || !texture) return;
    const SDL_Rect from = to_sdl(source);
    const SDL_Rect to =
        to_sdl(Rect::at(target.first() + game_.effects.shake(canvas.height()), target.size()));
    SDL_RenderCopy(window_.renderer(), texture.get(), &from, &to);
    if (game_.effects.flash() == 0) return;
    SDL_SetRenderDrawBlendMode(window_.renderer(), SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(window_.renderer(), 255, 246, 224,
                           static_cast<Uint8>(255 * game_.effects.flash()));
    SDL_RenderFillRect(window_.renderer(), &to);
}

void App::draw(std::chrono::nanoseconds elapsed) {
    SDL_Renderer* const renderer = window_.renderer();
    // The panels come first, because what they ask for may change the world.
    interface_.build_panels(game_, elapsed);
    controls_.follow_pointer(game_);
    if (!game_.world.is_in_a_tick()) read_world();
    interface_.build_canvas(game_, texture_.minimap().texture.get(), timings_, controls_.would_pan(game_));
    const Colour surround = theme().surround;
    SDL_SetRenderDrawColor(renderer, surround >> 16U & 255U, surround >> 8U & 255U, surround & 255U, 255);
    SDL_RenderClear(renderer);
    draw_world();
    interface_.render();
    SDL_RenderPresent(renderer);
    const std::optional<Rect> caret = Interface::caret();
    text_input_.follow(caret ? std::optional(to_sdl(window_.to_desktop(*caret))) : std::nullopt);
}

}  // namespace scree
