#pragma once

#include <vector>

#include "scree/picture.hpp"
#include "world.hpp"

namespace scree {

// Draws the actors over a finished picture, and keeps what they cover, so that no cell is shaded again when
// they move.
class Sprites {
public:
    // Puts back what was covered, and adds those tiles to `changed`.
    void lift(Colour* pixels, TileSet& changed);
    // In the dark, an actor is only as bright as what lies behind it.
    void draw(const World& world, bool is_dark, Colour* pixels, std::ptrdiff_t pitch, TileSet& changed);

private:
    std::vector<std::pair<std::ptrdiff_t, Colour>> covered_;
    std::vector<Rect> areas_;
};

// Returns the species standing still in the middle of a square, with all else clear.
Picture portrait_of(const Species& species, int side);

}  // namespace scree
