#include "bodies/joints.hpp"
#include "names.hpp"
#include "tools/gestures.hpp"
#include "tools/joining.hpp"
#include "tools/motors.hpp"

namespace scree {
namespace {

class JointDrag : public Gesture {
public:
    explicit JointDrag(Game& game)
        : game_(game),
          start_(game.editor.pointer()),
          grip_(game.world.cells().body_set.point_at(start_, joint_reach)),
          bodies_(game.world.cells().body_set.count()) {
        work_out();
    }

    void drag() override { work_out(); }
    void hold(bool /*world_runs*/) override { work_out(); }
    void release() override {
        work_out();
        if (objection_) return game_.notices.reply(capitalised(*objection_) + '.');
        if (join_.kind == JointKind::Motor) return land_motor();
        game_.world.edit("Add a " + std::string(joint_names.of(join_.kind)), join_);
    }
    [[nodiscard]] ToolPreview preview() const override {
        ToolPreview shown{.joint = join_, .joint_is_refused = objection_.has_value()};
        if (grip_.body == no_body) shown.shapes.emplace_back(Disc{game_.editor.pointer()});
        return shown;
    }
    [[nodiscard]] bool lands_on_release() const override { return true; }

private:
    void land_motor() {
        const World& world = game_.world.cells();
        if (const Joint* const motor = join_.to ? nullptr : motor_at(join_.at, world)) {
            return game_.dialogs.show(
                JointForm{static_cast<std::size_t>(motor - world.body_set.joints.data()), join_.at, *motor});
        }
        const MotorPlan plan = plan_motor(join_, world);
        Transaction edit = game_.world.begin("Add a motor");
        if (plan.removal) edit.apply(*plan.removal);
        edit.apply(plan.motor);
        const World& after = game_.world.cells();
        const Joint* const made = motor_at(plan.motor.at, after);
        if (made == nullptr) return;
        const std::string advice = motor_advice(*made, after);
        game_.notices.reply(
            (advice.empty() ? "" : advice + ". ") +
            (made->second.body == no_body
                 ? "This axle is fixed to the backdrop. For a car, drag from the hub to the body."
                 : "Click the motor again to change it."));
    }

    void work_out() {
        const World& world = game_.world.cells();
        const Toolbox& tools = game_.tools;
        join_ = {tools.joint, start_};
        // The end stays on the place that was pressed, while the body moves on. If the count of bodies has
        // changed, the index may be another body's.
        if (grip_.body != no_body && bodies_ == world.body_set.count())
            join_.at = world.body_set.anchor_of(grip_).cell();
        const Point end = game_.editor.aim(false);
        const bool dragged = Vec::of(end - start_).length() > 1.5F;
        if (dragged && join_.kind != JointKind::Pin)
            join_.to = join_.kind == JointKind::Motor || join_.kind == JointKind::Generator
                           ? terminal_near(end, world)
                           : end;
        if (join_.kind == JointKind::Motor)
            join_.spin = tools.motor_clockwise ? tools.motor_speed : -tools.motor_speed;
        objection_ = objection_to(join_, world);
    }

    Game& game_;
    Point start_;
    BodyPoint grip_;
    int bodies_;  // The world had this many bodies at the press.
    Join join_;
    std::optional<std::string> objection_;
};

std::unique_ptr<Gesture> press_joint(Game& game, bool right_button) {
    if (!right_button) return std::make_unique<JointDrag>(game);
    if (const auto removal = removal_at(game.editor.pointer(), game.world.cells()))
        game.world.edit("Remove a joint", *removal);
    return nullptr;
}

}  // namespace

constinit const Tool tool::joint{
    .name = "joint",
    .label = "Joint",
    .shortcut = shift('j'),
    .icon = "\uf0c1",
    .tip = "Pins, hinges, ropes, motors, springs, gears and more, for bodies.",
    .options = Tool::Options::Joints,
    .uses_right_button = true,
    .press = press_joint,
};

}  // namespace scree
