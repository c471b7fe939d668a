#include "app.hpp"

#include <thread>
#include <utility>

#include "ui/theme.hpp"

namespace scree {
namespace {

using Clock = std::chrono::steady_clock;

// After an event, ImGui needs a few frames to size and place whatever it opened.
constexpr int settling_frames = 4;

// How often the hourglass catches up while it is minimised.
constexpr std::chrono::nanoseconds unseen_frame = std::chrono::milliseconds(100);

// Runs `work`, and moves a running average of milliseconds toward the time that it took.
template <class Work>
void timed(double& average_ms, Work work) {
    const auto start = Clock::now();
    work();
    average_ms += (std::chrono::duration<double, std::milli>(Clock::now() - start).count() - average_ms) / 16;
}

}  // namespace

App::App(const PlayOptions& options)
    : window_(window_around({1280, 720}), {720, 480}),
      interface_(window_),
      game_(options),
      frames_to_settle_(settling_frames) {}

void App::run() {
    auto previous = Clock::now();
    while (!game_.wants_to_quit()) {
        const auto start = Clock::now();
        frame(start - std::exchange(previous, start));
        if (SDL_HasEvents(SDL_QUIT, SDL_MULTIGESTURE) == SDL_TRUE || game_.wants_to_quit()) continue;
        if (is_idle()) {
            SDL_WaitEvent(nullptr);
            previous = Clock::now();
        } else {
            // Already past on a display that has made the frame wait its turn.
            std::this_thread::sleep_until(start + (minimised_ ? unseen_frame : clock_.until_next_tick()));
        }
    }
}

void App::frame(std::chrono::nanoseconds elapsed) {
    take_events();
    gamepad_.follow_settings(game_);
    const bool timing = game_.timer() != nullptr;
    if (minimised_ && !timing) return;
    for (int ticks = timing ? clock_.advance_keeping_backlog(elapsed) : clock_.advance(elapsed); ticks > 0;
         --ticks) {
        if (game_.is_running()) {
            timed(timings_.step_ms, [&] { game_.tick(); });
        } else {
            game_.tick();
        }
    }
    chime_.stop_when_done();
    if (game_.timer() != nullptr && game_.timer()->take_alarm()) {
        chime_.play();
        SDL_FlashWindow(window_.handle(), SDL_FLASH_UNTIL_FOCUSED);
    }
    if (!minimised_) draw(elapsed);
    window_.set_title(game_.title());
    frames_to_settle_ = std::max(0, frames_to_settle_ - 1);
}

bool App::is_idle() const {
    if (chime_.is_sounding()) return false;
    bool moving = game_.is_running();
    if (const Timer* timer = game_.timer()) {
        if (timer->is_turning() || (moving && (!timer->has_run_out() || game_.sandbox().awake() > 0)))
            return false;
        moving = false;
    }
    return minimised_ || (frames_to_settle_ == 0 && !moving && !game_.is_stroking() && !Interface::is_busy());
}

Viewport App::viewport() const {
    return {canvas_of(window_.size(), game_),
            game_.timer() != nullptr ? HourglassPainter::size : game_.sandbox().size()};
}

// A frame takes one press or release at most and leaves the rest queued. ImGui then sees every click, and
// each event meets the menus and dialogs that the one before it opened.
void App::take_events() {
    // Not SDL_PollEvent, which loses a frame after every loop that stops early.
    SDL_PumpEvents();
    SDL_Event event;
    while (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0) {
        frames_to_settle_ = settling_frames;
        handle(event);
        const auto type = event.type;
        if (type == SDL_MOUSEBUTTONDOWN || type == SDL_MOUSEBUTTONUP || type == SDL_KEYDOWN ||
            type == SDL_KEYUP)
            return;
    }
}

void App::handle(const SDL_Event& event) {
    const bool typed = event.type == SDL_KEYDOWN && Interface::is_typing();
    const bool covered = game_.has_dialog() || Interface::has_open_menu() || typed;
    controls_.handle(event, covered ? Rect{} : canvas_of(window_.size(), game_), viewport(), game_);
    gamepad_.handle(event, game_);
    // The key that opens a dialog is not also its answer.
    if (covered || event.type != SDL_KEYDOWN) Interface::handle(event);

    switch (event.type) {
        case SDL_QUIT:
            game_.quit();
            if (minimised_ && game_.has_dialog()) SDL_RestoreWindow(window_.handle());
            break;
        case SDL_DROPFILE: {
            const std::unique_ptr<char, SdlDeleter<SDL_free>> path(event.drop.file);
            game_.open_dropped(path.get());
            break;
        }
        case SDL_RENDER_DEVICE_RESET:
        case SDL_RENDER_TARGETS_RESET:
            texture_.reset();
            timer_texture_.reset();
            interface_.forget_textures();
            break;
        case SDL_WINDOWEVENT: {
            const auto change = event.window.event;
            if (change == SDL_WINDOWEVENT_MINIMIZED || change == SDL_WINDOWEVENT_HIDDEN) minimised_ = true;
            if (change == SDL_WINDOWEVENT_RESTORED || change == SDL_WINDOWEVENT_SHOWN ||
                change == SDL_WINDOWEVENT_MAXIMIZED) {
                minimised_ = false;
            }
            break;
        }
        default: break;
    }
}

SDL_Texture* App::updated_texture() {
    World& world = game_.sandbox().world();
    if (std::exchange(generation_shown_, game_.generation()) != game_.generation()) {
        texture_.reset();
        timer_texture_.reset();
    }
    if (const Timer* timer = game_.timer()) {
        if (!timer_texture_) timer_texture_.emplace(window_, world);
        timer_texture_->update(world, timer->angle());
        return timer_texture_->get();
    }
    if (!texture_ || texture_->view() != game_.view) {
        texture_.emplace(window_, world, game_.view);
        if (texture_->get() == nullptr)
            game_.notice = "This world is too large for the graphics device to show.";
    }
    texture_->update(world);
    return texture_->get();
}

void App::draw(std::chrono::nanoseconds elapsed) {
    SDL_Renderer* const renderer = window_.renderer();
    // First, because a panel may replace the world.
    interface_.build(game_, timings_, elapsed);
    timed(timings_.draw_ms, [&] {
        SDL_Texture* const texture = updated_texture();
        SDL_SetRenderDrawColor(renderer, theme::surround >> 16U & 255U, theme::surround >> 8U & 255U,
                               theme::surround & 255U, 255);
        SDL_RenderClear(renderer);
        const SDL_Rect area = to_sdl(viewport().area());
        SDL_RenderCopy(renderer, texture, nullptr, &area);
        interface_.render();
        SDL_RenderFlush(renderer);
    });
    SDL_RenderPresent(renderer);
}

}  // namespace scree
