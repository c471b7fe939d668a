#pragma once

#include "rect.hpp"

namespace scree {

// A drag that resizes a crop by a side or a corner, moves it by its inside, or draws another. In cells.
class CropDrag {
public:
    // A side can be taken from `margin` cells away.
    CropDrag(Rect crop, Size world, Point pressed, int margin);

    // Within the world, and never empty.
    [[nodiscard]] Rect crop_at(Point pointer) const;
    // For each axis: -1 if it holds the first side, 1 the last, and 0 neither.
    [[nodiscard]] Point sides() const { return sides_; }

private:
    Rect crop_;
    Size world_;
    Point pressed_;
    Point sides_;
};

}  // namespace scree
