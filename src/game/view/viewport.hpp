#pragma once

#include "rect.hpp"

namespace scree {

// Where the world stands in the window. Cells are square.
class Viewport {
public:
    // Centred in the canvas, as large as fits.
    Viewport(Rect canvas, Size world);
    Viewport(Point corner, float scale, Size world);

    // Pixels a cell.
    [[nodiscard]] float scale() const { return scale_; }
    // The world's pixels.
    [[nodiscard]] Rect area() const { return area_; }
    // May be outside the world.
    [[nodiscard]] Point cell_at(Point pixel) const;
    // The pixel at a cell's top left corner.
    [[nodiscard]] Point corner_of(Point cell) const;
    [[nodiscard]] Rect pixels_of(Rect cells) const;
    // Those of the world that show, wholly or partly.
    [[nodiscard]] Rect cells_in(Rect pixels) const;

private:
    float scale_;
    Size world_;
    Rect area_;
};

// A world of about 640x360 cells that fills the canvas.
Size world_to_fit(Size canvas);

}  // namespace scree
