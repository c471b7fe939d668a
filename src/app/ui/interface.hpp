#pragma once

#include <chrono>
#include <cstdint>

#include "desktop.hpp"
#include "game.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/theme.hpp"
#include "view/folding.hpp"
#include "window.hpp"

namespace scree {

class PanelCache;

// All times are in milliseconds.
struct Timings {
    struct Measure {
        double last = 0;
        double average = 0;
    };
    Measure step;
    Measure draw;
};

// Says where things stand in the window, in pixels. What is not shown has an empty area.
struct Layout {
    Folding folded;
    Rect menu;
    Rect options;
    Rect tools;
    Rect canvas;
    Rect encyclopedia;
    Rect side_panel;
    Rect sidebar;
    Rect status;
    Rect dock;  // A compact window has this in place of the strips of tools and options.
    Rect minimap;
    Rect minimap_picture;
    // These areas are known only once they have been drawn.
    Rect timeline;  // The simple bar has only Undo and Pause here.
    Rect simple_tools;
    Rect unfold_button;
    Rect paused;
    Rect in_hand;
    Rect banner;
    Rect tour;
    Rect recording;
    Rect progress;
    Rect dialog;
    std::vector<Rect> play;                     // These buttons and cards take the mouse.
    std::vector<Rect> cards;                    // The cards are legends, timings and probes.
    std::vector<std::pair<Rect, Point>> signs;  // Each sign has the area of its text, and its cell.
};

inline constexpr Size least_window{320, 320};
// Returns the size of a window around such a canvas, at one pixel a point.
Size window_around(Size canvas);

// Owns ImGui, and draws every panel with it.
class Interface {
public:
    explicit Interface(const Window& window);
    Interface(const Interface&) = delete;
    Interface& operator=(const Interface&) = delete;
    ~Interface();

    static void handle(const SDL_Event& event);
    // Lays out the panels, and does what the player asked of them.
    void build_panels(Game& game, std::chrono::nanoseconds elapsed);
    // Notes what the panels show of the cells. The world must be between ticks.
    void read_cells(const Game& game);
    // Lays out what shows the world, as the panels have left it. Call after `build_panels`.
    void build_canvas(Game& game, SDL_Texture* minimap_texture, const Timings& timings, bool panning);
    void render() const;
    // Call after the render device has lost its textures.
    void forget_textures();
    // The loop polls this while it waits between frames.
    [[nodiscard]] bool system_theme_has_changed();
    // Counts the time waited between frames. ImGui would otherwise take two slow clicks for a double one.
    void skip_time(std::chrono::nanoseconds waited) { skipped_ += waited; }

    [[nodiscard]] const Layout& layout() const { return layout_; }
    [[nodiscard]] bool shows_world_at(Point pixel) const;
    [[nodiscard]] std::optional<Point> sign_at(Point pixel) const;

    // Says whether a click that changed the mode is still being kept from counting twice.
    [[nodiscard]] bool guards_a_click() const { return guard_left_.count() > 0; }

    static bool has_open_menu();
    static bool is_typing();
    // Returns the caret of the field that has the keyboard, if one has.
    static std::optional<Rect> caret();
    // Returns whether a held key or button needs frames without sending events.
    static bool is_busy();

private:
    void choose_theme(const Game& game);
    void lay_out(Game& game);
    void follow_progress(const Game& game, std::chrono::nanoseconds elapsed);
    void lay_out_panels(Game& game);
    [[nodiscard]] bool is_pointing(const Game& game) const;

    const Window& window_;
    Theme theme_ = dark_theme;
    std::optional<SystemTheme> system_theme_;  // It exists only while the theme follows the desktop.
    bool is_light_ = false;
    bool is_first_layout_ = true;
    std::chrono::nanoseconds skipped_{};
    std::chrono::nanoseconds waited_{};  // The work in progress has lasted this long.
    Rect guarded_;                       // No click counts here, while there is time left.
    std::chrono::nanoseconds guard_left_{};
    Layout layout_;
    Fonts fonts_;
    Texture font_;
    std::unique_ptr<PanelCache> cache_;
    // The cursors are the arrow, the cross and the hand.
    std::array<std::unique_ptr<SDL_Cursor, SdlDeleter<SDL_FreeCursor>>, 3> cursors_;
};

}  // namespace scree
