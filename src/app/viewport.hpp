#pragma once

#include "rect.hpp"

namespace scree {

// Where the world stands in the window: centred in the canvas, as large as fits, with square cells.
class Viewport {
public:
    Viewport(Rect canvas, Size world);

    // Pixels a cell.
    [[nodiscard]] float scale() const { return scale_; }
    // The world's pixels.
    [[nodiscard]] Rect area() const { return area_; }
    // May be outside the world.
    [[nodiscard]] Point cell_at(Point pixel) const;
    // The pixel at a cell's top left corner.
    [[nodiscard]] Point corner_of(Point cell) const;

private:
    float scale_;
    Rect area_;
};

// A world of about 640x360 cells that fills the canvas.
Size world_to_fit(Size canvas);

}  // namespace scree
