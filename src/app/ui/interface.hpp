#pragma once

#include <chrono>
#include <cstdint>

#include "game.hpp"
#include "ui/theme.hpp"
#include "window.hpp"

namespace scree {

class PanelCache;

// In milliseconds.
struct Timings {
    struct Measure {
        double last = 0;
        double average = 0;
    };
    Measure step;
    Measure draw;
};

// Where things stand in the window, in pixels. What is not shown is empty.
struct Layout {
    Rect menu;
    Rect options;
    Rect tools;
    Rect canvas;
    Rect encyclopedia;
    Rect sidebar;
    Rect status;
    // Known once they have been drawn.
    Rect timeline;
    Rect minimap;
    Rect banner;
    Rect tour;
    Rect recording;
    Rect part_form;
    std::vector<Rect> cards;                    // legends, timings and probes
    std::vector<std::pair<Rect, Point>> signs;  // each one's text, and its cell
};

// The panels shrink to suit a window down to this.
inline constexpr Size least_window{750, 420};
// At a pixel a point.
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
    void build_panels(Game& game, std::chrono::nanoseconds elapsed);
    // Then, what shows the world as the panels have left it.
    void build_canvas(Game& game, SDL_Texture* world, const Timings& timings, bool panning);
    void render() const;
    // After the render device has lost them.
    void forget_textures();
    void ask_the_system_theme_again() { system_is_light_.reset(); }

    [[nodiscard]] const Layout& layout() const { return layout_; }
    [[nodiscard]] bool shows_world_at(Point pixel) const;
    [[nodiscard]] std::optional<Point> sign_at(Point pixel) const;

    static bool has_open_menu();
    static bool is_typing();
    // Whether a held key or button needs frames without sending events.
    static bool is_busy();

private:
    void choose_theme(const Preferences& preferences);
    void lay_out(Game& game);

    const Window& window_;
    Theme theme_ = dark_theme;
    std::optional<bool> system_is_light_;
    Layout layout_;
    Texture font_;
    std::unique_ptr<PanelCache> cache_;
    // The arrow, the cross and the hand.
    std::array<std::unique_ptr<SDL_Cursor, SdlDeleter<SDL_FreeCursor>>, 3> cursors_;
};

}  // namespace scree
