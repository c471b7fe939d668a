#pragma once

#include "motion_context.hpp"

namespace scree {

// A cell needs these speeds to dive into a liquid, and a liquid to splash.
inline constexpr int least_plunge = 2 * one_cell;
inline constexpr int least_splash = 5 * one_cell / 2;

// Returns the speed across with which a cell leaves the side of a column that is being squeezed.
constexpr int bulge(std::uint8_t luck) {
    return one_cell / 2 + (luck & 15);
}

// Moves one cell for one tick, from its own viewpoint. Steps and speeds are in gravity's frame: x is across
// and y is down. docs/developers/passes.md gives the rules in words.
class Mover {
public:
    // `luck` is the cell's byte from MotionContext::luck_of.
    Mover(const MotionContext& context, Point at, std::uint8_t luck)
        : context_(context),
          at_(at),
          cell_(context.cells.at(at)),
          physics_(context.materials.physics(*cell_)),
          luck_(luck) {}

    // Falls or sinks straight down. It touches only its own column, so the cells of a line may drop in any
    // order. Gravity must have no tilt.
    void drop();
    // Takes the turn of a cell that has not dropped.
    void act();

private:
    static constexpr Point down{0, 1};
    static constexpr Point up{0, -1};

    // A brink is the way off a ledge.
    struct Brink {
        int side = 0;  // none if 0
        int distance = 0;
    };

    // resting.cpp
    void fall();
    void sink(Point step);
    void slide();
    void climb();
    [[nodiscard]] bool is_under_pressure(int side) const;
    [[nodiscard]] int warmed_buoyancy() const;
    void drift();

    // flight.cpp
    void fly();
    bool glide(Point speed);
    void travel(Point speed);
    void hit_side(Point& speed);
    void land(Point& speed, int impact, bool moved);
    bool plunge(Point& speed, bool moved);
    bool spill(Point& speed, int impact, bool moved);
    void skid(Point& speed, int impact, bool moved);
    void splash(Point& speed, int impact, bool moved);

    [[nodiscard]] std::uint8_t* cell(Point step) const {
        return cell_ + step.x * context_.across + step.y * context_.down;
    }
    [[nodiscard]] Point place(Point step) const {
        return at_ + context_.frame.across * step.x + context_.frame.down * step.y;
    }
    [[nodiscard]] MaterialId material(Point step) const { return *cell(step); }
    [[nodiscard]] bool is_open(Point step) const { return material(step) < context_.first_heavy; }
    [[nodiscard]] bool is_marked(Point step) const { return context_.marks.has(place(step)); }
    [[nodiscard]] bool has_no_turn() const { return is_marked({}) || context_.is_carried(at_); }
    [[nodiscard]] std::uint64_t roll() const { return context_.dice.roll(context_.in_the_world(at_)); }

    [[nodiscard]] bool outweighs(Point step) const {
        const MaterialId other = material(step);
        return other < physics_.lighter_below &&
               (physics_.state != State::Powder || context_.materials.physics(other).state != State::Powder);
    }

    [[nodiscard]] Point speed_at(Point step) const {
        const std::uint8_t* const other = cell(step);
        return {static_cast<std::int8_t>(other[context_.across_speed]),
                static_cast<std::int8_t>(other[context_.down_speed]) * context_.sign};
    }
    void set_speed(Point step, Point speed) const {
        std::uint8_t* const other = cell(step);
        other[context_.across_speed] = static_cast<std::uint8_t>(speed.x);
        other[context_.down_speed] = static_cast<std::uint8_t>(speed.y * context_.sign);
    }

    // Trades places with an unmarked cell, and takes the new place as its viewpoint.
    void move(Point step) {
        const Point to = place(step);
        std::uint8_t* const target = cell(step);
        if (*target != empty_id) context_.marks.set(at_);
        if (context_.cells.has(HeatPlane)) {
            swap_with_extras(target, to);
        } else {
            context_.cells.swap_motion_planes(cell_, target);
        }
        context_.marks.set(to);
        context_.activity.wake_moved(Rect::of(at_).joined(Rect::of(to)));
        at_ = to;
        cell_ = target;
    }
    void swap_with_extras(std::uint8_t* target, Point to) const {
        const bool has_any_here = context_.with_extras.holds_cell(at_);
        const bool has_any_there = context_.with_extras.holds_cell(to);
        if (!has_any_here && !has_any_there) return context_.cells.swap_motion_planes(cell_, target);
        *target == empty_id ? context_.cells.swap_with_empty(cell_, target)
                            : context_.cells.swap(cell_, target);
        if (has_any_here != has_any_there && context_.cells.has_extras(has_any_here ? target : cell_))
            context_.with_extras.insert(Rect::of(has_any_here ? to : at_));
    }
    void try_move(Point step) {
        if (is_marked(step)) return wait();
        move(step);
    }
    void wait() const { context_.activity.keep_awake(at_); }
    // Ends the turn of a cell whose speed has changed, but not its place.
    void stay() const {
        context_.marks.set(at_);
        context_.activity.wake_moved(Rect::of(at_));
    }

    // Returns the distance in cells to the nearest drop that this cell cannot rest beside, or 0. The whole
    // way there must be free, so nothing slips through a diagonal wall.
    [[nodiscard]] int distance_to_drop(int side) const {
        if (!outweighs({side, 0})) return 0;
        const std::size_t index = side > 0 ? 1 : 0;
        const int ledge = context_.ledges[index][*cell_];
        // 159/256 is near the golden ratio: long and short ledges take turns evenly from line to line.
        const int rounding = (context_.frame.line_of(at_) * 159 + context_.ledge_phase[index]) & 255;
        const int furthest = std::min((ledge + rounding) / 256, look_ahead);
        for (int distance = 1; distance <= furthest && outweighs({side * distance, 0}); ++distance) {
            if (outweighs({side * distance, 1})) return distance;
        }
        return ledge == MotionContext::rolls ? look_ahead + 1 : 0;
    }
    [[nodiscard]] Brink nearest_brink() const {
        const int left = distance_to_drop(-1);
        const int right = distance_to_drop(1);
        if (left == 0 && right == 0) return {};
        // A fixed side would make piles lean.
        const bool rightward =
            left == 0 || (right != 0 && (right == left ? (roll() >> 63U) != 0 : right < left));
        return rightward ? Brink{1, right} : Brink{-1, left};
    }
    [[nodiscard]] static Point step_toward(Brink brink) { return {brink.side, brink.distance == 1 ? 1 : 0}; }

    const MotionContext& context_;
    Point at_;
    std::uint8_t* cell_;
    const Physics& physics_;
    std::uint8_t luck_;
};

}  // namespace scree
