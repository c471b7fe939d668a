#pragma once

#include <map>

#include "documents/documents.hpp"

namespace scree {

class Game;

// An outing is a visit to puzzles and games, from which the player goes back to a world of their own.
class Outing {
public:
    explicit Outing(Game& game) : game_(game) {}

    [[nodiscard]] bool is_under_way() const;
    // Undo stops where the puzzle or the game began.
    [[nodiscard]] bool bars_undo() const;

    // Call the first before another world is opened, and hand its result to the second afterwards.
    [[nodiscard]] std::shared_ptr<const HomeWorld> home_from_here() const;
    void begin(std::shared_ptr<const HomeWorld> home);
    // Goes back to the world that the player came from, after a question if that would lose work.
    void end();

    // Holds, by title, what the player last built in each built-in puzzle since the game started.
    std::map<std::string, std::vector<Paint>> builds;

private:
    void go_home();

    Game& game_;
};

}  // namespace scree
