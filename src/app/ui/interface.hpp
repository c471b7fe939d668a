#pragma once

#include <chrono>
#include <cstdint>

#include "game.hpp"
#include "window.hpp"

namespace scree {

// Running averages.
struct Timings {
    double step_ms = 0;
    double draw_ms = 0;
};

// The part of the window that the panels leave for the world, and the reverse.
Rect canvas_of(Size window, const Game& game);
Size window_around(Size canvas);

// ImGui, and every panel drawn with it.
class Interface {
public:
    explicit Interface(const Window& window);
    Interface(const Interface&) = delete;
    Interface& operator=(const Interface&) = delete;
    ~Interface();

    static void handle(const SDL_Event& event);
    // Lays out the panels, and does what the player asked of them.
    void build(Game& game, const Timings& timings, std::chrono::nanoseconds elapsed);
    void render() const;
    // After the render device has lost them.
    void forget_textures();

    static bool has_open_menu();
    static bool is_typing();
    // Whether a held key or button needs frames without sending events.
    static bool is_busy();

private:
    const Window& window_;
    Texture font_;
    Texture swatches_;
    std::uint64_t swatch_generation_ = 0;
};

}  // namespace scree
