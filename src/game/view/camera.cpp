#include "camera.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace scree {

namespace {

// A world of nearly the canvas's shape covers it, and loses a little of its sky or its sides.
Viewport filling_viewport(Rect canvas, Size world) {
    constexpr float most_cropped = 1.12F;
    const float across = static_cast<float>(std::max(canvas.width(), 1)) / static_cast<float>(world.width);
    const float down = static_cast<float>(std::max(canvas.height(), 1)) / static_cast<float>(world.height);
    const float inside = std::min(across, down);
    const float over = std::max(across, down);
    const float scale = over <= inside * most_cropped ? over : inside;
    const Size size = Viewport({}, scale, world).area().size();
    const int spare = canvas.height() - size.height;
    return {{canvas.left + (canvas.width() - size.width) / 2, canvas.top + (spare < 0 ? spare : spare / 2)},
            scale,
            world};
}

}  // namespace

void Camera::frame(Rect canvas, Size world, bool fills) {
    fills_ = fills;
    canvas_ = canvas;
    if (std::exchange(world_, world) != world) fit();
}

Viewport Camera::viewport() const {
    if (!scale_) return fills_ ? filling_viewport(canvas_, world_) : Viewport(canvas_, world_);
    const Point offset{static_cast<int>(std::lround(x_ * *scale_)),
                       static_cast<int>(std::lround(y_ * *scale_))};
    return {canvas_.middle() - offset, *scale_, world_};
}

bool Camera::shows_everything() const {
    return viewport().area().clipped(canvas_) == viewport().area();
}

Rect Camera::cells_in_view() const {
    const Viewport view = viewport();
    return Rect::between(view.cell_at(canvas_.first()), view.cell_at(canvas_.last()))
        .clipped(Rect::of(world_));
}

void Camera::zoom(int notches, Point pixel) {
    // Scales are whole numbers where that matters, so that all cells are the same size.
    constexpr std::array scales{0.125F, 0.18F, 0.25F, 0.35F, 0.5F, 0.7F, 1.F,  1.5F, 2.F,
                                3.F,    4.F,   6.F,   8.F,   12.F, 16.F, 24.F, 32.F, 48.F};
    const float fitted = Viewport(canvas_, world_).scale();
    for (; notches != 0; notches += notches > 0 ? -1 : 1) {
        const float now = viewport().scale();
        const auto larger = std::ranges::upper_bound(scales, now * 1.05F);
        const auto smaller = std::ranges::lower_bound(scales, now * 0.95F);
        if (notches > 0) {
            if (larger != scales.end()) zoom_to(*larger, pixel);
        } else if (smaller != scales.begin() && *(smaller - 1) > fitted) {
            zoom_to(*(smaller - 1), pixel);
        } else {
            fit();
        }
    }
}

void Camera::zoom_to(float scale, Point pixel) {
    const Viewport before = viewport();
    const Point inside = pixel - before.area().first();
    const Point from_middle = pixel - canvas_.middle();
    scale_ = scale;
    centre_on((inside.x + 0.5) / before.scale() - (from_middle.x + 0.5) / scale,
              (inside.y + 0.5) / before.scale() - (from_middle.y + 0.5) / scale);
}

void Camera::pinch(float factor, Point pixel) {
    constexpr float closest = 96;  // pixels a cell
    const float scale = std::min(viewport().scale() * factor, closest);
    scale > Viewport(canvas_, world_).scale() ? zoom_to(scale, pixel) : fit();
}

void Camera::pan(Point pixels) {
    if (!scale_) zoom_to(viewport().scale(), canvas_.middle());
    centre_on(x_ - pixels.x / double{*scale_}, y_ - pixels.y / double{*scale_});
}

void Camera::centre_on(double x, double y) {
    x_ = std::clamp<double>(x, 0, world_.width);
    y_ = std::clamp<double>(y, 0, world_.height);
}

void Camera::ease_toward(double x, double y, double share) {
    const auto within = [scale = double{viewport().scale()}](double place, int cells, int pixels) {
        const double margin = std::min(pixels / scale, static_cast<double>(cells)) / 2;
        return std::clamp(place, margin, cells - margin);
    };
    centre_on(x_ + (within(x, world_.width, canvas_.width()) - x_) * share,
              y_ + (within(y, world_.height, canvas_.height()) - y_) * share);
}

}  // namespace scree
