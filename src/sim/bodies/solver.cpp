#include "solver.hpp"

#include <box2d/box2d.h>

#include <unordered_set>

#include "bodies/disjoint_sets.hpp"
#include "box2d_joints.hpp"
#include "box2d_sines.hpp"
#include "box2d_units.hpp"
#include "threads/slices.hpp"

namespace scree {
namespace {

constexpr float friction = 0.6F;
// Box2D takes the geometric mean of two frictions. A wet body slides more easily.
constexpr float wet_friction = 0.15F;
constexpr std::size_t most_remembered = 256;  // contact points of one body
// For each new pair of shapes, Box2D searches all the contacts of one of their bodies. So terrain is split
// into many small bodies. A body jammed among jagged things takes only the pairs directly in its path after
// `many_contacts`, and none after `most_contacts`.
constexpr std::size_t edges_a_patch = 8;
constexpr int many_contacts = 128;

int index_of(b2Body* body) {
    return static_cast<int>(body->GetUserData().pointer) + no_body;
}

// Returns whether the path from `from` to `to` enters the terrain through `edge`.
bool enters(const Ground::Edge& edge, Vec from, Vec to) {
    const Vec inward = (edge.to - edge.from).turned();
    return dot(from - edge.from, inward) <= 0 && dot(to - edge.from, inward) > 0 &&
           cross(to - from, edge.from - from) * cross(to - from, edge.to - from) <= 0;
}

// A body in a moving pool or on a slider is taken to be a little smaller, or Box2D's skins would jam a ram
// that fits its bore.
Vec scale_for_clearance(const BodyShape& shape) {
    constexpr float clearance = 0.25F;  // cells
    Vec furthest{1, 1};
    for (const Polygon& piece : shape.pieces) {
        for (const Vec corner : piece)
            furthest = {std::max(furthest.x, std::abs(corner.x)), std::max(furthest.y, std::abs(corner.y))};
    }
    return {1 - clearance / furthest.x, 1 - clearance / furthest.y};
}

// Holds a Box2D world for some moving bodies, and for what they may touch.
class PhysicsScene : b2ContactListener, b2ContactFilter {
public:
    // `impacts` is the work that it may spend on continuous collision.
    PhysicsScene(World& world, std::span<SolverBody> parts, std::span<const int> moving, Work impacts)
        : world_(world),
          body_set_(world.body_set),
          parts_(parts),
          moving_(moving),
          slots_(parts.size()),
          impacts_(impacts) {
        // Box2D scales warm-start impulses by the last step's length, so there must have been a step.
        box2d_.Step(1 / ticks_a_second, 1, 1);
        box2d_.SetAllowSleeping(false);
        box2d_.SetContactListener(this);
        box2d_.SetContactFilter(this);
        ground_ = new_fixed_body();
        b2BodyDef marker;
        marker.type = b2_dynamicBody;
        marker.linearVelocity = {1, 0};
        marker_ = box2d_.CreateBody(&marker);
        for (const int index : moving) slot(index).moves = true;
    }

    [[nodiscard]] Work impacts_left() const { return impacts_.left(); }

    void add_bodies() {
        for (const int index : moving_) {
            const SolverBody& own = part(index);
            for (const Ground::Edge* edge : own.edges) add_edge(*edge);
            if (!own.edges.empty() || !own.neighbours.empty()) add_shapes(index);
            for (const int other : own.neighbours) add_shapes(other);
        }
        for (const int index : moving_) add_forces(index);
    }

    void step() {
        constexpr int velocity_rounds = 24;
        constexpr int position_rounds = 8;
        const std::vector<Axle> axles = add_joints(
            world_, box2d_, [this](int index) { return box2d_body(index); },
            [this](int index) { return is_moving(index); });
        box2d_.Step(1 / ticks_a_second, velocity_rounds, position_rounds);
        for (const int index : moving_) read_back(index);
        for (const Axle& axle : axles) axle.remember_impulse();
        for (b2Contact* contact = box2d_.GetContactList(); contact != nullptr; contact = contact->GetNext()) {
            if (contact->IsTouching()) remember(*contact);
        }
    }

private:
    struct Slot {
        b2Body* made = nullptr;
        int contacts = 0;
        bool moves = false;
        bool has_shapes = false;
    };

