#pragma once

#include "rect.hpp"

namespace scree {

// Follows a drag that resizes a crop by a side or a corner, moves it by its inside, or draws another. All
// coordinates are in cells.
class CropDrag {
public:
    // A side can be grabbed from `margin` cells away.
    CropDrag(Rect crop, Size world, Point pressed, int margin);

    // Returns the crop, which is within the world and never empty.
    [[nodiscard]] Rect crop_at(Point pointer) const;
    // Each axis is -1 if the drag holds its first side, 1 if it holds the last, and 0 if neither.
    [[nodiscard]] Point sides() const { return sides_; }

private:
    Rect crop_;
    Size world_;
    Point pressed_;
    Point sides_;
};

}  // namespace scree
