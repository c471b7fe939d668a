#include "box2d_joints.hpp"

#include "box2d_units.hpp"
#include "joints.hpp"
#include "solver.hpp"

namespace scree {
namespace {

class JointBuilder {
public:
    JointBuilder(World& world, b2World& box2d, const std::function<b2Body*(int)>& box2d_body,
                 const std::function<bool(int)>& is_moving)
        : world_(world),
          body_set_(world.body_set),
          box2d_(box2d),
          box2d_body_(box2d_body),
          is_moving_(is_moving) {}

    std::vector<Axle> add_all() {
        for (Joint& joint : body_set_.joints) {
            if (!is_moving_(joint.first.body) && !is_moving_(joint.second.body)) continue;
            switch (joint.kind) {
                case JointKind::Rope:
                case JointKind::Rod:
                case JointKind::Spring: add_link(joint); break;
                case JointKind::Weld: add_weld(joint); break;
                case JointKind::Slider: add_slider(joint); break;
                case JointKind::Pulley: add_pulley(joint); break;
                case JointKind::Gear: break;
                default: add_axle(joint);
            }
        }
        for (const Joint& joint : body_set_.joints) {
            if (joint.kind == JointKind::Gear && is_moving_(joint.first.body) &&
                is_moving_(joint.second.body))
                add_gear(joint);
        }
        if (body_set_.mouse_joint && is_moving_(body_set_.mouse_joint->grip.body))
            add_mouse_joint(*body_set_.mouse_joint);
        return std::move(axles_);
    }

private:
    [[nodiscard]] b2Vec2 anchor_of(const BodyPoint& body_point) const {
        return metres(body_point.body == no_body
                          ? body_point.anchor
                          : body_point.anchor - body_set_[body_point.body].shape->centre);
    }
    template <class Plan>
    b2Joint* fasten(Plan& plan, const Joint& joint) {
        const BodyPoint& first = joint.first;
        const BodyPoint& second = joint.second;
        plan.bodyA = box2d_body_(second.body);
        plan.bodyB = box2d_body_(first.body);
        plan.localAnchorA = anchor_of(second);
        plan.localAnchorB = anchor_of(first);
        plan.collideConnected = !joint.overlaps;
        // Damping makes a rope's swing die away. What is held to nothing fixed must be free to orbit.
        if (is_moving_(first.body) && (second.body == no_body || !world_.has_field()))
            plan.bodyB->SetLinearDamping(0.15F);
        return box2d_.CreateJoint(&plan);
    }

    void add_link(const Joint& joint) {
        constexpr float damping_ratio = 0.12F;
        b2DistanceJointDef link;
        link.length = std::max(joint.length, 1.F) / cells_a_metre;
        if (joint.kind == JointKind::Spring) {
            // The stiffness goes by the heavier body, so that a light wheel's spring bears its car.
            const float mass =
                std::max(box2d_body_(joint.first.body)->GetMass(), box2d_body_(joint.second.body)->GetMass());
            const float rate =
                full_turn * std::max(joint.stiffness, static_cast<float>(limits::stiffness.least));
            link.stiffness = mass * rate * rate;
            link.damping = 2 * mass * damping_ratio * rate;
        } else {
            link.maxLength = link.length;
            if (joint.kind == JointKind::Rod) link.minLength = link.length;
        }
        fasten(link, joint);
    }

    // Poses keep their angles within a turn, and Box2D does not.
    [[nodiscard]] float reference_angle(const Joint& joint) const {
        const float apart = body_set_.angle_of(joint.first) - body_set_.angle_of(joint.second);
        return apart - std::remainder(apart - joint.angle, full_turn);
    }

    void add_weld(const Joint& joint) {
        b2WeldJointDef weld;
        weld.referenceAngle = reference_angle(joint);
        fasten(weld, joint);
    }

    void add_slider(const Joint& joint) {
        b2PrismaticJointDef slider;
        slider.referenceAngle = reference_angle(joint);
        slider.localAxisA = {joint.axis.x, joint.axis.y};
        slider.enableLimit = true;
        slider.upperTranslation = joint.length / cells_a_metre;
        slider.lowerTranslation = -slider.upperTranslation;
        fasten(slider, joint);
    }