    SolverBody& part(int index) { return parts_[static_cast<std::size_t>(index)]; }
    Slot& slot(int index) { return slots_[static_cast<std::size_t>(index)]; }
    [[nodiscard]] bool is_moving(int index) const {
        return index != no_body && slots_[static_cast<std::size_t>(index)].moves;
    }
    // Box2D's step first moves every body, then goes back to the times of impact. It does not report which
    // phase it is in, so the marker's position tells.
    [[nodiscard]] bool has_moved() const { return marker_->GetPosition().x > 0; }

    [[nodiscard]] bool is_held(int index) const { return body_set_[index].contacts.size() > 2; }

    b2Body* new_fixed_body() {
        const b2BodyDef fixed;
        return box2d_.CreateBody(&fixed);
    }

    // Returns the Box2D body, made on first use, with its origin at the centre of mass. A body that sleeps or
    // waits is static.
    b2Body* box2d_body(int index) {
        if (index == no_body) return ground_;
        b2Body*& made = slot(index).made;
        if (made != nullptr) return made;
        const Body& body = body_set_[index];
        const Vec centre = centre_of(body);
        b2BodyDef plan;
        plan.position = metres(centre);
        plan.angle = body.pose.angle;
        plan.userData.pointer = static_cast<std::uintptr_t>(index - no_body);
        if (is_moving(index)) {
            plan.type = b2_dynamicBody;
            plan.linearVelocity =
                metres(body.velocity_at(centre).no_longer_than(2 * fastest_body) * ticks_a_second);
            plan.angularVelocity = body.spin * ticks_a_second;
            // Without damping, a ball would roll and a pendulum swing for ever.
            plan.angularDamping = body.contacts.empty() ? 0.02F : 0.5F;
            // A body that has almost stopped is damped hard, or solver error would keep a tall stack swaying.
            if (body.still > 2 && pace_of(body) < 0.03F && is_held(index))
                plan.angularDamping = plan.linearDamping = 12;
            plan.bullet = !part(index).neighbours.empty() &&
                          2 * pace_of(body) > static_cast<float>(body.shape->thinnest + 2);
        }
        return made = box2d_.CreateBody(&plan);
    }

    static void attach(b2Body& body, const b2Shape& shape, float bounce, float grip = friction) {
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.friction = grip;
        fixture.restitution = bounce;
        fixture.restitutionThreshold = ticks_a_second / cells_a_metre;
        body.CreateFixture(&fixture);
    }

    void add_shapes(int index) {
        if (std::exchange(slot(index).has_shapes, true)) return;
        const BodyShape& shape = *body_set_[index].shape;
        const float grip = body_set_[index].immersion ? wet_friction : friction;
        if (shape.circle) {
            b2CircleShape circle;
            circle.m_p = metres(shape.circle->first);
            circle.m_radius = shape.circle->second / cells_a_metre;
            attach(*box2d_body(index), circle, std::max(shape.bounce, 0.35F), grip);
        }
        const bool is_a_ram =
            body_set_[index].immersion || std::ranges::any_of(body_set_.joints, [&](const Joint& joint) {
                return joint.kind == JointKind::Slider && joint.first.body == index;
            });
        const Vec scale = is_a_ram ? scale_for_clearance(shape) : Vec{1, 1};
        for (const Polygon& piece : shape.pieces) {
            std::array<b2Vec2, b2_maxPolygonVertices> corners{};
            std::ranges::transform(piece, corners.begin(), [&](Vec corner) {
                return metres({corner.x * scale.x, corner.y * scale.y});
            });
            b2PolygonShape polygon;
            polygon.Set(corners.data(), static_cast<int>(piece.size()));
            attach(*box2d_body(index), polygon, std::max(shape.bounce, 0.1F), grip);
        }
    }

    // The terrain lies on one side of the edge's middle or the other.
    [[nodiscard]] float bounce_of(const Ground::Edge& edge) const {
        const Vec middle = (edge.from + edge.to) * 0.5F;
        const Vec aside = (edge.to - edge.from).turned().no_longer_than(0.7F);
        double bounce = 0;
        for (const Point at : {(middle + aside).cell(), (middle - aside).cell()}) {
            if (world_.size().contains(at) && !world_.body_cells.contains(at))
                bounce = std::max(bounce, world_.materials()[world_.material_at(at)].bounce);
        }
        return static_cast<float>(bounce);
    }

