#pragma once

#include "library.hpp"

namespace scree {

class Game;

// A search has found this among the built-in examples, games, puzzles and stamps.
struct LibraryFind {
    // Returns a word such as "Example".
    [[nodiscard]] std::string_view kind() const;
    // Asks the game to open the scene, or to take up the stamp.
    void open(Game& game) const;

    Shelf shelf;
    LibraryItem item;
    std::string_view title;
    std::string_view description;
};

// Returns those whose name, title or description has the text, the best match first.
std::vector<LibraryFind> find_in_library(std::string_view text, const Game& game);

}  // namespace scree
