#include "brush.hpp"

#include <algorithm>
#include <cstdlib>

namespace scree {

void Brush::resize(int notches) {
    for (int i = 0; i < std::abs(notches); ++i) {
        radius += notches > 0 ? std::max(1, radius / 5) : -std::max(1, radius / 6);
        radius = std::clamp(radius, 0, most_radius);
    }
}

Paint Brush::stroke(Point from, Point to, bool erasing, const MaterialTable& materials) const {
    constexpr double spray_coverage = 0.06;
    Ink ink{.material = erasing ? "empty" : material};
    const State state = materials[materials.id_of(*ink.material)].state;
    if (state != State::Empty && state != State::Solid && !replace) ink.over = open_cells;
    if (shape == BrushShape::Spray) ink.coverage = spray_coverage;
    return {Line{from, to, radius, tip()}, ink};
}

Paint Brush::held(Point at, bool erasing, const MaterialTable& materials) const {
    // Refilling every gap at once would pour in lumps.
    constexpr double pour_coverage = 0.3;
    Paint paint = stroke(at, at, erasing, materials);
    if (paint.ink.over && radius > 1) paint.ink.coverage = std::min(paint.ink.coverage, pour_coverage);
    return paint;
}

}  // namespace scree
