#pragma once

#include <optional>

#include "ui/interface.hpp"
#include "ui/panel_cache.hpp"
#include "ui/widgets/widgets.hpp"

// Each function draws one panel. Those that return an area give where the panel stands, or an empty one.
namespace scree {

// The bar above the world has these buttons for the inks.
inline constexpr auto ink_buttons = std::to_array<ActionIcon>({
    {icon::cubes, "ink.material"},
    {icon::eraser, "ink.erase", "Or use the right button."},
    {icon::flame, "ink.heat"},
    {icon::frost, "ink.cool"},
    {icon::thermometer, "ink.hold"},
    {icon::hammer, "ink.crush"},
    {icon::swell, "ink.pressure"},
    {icon::shrink, "ink.vacuum"},
    {icon::bolt, "ink.spark", "Starts a pulse in any conductor."},
    {icon::paint, "ink.colour", "Colours grains without changing them."},
    {icon::ban, "ink.uncolour"},
});

// An actor's portrait stands on this colour, against which both pale and dark animals show.
inline constexpr Colour portrait_ground = 0xff6f93b4;

void menu_bar(Game& game, Layout& layout, bool veiled);
// The simple layout has these in place of the bars and of the palette. The second fills the sidebar's window.
void simple_bar(Game& game, Layout& layout, bool veiled);
void simple_palette(Game& game, Layout& layout, const PanelCache& cache);
// Fills the rest of the menu bar. Returns the timeline's area.
Rect time_controls(Game& game);
Rect timeline(Game& game, float width);

// A compact window has these in place of the menu bar, the strip of tools and the status line.
void compact_bar(Game& game, Layout& layout, bool veiled);
void dock(Game& game, Rect area, const PanelCache& cache);
void tool_drawer(Game& game, Rect area);
void notice_card(const Game& game, Rect canvas);

void options_bar(Game& game, Rect area, std::span<const std::string_view> present, std::string_view advice);
void tool_strip(Game& game, Rect area);
void status_bar(const Game& game, const Layout& layout, std::string_view pointed_cell);
void encyclopedia(Game& game, Rect area, PanelCache& cache);

// These two stand beside the world, under a heading with a button that closes them.
void script_panel(Game& game, Rect area);
void puzzle_maker_panel(Game& game, Rect area);
void side_panel_heading(Game& game, std::string_view title);
// Marks a puzzle's goals, and the places to build in.
void rule_marks(const Game& game, const Puzzle& puzzle, bool shows_areas, Rect canvas);

// Returns the text of the buttons that leave a puzzle or a game.
std::string way_home();

// The cards take the mouse, and the marks do not.
void play_cards(Game& game, Layout& layout);
// These say that the world is paused or cleared or that the interface is hidden, and offer the way back.
void state_cards(Game& game, Layout& layout);
void discovery_card(const Game& game, Rect canvas, const PanelCache& cache);
void play_marks(const Game& game, Rect canvas);

// These show what the brush holds: at the head of the sidebar, or over the world while that is hidden.
Rect in_hand_row(Game& game, const PanelCache& cache);
Rect in_hand_card(const Game& game, const Layout& layout, const PanelCache& cache);
void palette_panel(Game& game, float height, const PanelCache& cache);
// The palette names its shelves in a drop-down above the tiles, and in a list below them.
void shelf_picker(Game& game);
void shelf_list(Game& game);
void gravity_dial(Game& game);

// Draws on the world's cells: the grid, signs, the selection and previews.
void canvas_marks(const Game& game, Layout& layout, bool pointing, PanelCache& cache);
void instrument_marks(const Game& game, const Readings& readings);
// Draws the cards that float over the world.
std::vector<Rect> canvas_cards(const Game& game, const Readings& readings, const Layout& layout,
                               const Timings& timings);
// The probes' cards keep clear of the layout's other cards, and join them.
void instrument_cards(const Game& game, Layout& layout, const Readings::Rows& inspected);
// Returns the area of the minimap's picture, without the border.
Rect place_minimap(const Game& game, Rect canvas);
void minimap(Game& game, const Layout& layout, ImTextureID world);
Rect halving_banner(Game& game, const Layout& layout);
Rect tour_card(Game& game, const Layout& layout);
Rect record_cards(Game& game, const Layout& layout);
// Marks the part of the world that is being recorded.
void record_marks(const Game& game);
// Moves a card down until it covers none of the others.
Rect lowered_past(Rect card, std::span<const Rect> taken);
// Begins a window over the canvas that, unlike the canvas, takes the mouse. Close it with ImGui::End.
void begin_floating(const char* id, Rect area, ImVec2 padding);

}  // namespace scree
