#pragma once

#include "excerpts.hpp"

namespace scree {

class Game;

// A checkpoint is a state of one document that the player can return to.
class Checkpoint {
public:
    explicit Checkpoint(Game& game) : game_(game) {}

    void set();
    void return_to();

private:
    Game& game_;
    std::optional<Moment> moment_;
};

}  // namespace scree
