#pragma once

#include <optional>

#include "viewport.hpp"

namespace scree {

// Decides what part of the world the canvas shows.
class Camera {
public:
    // A world of another size is fitted afresh. With `fills`, a fitted world leaves no margin if it can
    // help it.
    void frame(Rect canvas, Size world, bool fills = false);
    [[nodiscard]] Rect canvas() const { return canvas_; }
    [[nodiscard]] Viewport viewport() const;
    [[nodiscard]] bool shows_everything() const;
    [[nodiscard]] bool is_zoomed_in() const { return scale_ && !shows_everything(); }
    [[nodiscard]] Rect cells_in_view() const;

    void fit() { scale_.reset(); }
    // Zooms so that the cell under `pixel` stays there. Zooming out ends when the world fits.
    void zoom(int notches, Point pixel);
    void zoom_to(float scale, Point pixel);
    // Zooms by any factor, between the scale at which the world fits and the closest.
    void pinch(float factor, Point pixel);
    // Moves the picture by so many pixels.
    void pan(Point pixels);
    void centre_on(double x, double y);
    // Moves a share of the way toward that place, and shows no more beyond the world's edges than it must.
    void ease_toward(double x, double y, double share);

private:
    Rect canvas_{0, 0, 1, 1};
    Size world_{1, 1};
    bool fills_ = false;
    std::optional<float> scale_;  // The scale is unset while the world is fitted to the canvas.
    // The middle of the canvas shows this place in the world, in cells.
    double x_ = 0;
    double y_ = 0;
};

}  // namespace scree
