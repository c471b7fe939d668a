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

void Brush::remember_if_loose(const MaterialTable& materials) {
    const MaterialId id = materials.id_of(material);
    if (id != empty_id && id < materials.first_solid()) last_loose = material;
}

Paint Brush::stroke(Point from, Point to, bool erasing, const MaterialTable& materials) const {
    constexpr double spray_coverage = 0.06;
    constexpr double degrees_a_tick = 12;
    Ink ink;
    switch (erasing ? Tool::Erase : tool) {
        case Tool::Erase: ink.material = "empty"; break;
        case Tool::Heat: ink.heat = degrees_a_tick; break;
        case Tool::Cool: ink.heat = -degrees_a_tick / 3; break;
        case Tool::Hold: ink.temperature = held_temperature; break;
        // A little at a time, so that stone is gravel for a while before it is sand.
        case Tool::Crush: ink = {.coverage = 0.1, .crush = true}; break;
        case Tool::Paint: {
            const Material& painted = materials[materials.id_of(material)];
            ink.material = material;
            if (painted.state != State::Empty && painted.state != State::Solid && !replace)
                ink.over = open_cells;
            if (painted.behaviour == Behaviour::Spout) ink.of = last_loose;
            // A brush full of creatures would be a solid lump.
            if (painted.behaviour >= Behaviour::Crawl && radius > 0) ink.coverage = 0.3 / (radius * radius);
        }
    }
    if (shape == BrushShape::Spray) ink.coverage = std::min(ink.coverage, spray_coverage);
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