    // Box2D's pulley pushes as well as pulls, so a slack one is left out.
    void add_pulley(const Joint& joint) {
        constexpr float least_slack = 0.5F;  // cells
        const float first = (body_set_.anchor_of(joint.first) - joint.wheels[0]).length();
        const float second = (body_set_.anchor_of(joint.second) - joint.wheels[1]).length();
        if (first + second < joint.length - least_slack) return;
        b2PulleyJointDef pulley;
        pulley.groundAnchorA = metres(joint.wheels[1]);
        pulley.groundAnchorB = metres(joint.wheels[0]);
        pulley.lengthA = joint.length / cells_a_metre;
        fasten(pulley, joint);
    }

    void add_gear(const Joint& joint) {
        const auto axle = [&](const BodyPoint& end) {
            const auto found = std::ranges::find(axles_, axle_of(body_set_, end.body), &Axle::joint);
            return found == axles_.end() ? nullptr : found->made;
        };
        b2GearJointDef gear;
        gear.joint1 = axle(joint.first);
        gear.joint2 = axle(joint.second);
        if (gear.joint1 == nullptr || gear.joint2 == nullptr) return;
        gear.bodyA = gear.joint1->GetBodyB();
        gear.bodyB = gear.joint2->GetBodyB();
        gear.ratio = joint.ratio;
        gear.collideConnected = !joint.overlaps;
        box2d_.CreateJoint(&gear);
    }

    // An axle that is not driven is a motor that holds still, weakly.
    void add_axle(Joint& joint) {
        const BodyShape& shape = *body_set_[joint.first.body].shape;
        const int drive = drive_of(world_, joint);
        const float share = drive != 0 ? 4 : joint.kind == JointKind::Motor ? 0.05F : 0.002F;
        b2RevoluteJointDef axle;
        axle.enableMotor = true;
        axle.motorSpeed = static_cast<float>(drive) * joint.spin * ticks_a_second;
        axle.maxMotorTorque = share * shape.mass * body_gravity * shape.radius * newton_metres;
        b2Joint* const made = fasten(axle, joint);
        // Box2D cannot warm-start a new joint, so its last impulse goes to its bodies, and it solves for the
        // rest.
        const b2Vec2 force{joint.impulse.x * ticks_a_second, joint.impulse.y * ticks_a_second};
        for (const auto& [body, at, sign] : {std::tuple{made->GetBodyA(), made->GetAnchorA(), -1.F},
                                             {made->GetBodyB(), made->GetAnchorB(), 1.F}})
            body->ApplyForce(sign * force, at, true);
        axles_.push_back({&joint, made});
    }

    void add_mouse_joint(const MouseJoint& mouse_joint) {
        constexpr float furthest_pull = 24;  // cells; more would ask for more than the top speed
        const Vec grip = body_set_.anchor_of(mouse_joint.grip);
        b2MouseJointDef plan;
        plan.bodyA = box2d_body_(no_body);
        plan.bodyB = box2d_body_(mouse_joint.grip.body);
        plan.collideConnected = true;
        plan.target = metres(grip);
        plan.maxForce = strongest_pull * plan.bodyB->GetMass() * mass_of_a_kilogram * newtons;
        b2LinearStiffness(plan.stiffness, plan.damping, 5, 0.9F, plan.bodyA, plan.bodyB);
        static_cast<b2MouseJoint*>(box2d_.CreateJoint(&plan))
            ->SetTarget(metres(grip + (Vec::of(mouse_joint.target) - grip).no_longer_than(furthest_pull)));
    }

    World& world_;
    BodySet& body_set_;
    b2World& box2d_;
    const std::function<b2Body*(int)>& box2d_body_;
    const std::function<bool(int)>& is_moving_;
    std::vector<Axle> axles_;
};

}  // namespace

void Axle::remember_impulse() const {
    const b2Vec2 more = made->GetReactionForce(1);
    joint->impulse = (joint->impulse + Vec{more.x, more.y}).no_longer_than(hardest_contact / 2);
}

std::vector<Axle> add_joints(World& world, b2World& box2d, const std::function<b2Body*(int)>& box2d_body,
                             const std::function<bool(int)>& is_moving) {
    return JointBuilder(world, box2d, box2d_body, is_moving).add_all();
}

}  // namespace scree
