#include "hulls.hpp"

#include "bodies/fluid_forces.hpp"

namespace scree {
namespace {

constexpr std::array<std::size_t, 3> twist_axes{0, 1, 2};
constexpr float block_area = block_side * block_side;
// Bodies fall slower than the flow does. It takes them for that much more inert, so that they float as deep
// as they should.
constexpr float inertness = flow_gravity / body_gravity / 1000;

Twist twist_of(Vec linear, float spin) {
    return {linear.x, linear.y, spin};
}

Twist push_at(Vec arm, Vec inward) {
    return twist_of(inward * (1.F / block_side), cross(arm, inward) / block_side);
}

// Returns how far the twist moves a point at that distance from the centre, at most.
float pace_of(const Twist& twist, float radius) {
    return Vec{twist[0], twist[1]}.length() + std::abs(twist[2]) * radius;
}

void add_scaled(Twist& sum, const Twist& more, float scale) {
    for (const std::size_t axis : twist_axes) sum[axis] += more[axis] * scale;
}

// The body's cells give its mass, since its shape is out of date until the body pass has run.
template <class Visit>
void for_each_cell_of(const FlowContext& context, const Body& body, Visit visit) {
    for (const Member& each : body.members) {
        const MaterialId id = *context.cells.at(each.at);
        if (context.materials.rigid().contains(id)) visit(each, context.materials.physics(id).density);
    }
}

}  // namespace

bool Hulls::weigh(const FlowContext& context, Hull& hull) {
    const Body& body = *hull.body;
    const Point origin = body.bounds.middle();
    float mass = 0;
    float inertia = 0;
    Vec moment;
    for_each_cell_of(context, body, [&](const Member& each, float density) {
        const Vec arm = Vec::of(each.at - origin);
        mass += density;
        moment = moment + arm * density;
        inertia += density * (dot(arm, arm) + 1.F / 6);
    });
    if (mass == 0) return false;
    const Vec offset = moment * (1 / mass);
    inertia = std::max(inertia - mass * dot(offset, offset), mass / 6);
    hull.centre = Vec::of(origin) + offset;
    hull.radius = std::sqrt(2 * inertia / mass);
    hull.give = {1 / (mass * inertness), 1 / (mass * inertness), 1 / (inertia * inertness)};
    hull.is_fixed = body.sleeps();
    const Twist now = twist_of(body.velocity_at(hull.centre), body.spin);
    const Twist fall = twist_of(context.gravity * (body_gravity / flow_gravity), 0);
    hull.own = now;
    add_scaled(hull.own, fall, 1);
    hull.guess = hull.own;
    if (!body.immersion) return true;
    // Contacts, joints and cargo are taken to do what they did on the last tick. A blow is not repeated, so
    // this counts for no more than it takes to hold the body.
    Twist restraint = now;
    add_scaled(restraint, body.immersion->expected, -1);
    Twist load = body.immersion->push;
    add_scaled(load, fall, 1);
    const float most = pace_of(load, hull.radius) + 0.1F;
    add_scaled(hull.guess, restraint, std::min(most / std::max(pace_of(restraint, hull.radius), 1e-9F), 1.F));
    return true;
}

void Hulls::find_faces(const FlowContext& context, const Pockets& pockets, Hull& hull) {
    const BlockMap& map = context.map;
    const Band& band = context.band;
    const Body& body = *hull.body;
    // Cells are drawn in whole steps. Pressure goes by where the pose has them, so that buoyancy has no
    // steps.
    Vec own_sum;
    Vec drawn_sum;
    for (const Member& each : body.members) {
        own_sum = own_sum + Vec::of(each.own);
        drawn_sum = drawn_sum + Vec::of(each.at) - hull.centre;
    }
    const float share = 1 / static_cast<float>(body.members.size());
    const Vec offset =
        (body.pose.to_world(own_sum * share) - hull.centre - drawn_sum * share).no_longer_than(2);
    const float turn = std::clamp(body.drawn.turn_to(body.pose), -2 / hull.radius, 2 / hull.radius);
    const auto weight_to = [&](Vec step) { return dot(context.gravity, step) / block_side; };
    const auto true_arm = [&](Vec arm) { return arm + offset + arm.turned() * turn; };

    struct OpenFace {
        Vec arm;
        Vec inward;
        bool is_wet;
    };
    std::vector<OpenFace> open;
    float level = 0;  // This sums the pressure that the wet faces imply for the centre.
    float density = 0;
    Twist force{};
    for_each_cell_of(context, body, [&](const Member& each, float /*density*/) {
        for (const Point step : straight_steps) {
            const Point next = each.at + step;
            const int block = map.passable.has(next) ? map.owner_of(next) : 0;
            if (block == 0) continue;
            hull.is_near_a_pool = hull.is_near_a_pool || band.has(block);
            const Vec arm = Vec::of(each.at) + Vec::of(step) * 0.5F - hull.centre;
            const Twist push = push_at(arm, Vec::of(Point{} - step));
            const bool is_wet = band.is_wet(block) && (band.is_buried(block) || !map.air.has(next));
            open.push_back({arm, Vec::of(Point{} - step), is_wet});
            if (!is_wet) {
                add_scaled(force, push, pockets.all()[pockets.beside(context, block)].pressure);
                continue;
            }
            // A block's pressure is that of its middle. The weight of the liquid from there on is added.
            const Vec middle = Vec::of(context.corner_of(block)) + Vec{1.5F, 1.5F} - hull.centre;
            const float own_density = map.liquids[block].density;
            add_scaled(force, push, own_density * weight_to(true_arm(arm) - middle));
            level += context.pressure[block] - own_density * weight_to(middle);
            density += own_density;
            hull.current = hull.current + context.velocity_in(block);
            faces_.push_back({block, push});
            context.band.pool_of(block).pending += dot(true_arm(arm) - arm, Vec::of(step));
        }
    });
    const auto wet = static_cast<float>(std::ranges::count(open, true, &OpenFace::is_wet));
    if (wet == 0) return;
    hull.current = hull.current * (1 / wet);
    hull.wet_share = wet / static_cast<float>(open.size());

    // Liquid seeps behind the faces that lie against something, or a cork would stick to the floor. They get
    // the pressure of still liquid, as far as the body's sides are wet. A ram's sides are not.
    const auto still_pressure = [&](Vec arm) {
        return std::max((level + density * weight_to(true_arm(arm))) / wet, 0.F);
    };
    const Vec down = Vec::of(context.world.frame().down);
    Twist seepage{};
    float sides = 0;
    float wet_sides = 0;
    for (const OpenFace& face : open) {
        const float pressure = still_pressure(face.arm);
        add_scaled(seepage, push_at(face.arm, face.inward), -pressure);
        if (dot(face.inward, down) != 0) continue;
        sides += pressure;
        wet_sides += face.is_wet ? pressure : 0;
    }
    for_each_cell_of(context, body, [&](const Member& each, float /*density*/) {
        const Vec arm = Vec::of(each.at) - hull.centre;
        const Vec rise{still_pressure(arm - Vec{0.5F, 0}) - still_pressure(arm + Vec{0.5F, 0}),
                       still_pressure(arm - Vec{0, 0.5F}) - still_pressure(arm + Vec{0, 0.5F})};
        add_scaled(seepage, push_at(arm, rise), 1);
    });
    if (sides > 0) add_scaled(force, seepage, wet_sides / sides);
    for (const std::size_t axis : twist_axes) hull.known[axis] = block_area * hull.give[axis] * force[axis];
    add_scaled(hull.guess, hull.known, 1);
}

void Hulls::enter(const FlowContext& context, const Pockets& pockets, MultigridLevel& level) {
    hulls_.clear();
    faces_.clear();
    std::vector<std::size_t> ends{0};
    for (Body& body : context.world.body_set.bodies) {
        Hull hull{&body};
        if (context.map.wet_tiles().meets(body.bounds.grown(1)) && weigh(context, hull)) {
            context.map.extend_to(context.world, body.bounds);
            find_faces(context, pockets, hull);
        }
        if (faces_.size() == ends.back()) {
            if (body.immersion && hull.is_near_a_pool) body.immersion->push = {};
            continue;
        }
        hulls_.push_back(hull);
        ends.push_back(faces_.size());
    }
    for (std::size_t index = 0; index < hulls_.size(); ++index) {
        Hull& hull = hulls_[index];
        hull.faces = std::span(faces_).subspan(ends[index], ends[index + 1] - ends[index]);
        if (hull.is_fixed) continue;
        for (const auto& [block, push] : hull.faces) {
            for (const std::size_t axis : twist_axes) {
                level.residual[block] -= push[axis] * hull.guess[axis];
                level.pins[block] += block_area * hull.give[axis] * push[axis] * push[axis];
            }
        }
    }
    relieve(context, level);
}

// Rams move by whole rows, so a shut pool must store up to a row. What it stores beyond that pushes them
// back.
void Hulls::relieve(const FlowContext& context, MultigridLevel& level) const {
    constexpr float relief = 0.02F;
    std::vector<int> counts(context.band.pools.size());
    const auto count_for = [&](int block) -> int& {
        return counts[static_cast<std::size_t>(context.band.label(block))];
    };
    for (const WetFace& face : faces_) ++count_for(face.block);
    for (const WetFace& face : faces_) {
        const MovingPool& pool = context.band.pool_of(face.block);
        const int count = count_for(face.block);
        if (!pool.has_surface)
            level.residual[face.block] +=
                relief * static_cast<float>(pool.stored - std::clamp(pool.stored, -count / 2, count / 2)) /
                static_cast<float>(count);
    }
}

Twist Hulls::thrust_on(const Hull& hull, const float* pressure) {
    Twist sum{};
    for (const auto& [block, push] : hull.faces) add_scaled(sum, push, pressure[block]);
    for (const std::size_t axis : twist_axes) sum[axis] *= block_area * hull.give[axis];
    return sum;
}

// The multigrid has each face's effect on its own block already, as a pin.
void Hulls::couple(const float* pressure, float* image) const {
    for (const Hull& hull : hulls_) {
        if (hull.is_fixed) continue;
        const Twist gain = thrust_on(hull, pressure);
        for (const auto& [block, push] : hull.faces) {
            for (const std::size_t axis : twist_axes)
                image[block] +=
                    push[axis] * (gain[axis] - block_area * hull.give[axis] * push[axis] * pressure[block]);
        }
    }
}

void Hulls::push(const FlowContext& context) {
    // Skin friction takes this share of a drowned body's speed through the liquid in a tick.
    constexpr float friction = 0.02F;
    constexpr float least_change = 0.1F * body_gravity;
    constexpr float least_stir = 0.2F;  // cells a tick
    for (Hull& hull : hulls_) {
        Body& body = *hull.body;
        const int block = hull.faces.front().block;
        Twist push = thrust_on(hull, context.pressure);
        add_scaled(hull.guess, push, 1);
        add_scaled(push, hull.known, 1);
        if (hull.is_fixed) {
            hull.guess = {};
            Twist change = push;
            if (body.immersion) add_scaled(change, body.immersion->push, -1);
            if (pace_of(change, hull.radius) < least_change) continue;
            body.wake();
        }
        Twist slip = hull.guess;
        add_scaled(slip, twist_of(hull.current, 0), -1);
        const float drag = hull.wet_share * (friction + context.map.liquids[block].drag);
        add_scaled(push, slip, -std::min(drag, 0.5F));
        add_scaled(push, hull.guess, -context.band.pool_of(block).drag);
        Immersion& immersion = body.immersion.emplace();
        for (const std::size_t axis : twist_axes) {
            immersion.push[axis] = std::clamp(push[axis], -fastest_body, fastest_body);
            immersion.expected[axis] =
                std::clamp(hull.own[axis] + immersion.push[axis], -strongest_twist, strongest_twist);
        }
        // A body that only twitches now and then must not keep its pool from getting calm.
        const float stir =
            pace_of(twist_of(body.velocity_at(hull.centre), body.spin), hull.radius) / least_stir;
        const int setback = stir > 1 ? static_cast<int>(3 * stir * stir) : 0;
        for (const WetFace& face : hull.faces) {
            MovingPool& pool = context.band.pool_of(face.block);
            for (const std::size_t axis : twist_axes)
                pool.pending -= block_side * face.push[axis] * hull.guess[axis];
            pool.setback = std::max(pool.setback, setback);
        }
    }
}

void Hulls::line_faces(const FlowContext& context) {
    for (const Hull& hull : hulls_) {
        for (const WetFace& face : hull.faces) {
            const Vec arm = Vec::of(context.corner_of(face.block)) + Vec{1.5F, 1.5F} - hull.centre;
            const Vec velocity = Vec{hull.guess[0], hull.guess[1]} + arm.turned() * hull.guess[2];
            const std::size_t axis = face.push[0] != 0 ? 0 : 1;
            const int side = face.block + (face.push[axis] > 0 ? context.map.layout.step(axis) : 0);
            if (context.map.apertures[axis][side] > 0) continue;
            *lined_.emplace_back(context.speeds[axis] + side) = within_flow_limit(part_along(velocity, axis));
        }
    }
}

void Hulls::clear_faces() {
    for (float* const speed : lined_) *speed = 0;
    lined_.clear();
}

}  // namespace scree