    void add_edge(const Ground::Edge& edge) {
        if (!laid_.insert(&edge).second) return;
        b2EdgeShape shape;
        shape.SetOneSided(metres(edge.before), metres(edge.from), metres(edge.to), metres(edge.after));
        if (laid_.size() % edges_a_patch == 1) patch_ = new_fixed_body();
        attach(*patch_, shape, bounce_of(edge));
    }

    void add_forces(int index) {
        const BodyShape& shape = *body_set_[index].shape;
        const Forces& forces = part(index).forces;
        b2Body& body = *box2d_body(index);
        const float heft = (1 + forces.carried / shape.mass) / mass_of_a_kilogram;
        const b2MassData mass{
            shape.mass * heft, {0, 0}, shape.inertia * heft / (cells_a_metre * cells_a_metre)};
        body.SetMassData(&mass);
        const Vec force =
            forces.wrench.force.no_longer_than(fastest_body * (shape.mass + forces.carried)) * newtons;
        body.ApplyForceToCenter({force.x, force.y}, true);
        const float most_torque = fastest_spin * shape.inertia * heft * mass_of_a_kilogram;
        body.ApplyTorque(std::clamp(forces.wrench.torque, -most_torque, most_torque) * newton_metres, true);
        for (const Foothold& foothold : forces.footholds) {
            if (foothold.strength == 0) continue;
            b2FrictionJointDef grip;
            grip.Initialize(ground_, &body, metres(foothold.at));
            grip.collideConnected = true;
            grip.maxForce = foothold.strength * newtons;
            grip.maxTorque = foothold.strength * newton_metres / 4;
            box2d_.CreateJoint(&grip);
        }
    }

    bool ShouldCollide(b2Fixture* a, b2Fixture* b) override {
        const std::array pair{index_of(a->GetBody()), index_of(b->GetBody())};
        const bool is_in_path = b2TestOverlap(a->GetAABB(0), b->GetAABB(0));
        // Box2D looks ahead to steps that this world will never take.
        if (is_moving(pair[0]) && is_moving(pair[1]) &&
            (!is_in_path || (has_moved() && !a->GetBody()->IsBullet() && !b->GetBody()->IsBullet())))
            return false;
        if (has_moved() && is_cut_short_) return false;
        const int allowed = is_in_path ? most_contacts : many_contacts;
        if (std::ranges::all_of(
                pair, [&](int index) { return !is_moving(index) || slot(index).contacts >= allowed; }))
            return false;
        for (const int index : pair) {
            if (index != no_body) ++slot(index).contacts;
        }
        if (!is_moving(pair[0]) || !is_moving(pair[1]) || has_moved()) pay_for_sweep();
        return true;
    }

    // Box2D sweeps each such contact once. The sweep may prove a false alarm, after which Box2D scans all the
    // contacts again without any callback.
    void pay_for_sweep() {
        constexpr Work work_of_a_sweep = 600;
        pay_for_impacts(work_of_a_sweep + box2d_.GetContactCount());
    }

    // After each impact Box2D sweeps the two bodies afresh, and looks through all the contacts for the next.
    void pay_for_impact(b2Contact& contact) {
        constexpr Work work_of_an_impact = 8000;
        constexpr Work work_of_passing_a_contact = 8;
        constexpr Work work_of_moving_a_shape = 500;
        constexpr Work work_of_sweeping_again = 1000;
        Work work = work_of_an_impact + work_of_passing_a_contact * box2d_.GetContactCount();
        for (b2Fixture* const fixture : {contact.GetFixtureA(), contact.GetFixtureB()}) {
            if (const int index = index_of(fixture->GetBody()); is_moving(index)) {
                work += work_of_moving_a_shape * body_set_[index].shape->shapes() +
                        work_of_sweeping_again * slot(index).contacts;
            }
        }
        pay_for_impacts(work);
    }

    void pay_for_impacts(Work work) {
        impacts_.spend(work);
        if (impacts_.left() > 0) return;
        is_cut_short_ = true;
        // The first call keeps Box2D from starting on impacts, and the second stops it after the current one.
        box2d_.SetContinuousPhysics(false);
        box2d_.SetSubStepping(true);
    }

    void PostSolve(b2Contact* /*contact*/, const b2ContactImpulse* /*impulse*/) override {
        is_in_impact_ = false;
    }

