#pragma once

#include "puzzle.hpp"

namespace scree {

class Game;

// Holds the rules of a puzzle that is being made from the open world.
class PuzzleMaker {
public:
    explicit PuzzleMaker(Game& game) : game_(game) {}

    // These take the selection, and the material in hand.
    void add_supply();
    void add_area();
    void add_goal();
    // Returns what the rules still need, or an empty text.
    [[nodiscard]] std::string_view lack() const;
    // Makes the world a puzzle that starts from here.
    void play();

    Puzzle rules;

private:
    Game& game_;
};

}  // namespace scree
