#pragma once

#include "game.hpp"

// Several tools share these kinds of gesture.
namespace scree {

// Cuts a speed down to `most`, and to whole sixteenths of a cell a tick.
Velocity limited(Velocity speed, double most);
// Gives the brush's shape, swept from one cell to another.
Line dab(const Toolbox& tools, Point from, Point to);
// Gives the shape and its mirror images, as far as mirroring is on.
std::vector<Shape> with_mirrors(const Game& game, const Shape& shape);
// Gives the ink in hand, for a gesture that starts at the pointer.
Ink ink_at_pointer(const Game& game, bool erasing);

// These functions serve as Tool::hover. The brush's snaps to the grid and is mirrored.
std::vector<Shape> hover_brush(const Game& game);
std::vector<Shape> hover_hand(const Game& game);

// This gesture paints with one ink, as one undo step.
class InkGesture : public Gesture {
public:
    // Only a shape that takes any ink is mirrored.
    InkGesture(Game& game, Ink ink, bool mirrored, std::string name = {});

protected:
    [[nodiscard]] std::vector<Shape> images_of(const Shape& shape) const;
    void draw(const Shape& shape, const Ink& ink);

    Game& game_;
    Ink ink_;
    Transaction edit_;

private:
    bool mirrored_;
};

// A stroke paints along the pointer's path, and goes on where the pointer rests.
class FreehandStroke : public InkGesture {
public:
    // A drawing stroke snaps to the grid, and is mirrored.
    FreehandStroke(Game& game, Ink ink, bool draws);

    // Starts a stroke, and paints its first dab.
    template <class Kind, class... Arguments>
    static std::unique_ptr<Gesture> begin(Game& game, Arguments... arguments) {
        auto stroke = std::make_unique<Kind>(game, std::move(arguments)...);
        stroke->stroke_to(stroke->last_);
        return stroke;
    }

    void drag() override;
    void hold(bool world_runs) override;
    [[nodiscard]] ToolPreview preview() const override;

protected:
    // Gives the ink for a move of the pointer.
    virtual Ink ink_for(Point /*step*/) { return ink_; }

private:
    [[nodiscard]] Point aim() const { return game_.editor.aim(draws_); }
    void stroke_to(Point cell);

    bool draws_;
    Point last_;
    bool moved_ = true;  // The pointer has moved since the last tick.
};

// This gesture drags out a shape, which lands when it is released.
class ShapeDrag : public InkGesture {
public:
    using ShapeFrom = Shape (*)(const Game& game, Point start);

    ShapeDrag(Game& game, bool erasing, ShapeFrom shape)
        : InkGesture(game, ink_at_pointer(game, erasing), true),
          start_(game.editor.pointer()),
          shape_(shape) {}

    void release() override { draw(shape_(game_, start_), ink_); }
    [[nodiscard]] ToolPreview preview() const override {
        return {.shapes = images_of(shape_(game_, start_)), .ink = ink_};
    }
    [[nodiscard]] bool lands_on_release() const override { return true; }

private:
    Point start_;
    ShapeFrom shape_;
};

// Serves as Tool::press for a tool that drags out a `Box` or an `Ellipse`.
template <class Kind>
std::unique_ptr<Gesture> drag_out(Game& game, bool erasing) {
    return std::make_unique<ShapeDrag>(game, erasing, [](const Game& now, Point start) -> Shape {
        const Rect area = now.editor.dragged_box(start);
        return Kind{area.first(), area.last(), now.tools.outline ? now.tools.thickness : 0};
    });
}

}  // namespace scree