    // Warm-starts a contact with the impulses that it had a tick ago, and notes how hard it is struck.
    void PreSolve(b2Contact* contact, const b2Manifold* before) override {
        if (has_moved() && !std::exchange(is_in_impact_, true)) pay_for_impact(*contact);
        if (before->pointCount > 0) return;
        b2Body* const a = contact->GetFixtureA()->GetBody();
        b2Body* const b = contact->GetFixtureB()->GetBody();
        // Box2D would mistake the speed that an axle's last impulse adds for an impact to bounce back from.
        if (is_on_axle(*a) || is_on_axle(*b)) contact->SetRestitution(0);
        b2WorldManifold places;
        contact->GetWorldManifold(&places);
        b2Manifold& manifold = *contact->GetManifold();
        for (int point = 0; point < manifold.pointCount; ++point) {
            const b2Vec2 at = places.points[point];
            const b2Vec2 closing =
                a->GetLinearVelocityFromWorldPoint(at) - b->GetLinearVelocityFromWorldPoint(at);
            const float speed = b2Dot(closing, places.normal) * cells_a_metre / ticks_a_second;
            strike(a, b, {cells_of(at), speed});
            strike(b, a, {cells_of(at), speed});
            Contact* remembered = recall(index_of(a), index_of(b), cells_of(at));
            if (remembered == nullptr) remembered = recall(index_of(b), index_of(a), cells_of(at));
            if (remembered == nullptr) continue;
            manifold.points[point].normalImpulse = std::max(std::exchange(remembered->push, 0.F), 0.F);
            manifold.points[point].tangentImpulse = std::exchange(remembered->friction, 0.F);
        }
    }

    static bool is_on_axle(const b2Body& body) {
        if (body.GetType() != b2_dynamicBody) return false;
        for (const b2JointEdge* edge = body.GetJointList(); edge != nullptr; edge = edge->next) {
            if (edge->joint->GetType() == e_revoluteJoint) return true;
        }
        return false;
    }

    void strike(b2Body* struck, const b2Body* by, Blow blow) {
        if (!is_moving(index_of(struck))) return;
        if (by->GetType() == b2_dynamicBody)
            blow.speed *= std::min(1.F, 3 * by->GetMass() / struck->GetMass());
        Blow& hardest = part(index_of(struck)).blow;
        if (blow.speed > hardest.speed) hardest = blow;
    }

    Contact* recall(int index, int other, Vec at) {
        if (!is_moving(index)) return nullptr;
        Contact* nearest = nullptr;
        float least = 1.5F;  // cells
        for (Contact& remembered : body_set_[index].contacts) {
            if (remembered.other != other || (remembered.at - at).length() >= least) continue;
            nearest = &remembered;
            least = (remembered.at - at).length();
        }
        return nearest;
    }

    void remember(b2Contact& contact) {
        b2WorldManifold places;
        contact.GetWorldManifold(&places);
        const b2Manifold& manifold = *contact.GetManifold();
        const int a = index_of(contact.GetFixtureA()->GetBody());
        const int b = index_of(contact.GetFixtureB()->GetBody());
        for (int point = 0; point < manifold.pointCount; ++point) {
            const b2ManifoldPoint& impulses = manifold.points[point];
            if (!(impulses.normalImpulse > 0 && impulses.normalImpulse < hardest_contact)) continue;
            for (const auto& [own, other] : {std::pair{a, b}, {b, a}}) {
                if (is_moving(own) && body_set_[own].contacts.size() < most_remembered)
                    body_set_[own].contacts.push_back(
                        {other, cells_of(places.points[point]), impulses.normalImpulse,
                         std::clamp(impulses.tangentImpulse, -hardest_contact, hardest_contact)});
            }
        }
    }

    void read_back(int index) {
        Body& body = body_set_[index];
        const b2Body& moved = *box2d_body(index);
        const Vec centre = cells_of(moved.GetPosition());
        const float angle = std::remainder(moved.GetAngle(), full_turn);
        const float most_spin = std::min(fastest_spin, 1.5F * fastest_body / body.shape->radius);
        // A heap can squeeze a body into thin terrain, and an edge does not hold a body that is more than
        // half through. Such a move is refused.
        if (body.shape->is_convex() && !body.shape->is_hollow &&
            std::ranges::any_of(part(index).edges, [&, from = centre_of(body)](const Ground::Edge* edge) {
                return enters(*edge, from, centre);
            })) {
            body.stop();
            return body.contacts.clear();
        }
        const Pose reached{centre - rotated(body.shape->centre, angle), angle};
        body.spin = std::clamp(moved.GetAngularVelocity() / ticks_a_second, -most_spin, most_spin);
        // If impacts may have been missed, a body goes only so far that it cannot have tunnelled through
        // anything.
        const SolverBody& own = part(index);
        float most_travel = own.most_travel;
        if (is_cut_short_ && (!own.edges.empty() || !own.neighbours.empty()))
            most_travel =
                std::min(most_travel, std::clamp(0.4F * static_cast<float>(body.shape->thinnest), 1.F, 4.F));
        const float travel = travel_between(*body.shape, body.pose, reached);
        body.pose = travel > most_travel
                        ? pose_between(body.pose, reached, body.shape->centre, most_travel / travel)
                        : reached;
        body.velocity =
            (cells_of(moved.GetLinearVelocity()) * (1 / ticks_a_second)).no_longer_than(fastest_body) +
            (body.pose.origin - centre_of(body)).turned() * body.spin;
        body.contacts.clear();
    }

