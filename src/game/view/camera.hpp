#pragma once

#include <optional>

#include "viewport.hpp"

namespace scree {

// What part of the world the canvas shows.
class Camera {
public:
    // A world of another size is fitted afresh.
    void frame(Rect canvas, Size world);
    [[nodiscard]] Rect canvas() const { return canvas_; }
    [[nodiscard]] Viewport viewport() const;
    [[nodiscard]] bool shows_everything() const;

    void fit() { scale_.reset(); }
    // The cell under that pixel stays there. Zooming out ends at the fit.
    void zoom(int notches, Point pixel);
    void zoom_to(float scale, Point pixel);
    // Moves the picture by so many pixels.
    void pan(Point pixels);
    void centre_on(double x, double y);

private:
    Rect canvas_{0, 0, 1, 1};
    Size world_{1, 1};
    std::optional<float> scale_;  // none while it fits
    // The place in the world, in cells, at the middle of the canvas.
    double x_ = 0;
    double y_ = 0;
};

}  // namespace scree
