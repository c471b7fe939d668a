#pragma once

#include "puzzle.hpp"

namespace scree {

class Game;

// Edits the rules of a puzzle that is being made from the open world. They are a part of its description, so
// they are undone, saved and autosaved with it.
class PuzzleMaker {
public:
    explicit PuzzleMaker(Game& game) : game_(game) {}

    [[nodiscard]] const Puzzle& rules() const;
    // Changes join one undo step, until something ends it.
    void change(Puzzle rules);
    // These take the selection, and the material in hand.
    void add_supply();
    void add_area();
    void add_goal();
    // Returns what the rules still need, or an empty text.
    [[nodiscard]] std::string_view lack() const;
    // Returns why the puzzle may be no good, as of the last `tend`, or an empty text.
    [[nodiscard]] const std::string& doubt() const { return doubt_; }
    // Call between ticks.
    void tend();
    // Makes the world a puzzle that starts from here.
    void play();

private:
    void change_in_one_step(Puzzle rules);
    // Counts the cells of a material that the world has, and that the player may add.
    [[nodiscard]] std::int64_t cells_to_be_had(const std::string& material) const;
    [[nodiscard]] std::string find_doubt() const;

    Game& game_;
    std::string doubt_;
    // The doubt is of this count of the history's changes, and this second.
    std::pair<std::uint64_t, std::uint64_t> doubted_{};
};

}  // namespace scree