    World& world_;
    BodySet& body_set_;
    std::span<SolverBody> parts_;
    std::span<const int> moving_;
    std::vector<Slot> slots_;  // one for each body in the world
    WorkBudget impacts_;
    bool is_in_impact_ = false;
    bool is_cut_short_ = false;  // some impacts may have been missed
    b2World box2d_{{0, 0}};
    b2Body* ground_ = nullptr;
    b2Body* marker_ = nullptr;  // it touches nothing, and only shows how far the step has got
    b2Body* patch_ = nullptr;   // the static body that takes the next terrain edges
    std::unordered_set<const Ground::Edge*> laid_;
};

// Returns (island, body) for each moving body, sorted by island. Union-find groups the bodies that may touch
// or are joined, and an island is named by its first body.
std::vector<std::pair<std::size_t, int>> by_islands(const BodySet& body_set,
                                                    std::span<const SolverBody> parts) {
    DisjointSets islands(parts.size());
    const auto link = [&](int a, int b) {
        if (b != no_body && parts[static_cast<std::size_t>(a)].moves &&
            parts[static_cast<std::size_t>(b)].moves)
            islands.unite(static_cast<std::size_t>(a), static_cast<std::size_t>(b));
    };
    for (int index = 0; const SolverBody& part : parts) {
        for (const int other : part.neighbours) link(index, other);
        ++index;
    }
    for (const Joint& joint : body_set.joints) link(joint.first.body, joint.second.body);
    std::vector<std::pair<std::size_t, int>> order;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        if (parts[index].moves) order.emplace_back(islands.first_with(index), static_cast<int>(index));
    }
    std::ranges::sort(order);
    return order;
}

}  // namespace

// Box2D's work grows faster than its world does, so islands are solved apart. Small ones share a world.
void solve_bodies(World& world, std::span<SolverBody> parts, ThreadPool& pool) {
    constexpr Work work_worth_a_stage = 200'000;
    struct Stage {
        std::vector<int> moving;
        Work work = 0;
        Work impacts = 0;  // It may spend this much, and then has.
    };
    const auto order = by_islands(world.body_set, parts);
    std::vector<Stage> stages;
    for (auto next = order.begin(); next != order.end(); ++next) {
        if (stages.empty() || (next->first != next[-1].first && stages.back().work >= work_worth_a_stage))
            stages.emplace_back();
        stages.back().moving.push_back(next->second);
        stages.back().work += parts[static_cast<std::size_t>(next->second)].work;
    }
    const auto solve = [&](Stage& stage) {
        const Box2dSines sines;
        // Box2D's world holds 100 KiB of scratch memory.
        const auto scene = std::make_unique<PhysicsScene>(world, parts, stage.moving, stage.impacts);
        scene->add_bodies();
        scene->step();
        stage.impacts -= scene->impacts_left();
    };
    // As many stages run at once as could all spend their whole share.
    WorkBudget impacts(scaled_to(world.size(), work_limits::impacts));
    for (auto next = stages.begin(); next != stages.end();) {
        const auto first = next;
        for (WorkBudget promised = impacts; next != stages.end(); ++next) {
            // Even in a large world, the impacts of a heap may cost only in proportion to the heap.
            next->impacts = std::min(impacts.left(), std::max(work_limits::impacts, next->work / 2));
            if (!promised.try_spend(next->impacts) && next != first) break;
        }
        const std::span round(first, next);
        sliced(pool, round, 1).for_each(solve);
        for (const Stage& stage : round) impacts.spend(stage.impacts);
    }
}

}  // namespace scree
