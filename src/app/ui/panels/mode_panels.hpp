#pragma once

#include "modes/hourglass_mode.hpp"
#include "modes/puzzle_mode.hpp"
#include "ui/interface.hpp"
#include "ui/panel_cache.hpp"

namespace scree {

// Lists the parts of the window that differ from mode to mode. A mode with none of its own has free play's.
struct ModePanels {
    void (*sidebar)(Game& game, Layout& layout, const PanelCache& cache);
    // Draws a banner that floats over the world, and returns its area.
    Rect (*banner)(Game& game, const Layout& layout) = [](Game&, const Layout&) { return Rect{}; };
    // Draws marks on the cells.
    void (*marks)(const Game& game, Rect canvas) = [](const Game&, Rect) {};
    // Returns the text for the bar above the world.
    std::string_view (*advice)(const Game& game) = [](const Game&) { return std::string_view(); };
};

extern const ModePanels free_play_panels, hourglass_panels, puzzle_panels;

inline const ModePanels& panels_of(const Modes& modes) {
    if (modes.as<HourglassMode>() != nullptr) return hourglass_panels;
    if (modes.as<PuzzleMode>() != nullptr) return puzzle_panels;
    return free_play_panels;
}

}  // namespace scree
