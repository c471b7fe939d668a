#include "viewport.hpp"

#include <cmath>

#include "limits.hpp"

namespace scree {
namespace {

float scale_to_fit(Size canvas, Size world) {
    const float most =
        std::min(static_cast<float>(std::max(canvas.width, 1)) / static_cast<float>(world.width),
                 static_cast<float>(std::max(canvas.height, 1)) / static_cast<float>(world.height));
    // A whole number makes every cell the same size, which is worth a narrow margin.
    return std::floor(most) >= 0.9F * most ? std::floor(most) : most;
}

int scaled(int cells, float scale) {
    return static_cast<int>(std::lround(static_cast<float>(cells) * scale));
}

}  // namespace

Viewport::Viewport(Point corner, float scale, Size world)
    : scale_(scale),
      world_(world),
      area_(Rect::at(corner,
                     {std::max(1, scaled(world.width, scale)), std::max(1, scaled(world.height, scale))})) {}

Viewport::Viewport(Rect canvas, Size world) : Viewport({}, scale_to_fit(canvas.size(), world), world) {
    area_ = Rect::at({canvas.left + (canvas.width() - area_.width()) / 2,
                      canvas.top + (canvas.height() - area_.height()) / 2},
                     area_.size());
}

Rect Viewport::pixels_of(Rect cells) const {
    const Point from = corner_of(cells.first());
    const Point to = corner_of({cells.right, cells.bottom});
    return {from.x, from.y, to.x, to.y};
}

Rect Viewport::cells_in(Rect pixels) const {
    return Rect::between(cell_at(pixels.first()), cell_at(pixels.last())).grown(1).clipped(Rect::of(world_));
}

Point Viewport::cell_at(Point pixel) const {
    const auto cell = [&](int offset) {
        constexpr auto limit = static_cast<float>(limits::coordinate);
        return static_cast<int>(
            std::clamp(std::floor((static_cast<float>(offset) + 0.5F) / scale_), -limit, limit));
    };
    return {cell(pixel.x - area_.left), cell(pixel.y - area_.top)};
}

Point Viewport::corner_of(Point cell) const {
    return {area_.left + scaled(cell.x, scale_), area_.top + scaled(cell.y, scale_)};
}

Size world_to_fit(Size canvas) {
    constexpr double wanted_cells = 640.0 * 360.0;
    const int scale = std::max(
        1, static_cast<int>(std::lround(std::sqrt(static_cast<double>(canvas.area()) / wanted_cells))));
    return {std::clamp(canvas.width / scale, 1, limits::world_side),
            std::clamp(canvas.height / scale, 1, limits::world_side)};
}

}  // namespace scree
