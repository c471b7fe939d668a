#pragma once

#include <optional>
#include <vector>

#include "preferences.hpp"
#include "selection.hpp"
#include "toolbox.hpp"

namespace scree {

// Turns the pointer's gestures, in cells, into commands. Those on rigid bodies are in editor_bodies.cpp.
class Editor {
public:
    // A stamp that is about to land.
    struct Ghost {
        Stamp stamp;
        Point corner;
    };

    Editor(History& history, const Toolbox& tools, const Preferences& preferences)
        : selection(history), history_(history), tools_(tools), preferences_(preferences) {}

    // `shift` keeps lines to round angles, and boxes square.
    void move(Point cell, bool shift);
    // At the pointer. Erasing with a tool that has no ink uses the brush.
    void press(bool erasing);
    void release();
    // Ends a gesture without landing its shape. What a stroke has painted so far stays, as an undo step.
    void interrupt() { drag_.reset(); }
    // The same, and gives up the held stamp.
    void put_away();
    // A held tool acts again on each tick.
    void tick(bool world_runs);
    [[nodiscard]] Point pointer() const { return pointer_; }
    [[nodiscard]] bool is_dragging() const { return drag_.has_value(); }
    // Whether something is about to land, and has changed nothing yet.
    [[nodiscard]] bool is_previewing() const;

    // The stamp follows the pointer until a press lands it.
    void hold(Stamp stamp);
    [[nodiscard]] const Stamp& held() const { return held_; }
    void turn(Turn turn);
    // Gives up the gesture, or else the held stamp, or else the selection.
    void back_out();
    [[nodiscard]] bool can_nudge() const;
    void nudge(Point by);

    // What the next press or release would draw, mirrors included.
    [[nodiscard]] std::vector<Shape> preview() const;
    // The segments of a loose stroke, which lands whole when it ends.
    [[nodiscard]] std::vector<Shape> loose_stroke() const;
    // The one being dragged out.
    [[nodiscard]] std::optional<Join> joint() const;
    // Where the hand holds a body.
    [[nodiscard]] std::optional<Point> grip() const;
    [[nodiscard]] Ink ink() const;
    [[nodiscard]] std::optional<Ghost> ghost() const;
    // The box being dragged out, or else the selection.
    [[nodiscard]] std::optional<Rect> marquee() const;

    Selection selection;

private:
    // The place on a body where a drag began.
    struct Grip {
        Tie tie;
        int bodies;  // how many there were
    };
    struct Drag {
        Tool tool;
        Ink ink;
        Transaction edit;
        Point start;
        Point last;                    // where it last acted
        bool moved = true;             // since the last tick
        Stamp lifted{};                // the selection, if that is being moved
        Velocity speed{};              // of the hand, lately
        std::vector<Line> segments{};  // of a loose stroke, up to `last`
        std::vector<Point> passed{};   // and where it has been since
        std::optional<Grip> grip{};
    };

    [[nodiscard]] Point snapped(Point cell) const;
    [[nodiscard]] Point aim(Tool tool) const;
    [[nodiscard]] Rect dragged_box() const;
    [[nodiscard]] Shape dragged_shape() const;
    [[nodiscard]] Line dab(Point from, Point to, Tool tool) const;
    [[nodiscard]] std::vector<Shape> with_mirrors(const Shape& shape, Tool tool) const;
    void draw(const Shape& shape, const Ink& ink);
    void stroke_to(Point cell);
    void carry(Velocity velocity);
    void land_held();

    [[nodiscard]] bool is_stroking_loose() const {
        return drag_ && drag_->tool == Tool::Brush && drag_->ink.body;
    }
    void extend_loose_stroke(Point cell);
    void take_hold();
    void pull(bool world_runs);
    void let_go();
    void fasten(const Join& join);
    void unfasten();

    History& history_;
    const Toolbox& tools_;
    const Preferences& preferences_;
    Point pointer_;
    Point nudged_;  // added to the pointer, until the gesture ends
    bool shift_ = false;
    std::optional<Drag> drag_;
    Stamp held_;
};

}  // namespace scree
