#pragma once

#include "selection.hpp"
#include "toolbox.hpp"

namespace scree {

// The editor holds the pointer, the gesture that is under way, the selection and the stamp in hand.
class Editor {
public:
    explicit Editor(Game& game);

    // Only notes where the pointer is, so it can be called at any time. `shift` keeps lines to round angles,
    // and boxes square.
    void point_at(Point cell, bool shift);
    // These functions act on the world.
    void move(Point cell, bool shift);
    void press(Point cell, bool right_button, bool shift);
    void release();
    void tick(bool world_runs);
    // Ends a gesture without landing its shape. What a stroke has painted so far stays, as an undo step.
    void interrupt() { gesture_.reset(); }
    // Interrupts the gesture, and gives up the held stamp.
    void put_away();
    // Gives up the gesture, or else the held stamp, or else the selection.
    void back_out();
    [[nodiscard]] bool is_dragging() const { return gesture_ != nullptr; }
    // Says whether something is about to land, and has changed nothing yet.
    [[nodiscard]] bool is_previewing() const { return held_ || (gesture_ && gesture_->lands_on_release()); }
    [[nodiscard]] ToolPreview preview() const;

    // The stamp follows the pointer until a press lands it.
    void hold(Stamp stamp);
    [[nodiscard]] const Stamp& held() const { return held_; }
    void land_held();
    void turn(Turn turn);
    [[nodiscard]] bool can_nudge() const;
    void nudge(Point by);

    // These tell the tools where the player aims.
    [[nodiscard]] Point pointer() const { return pointer_; }
    [[nodiscard]] bool is_shifted() const { return shift_; }
    [[nodiscard]] Point nudged() const { return nudged_; }
    [[nodiscard]] Point snapped(Point cell) const;
    [[nodiscard]] Point aim(bool snaps) const { return (snaps ? snapped(pointer_) : pointer_) + nudged_; }
    [[nodiscard]] Rect dragged_box(Point start) const;

    Selection selection;

private:
    [[nodiscard]] int grid_step() const;
    [[nodiscard]] Point held_corner() const;
    void find_clearance();

    Game& game_;
    Point pointer_;
    Point nudged_;  // The offset is added to the pointer until the gesture ends.
    bool shift_ = false;
    std::unique_ptr<Gesture> gesture_;
    Stamp held_;
    Point clearance_;  // A stamp of bodies is moved by this much, to be clear of the ground.
};

}  // namespace scree
