#include "gestures.hpp"

#include <cmath>

namespace scree {
namespace {

std::string gesture_name(const Ink& ink) {
    if (ink.body) return "Paint a body";
    if (ink.material) return ink.material == "empty" ? "Erase" : "Paint";
    if (ink.colour) return "Decorate";
    if (ink.stir) return "Stir";
    if (ink.spark) return "Spark";
    if (ink.wind || ink.pressure != 0) return "Move the air";
    return ink.crush ? "Crush" : "Change temperature";
}

}  // namespace

Velocity limited(Velocity speed, double most) {
    const double share = most / std::max(most, std::hypot(speed.x, speed.y));
    const auto rounded = [&](double part) { return std::trunc(part * share * 16) / 16; };
    return {rounded(speed.x), rounded(speed.y)};
}

Line dab(const Toolbox& tools, Point from, Point to) {
    return {from, to, tools.radius, tools.tip};
}

std::vector<Shape> with_mirrors(const Game& game, const Shape& shape) {
    std::vector<Shape> shapes{shape};
    const Point last = Rect::of(game.world.size()).last();
    const auto add_mirrors = [&](int Point::*axis) {
        const auto reflect = [&](auto& each) {
            if constexpr (requires { each.at; }) {
                each.at.*axis = last.*axis - each.at.*axis;
            } else {
                for (Point* end : {&each.from, &each.to}) end->*axis = last.*axis - end->*axis;
            }
        };
        for (Shape mirrored : std::vector(shapes)) {
            std::visit(reflect, mirrored);
            if (std::ranges::count(shapes, mirrored) == 0) shapes.push_back(mirrored);
        }
    };
    if (game.tools.mirror_across) add_mirrors(&Point::x);
    if (game.tools.mirror_down) add_mirrors(&Point::y);
    return shapes;
}

Ink ink_at_pointer(const Game& game, bool erasing) {
    const Point at = game.editor.pointer();
    const World& world = game.world.cells();
    const Entry under =
        world.materials().entry_of(world.size().contains(at) ? world.material_at(at) : empty_id);
    const MaterialIndex& materials = game.world.materials();
    return game.tools.mix_ink(erasing, materials, materials.find(world.index()[under].name).value_or(0));
}

std::vector<Shape> hover_brush(const Game& game) {
    return with_mirrors(game, dab(game.tools, game.editor.aim(true), game.editor.aim(true)));
}

std::vector<Shape> hover_hand(const Game& game) {
    return {dab(game.tools, game.editor.aim(false), game.editor.aim(false))};
}

InkGesture::InkGesture(Game& game, Ink ink, bool mirrored, std::string name)
    : game_(game),
      ink_(std::move(ink)),
      edit_(game.world.begin(name.empty() ? gesture_name(ink_) : std::move(name))),
      mirrored_(mirrored) {}

std::vector<Shape> InkGesture::images_of(const Shape& shape) const {
    return mirrored_ ? with_mirrors(game_, shape) : std::vector{shape};
}

void InkGesture::draw(const Shape& shape, const Ink& ink) {
    for (const Shape& image : images_of(shape)) {
        for (const Paint& part : game_.mode().allowed_part({image, ink})) edit_.apply(part);
    }
}

FreehandStroke::FreehandStroke(Game& game, Ink ink, bool draws)
    : InkGesture(game, std::move(ink), draws), draws_(draws), last_(aim()) {}

void FreehandStroke::stroke_to(Point cell) {
    draw(dab(game_.tools, last_, cell), cell == last_ ? ink_ : ink_for(cell - last_));
    last_ = cell;
}

void FreehandStroke::drag() {
    if (aim() == last_) return;
    stroke_to(aim());
    moved_ = true;
}

void FreehandStroke::hold(bool world_runs) {
    if (std::exchange(moved_, false)) return;
    Ink ink = ink_;
    if (!world_runs && ink.coverage == 1 && ink.heat == 0 && ink.pressure == 0)
        return;  // Painting again would change nothing.
    // Refilling every gap at once would pour in lumps.
    constexpr double pour_coverage = 0.3;
    if (ink.over == open_cells && game_.tools.radius > 1)
        ink.coverage = std::min(ink.coverage, pour_coverage);
    draw(dab(game_.tools, last_, last_), ink);
}

ToolPreview FreehandStroke::preview() const {
    return {.shapes = images_of(dab(game_.tools, aim(), aim())), .ink = ink_};
}

}  // namespace scree
