#pragma once

#include <vector>

#include "rect.hpp"
#include "scree/picture.hpp"

namespace scree {

class Painter;
class ThreadPool;
class TileSet;

// Keeps a picture that has fewer pixels than the world has cells. It is a midrange filter: each channel of a
// pixel lies halfway between the least and the most of its cells. A line one cell thick then keeps half its
// contrast at any scale, where a mean would fade it and a sample would miss it.
class Shrinker {
public:
    // There may be no more pixels than cells either way.
    Shrinker(Size cells, Size pixels);

    // `cells` points to the top left cell, and `pitch` is the number of cells from one row to the next.
    void shrink_all(const Colour* cells, std::ptrdiff_t pitch);
    // Returns the pixels that it has made anew, which are those of the changed tiles.
    std::vector<Rect> catch_up(const Painter& painter, const TileSet& changed, ThreadPool& pool);

    [[nodiscard]] const Picture& picture() const { return picture_; }

private:
    void shrink(const Colour* cells, std::ptrdiff_t pitch, Rect pixels);

    Size cells_;
    Picture picture_;
};

}  // namespace scree
