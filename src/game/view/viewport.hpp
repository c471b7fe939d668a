#pragma once

#include "rect.hpp"

namespace scree {

// Says where the world stands in the window. Cells are square.
class Viewport {
public:
    // Centres the world in the canvas, as large as fits.
    Viewport(Rect canvas, Size world);
    Viewport(Point corner, float scale, Size world);

    // The scale is in pixels a cell.
    [[nodiscard]] float scale() const { return scale_; }
    // Returns the pixels that the world covers.
    [[nodiscard]] Rect area() const { return area_; }
    // The cell may be outside the world.
    [[nodiscard]] Point cell_at(Point pixel) const;
    // Returns the pixel at a cell's top left corner.
    [[nodiscard]] Point corner_of(Point cell) const;
    [[nodiscard]] Rect pixels_of(Rect cells) const;
    // Returns the world's cells that show in those pixels, wholly or partly.
    [[nodiscard]] Rect cells_in(Rect pixels) const;

private:
    float scale_;
    Size world_;
    Rect area_;
};

// Returns the size of a world of about 640x360 cells that fills the canvas.
Size world_to_fit(Size canvas);

}  // namespace scree
