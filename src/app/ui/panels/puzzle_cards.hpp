#pragma once

#include <functional>

#include "mode_panels.hpp"

// A puzzle's panel and its cards share these.
namespace scree {

inline constexpr std::size_t longest_puzzle_text = 300;  // characters

inline PuzzleMode& puzzle_mode(const Game& game) {
    return *game.modes.as<PuzzleMode>();
}

// The puzzle may have been left by the time that the request has its turn.
template <class Work>
void ask_puzzle(Game& game, Work work) {
    game.request([&game, work] {
        if (auto* const mode = game.modes.as<PuzzleMode>()) std::invoke(work, *mode);
    });
}

// Draws the hint, or how the attempt ended, over the world. Returns its area.
Rect puzzle_banner(Game& game, const Layout& layout);

}  // namespace scree
