#include "actors/handling.hpp"
#include "bodies/joints.hpp"
#include "tools/gestures.hpp"

namespace scree {
namespace {

Line hand_at(const Game& game, Point cell) {
    constexpr int widest = 40;  // cells of radius
    return {cell, cell, std::min(game.tools.radius + 2, widest)};
}

std::vector<Shape> hover_grab(const Game& game) {
    return {hand_at(game, game.editor.aim(false))};
}

// A handful of powder or liquid is carried along.
class Handful : public InkGesture {
public:
    explicit Handful(Game& game) : InkGesture(game, {}, false, "Grab"), last_(game.editor.aim(false)) {}

    void hold(bool world_runs) override {
        const Point step = game_.editor.aim(false) - last_;
        speed_ = {(speed_.x * 2 + step.x) / 3, (speed_.y * 2 + step.y) / 3};
        if (world_runs || step != Point{}) carry({});
    }
    void release() override { carry(speed_); }
    [[nodiscard]] ToolPreview preview() const override { return {.shapes = hover_grab(game_)}; }

private:
    void carry(Velocity velocity) {
        constexpr int furthest = 96;  // cells a tick
        // The cells get just enough more speed to cancel a tick's fall.
        const Gravity gravity = game_.world.settings().gravity;
        velocity =
            limited({velocity.x - 0.32 * gravity.x, velocity.y - 0.32 * gravity.y}, limits::speed.most);
        const Point way = game_.editor.aim(false) - last_;
        const Point step{std::clamp(way.x, -furthest, furthest), std::clamp(way.y, -furthest, furthest)};
        draw(hand_at(game_, last_), {.carry = step, .velocity = velocity});
        last_ = last_ + step;
    }

    Point last_;
    Velocity speed_;  // The hand has lately moved at this speed.
};

// A body is pulled by a mouse joint.
class BodyPull : public Gesture {
public:
    explicit BodyPull(Game& game) : game_(game), edit_(game.world.begin("Grab")) {
        edit_.apply(Tug{game.editor.pointer(), game.editor.pointer()});
        find_grip();
    }

    void drag() override { find_grip(); }
    void hold(bool world_runs) override {
        const auto& mouse_joint = game_.world.cells().body_set.mouse_joint;
        // A paused world may still be stepped, which runs down the mouse joint's `ticks_left`.
        if (mouse_joint &&
            (world_runs || mouse_joint->target != game_.editor.pointer() || mouse_joint->ticks_left < 2))
            edit_.apply(Tug{game_.editor.pointer()});
        find_grip();
    }
    void release() override {
        // Grabbing nothing ends the joint. Left to expire, it would pull toward where it stopped, and spoil
        // the throw.
        constexpr Point nowhere{-2 * joint_reach, -2 * joint_reach};
        if (game_.world.cells().body_set.mouse_joint) edit_.apply(Tug{game_.editor.pointer(), nowhere});
    }
    [[nodiscard]] ToolPreview preview() const override { return {.grip = grip_}; }

private:
    void find_grip() {
        const BodySet& body_set = game_.world.cells().body_set;
        grip_ = body_set.mouse_joint ? std::optional(body_set.anchor_of(body_set.mouse_joint->grip).cell())
                                     : std::nullopt;
    }

    Game& game_;
    Transaction edit_;
    std::optional<Point> grip_;
};

// An actor follows the hand, and keeps the hand's speed when it is let go.
class ActorPull : public Gesture {
public:
    explicit ActorPull(Game& game) : game_(game), edit_(game.world.begin("Grab")) {
        edit_.apply(Tug{game.editor.pointer(), game.editor.pointer()});
    }

    void hold(bool world_runs) override {
        if (world_runs) edit_.apply(Tug{game_.editor.pointer()});
    }

private:
    Game& game_;
    Transaction edit_;
};

std::unique_ptr<Gesture> press_grab(Game& game, bool /*right_button*/) {
    if (actor_at(game.world.cells(), game.editor.pointer())) return std::make_unique<ActorPull>(game);
    if (game.world.cells().body_set.point_at(game.editor.pointer(), joint_reach).body != no_body)
        return std::make_unique<BodyPull>(game);
    return std::make_unique<Handful>(game);
}

}  // namespace

constinit const Tool tool::grab{
    .name = "grab",
    .label = "Grab and throw",
    .shortcut = {'a'},
    .icon = "\uf255",
    .hint = "Pick up a body, an animal, powder or liquid, and let go on the move to throw it.",
    .options = Tool::Options::Size,
    .sizing = Tool::Sizing::Radius,
    .press = press_grab,
    .hover = hover_grab,
};

}  // namespace scree
