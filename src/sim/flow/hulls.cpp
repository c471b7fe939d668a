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

// Sums the moments of some cells, about a point near them.
struct CellMoments {
    void add(Point arm) {
        ++cells;
        sum = sum + arm;
        squares += arm.x * arm.x + arm.y * arm.y;
    }

    int cells = 0;
    Point sum;
    std::int64_t squares = 0;
};

// Gives the pressure of still liquid around a body, by the offset from its centre.
struct StillPressure {
    [[nodiscard]] float unclipped(Vec arm) const { return at_centre + dot(slope, arm); }
    float operator()(Vec arm) const { return std::max(unclipped(arm), 0.F); }

    float at_centre;
    Vec slope;
};

// Returns the push of that pressure on every side of every cell. `middle` is the mean of the cells' offsets.
Twist buoyancy_of(const Body& body, Vec centre, Vec middle, StillPressure pressure) {
    const Rect box = body.bounds.grown(1);
    const Point highest{pressure.slope.x > 0 ? box.left : box.right,
                        pressure.slope.y > 0 ? box.top : box.bottom};
    if (pressure.unclipped(Vec::of(highest) - centre) >= 0)
        return push_at(middle, pressure.slope * -static_cast<float>(body.members.size()));
    Twist sum{};
    for (const Member& each : body.members) {
        const Vec arm = Vec::of(each.at) - centre;
        const float here = pressure.unclipped(arm);
        const auto rise = [&](float slope) {
            return std::max(here - slope / 2, 0.F) - std::max(here + slope / 2, 0.F);
        };
        add_scaled(sum, push_at(arm, {rise(pressure.slope.x), rise(pressure.slope.y)}), 1);
    }
    return sum;
}

}  // namespace

// The body's cells give its mass, since its shape is out of date until the body pass has run.
bool Hulls::weigh(const FlowContext& context, Hull& hull) {
    const Body& body = *hull.body;
    const Point origin = body.bounds.middle();
    float mass = 0;
    float inertia = 0;
    Vec moment;
    Point own_sum;
    Point drawn_sum;
    const Point own_origin = body.members.empty() ? Point{} : body.members[body.members.size() / 2].own;
    for (auto each = body.members.begin(); each != body.members.end();) {
        const MaterialId id = *context.cells.at(each->at);
        CellMoments alike;
        for (; each != body.members.end() && *context.cells.at(each->at) == id; ++each) {
            alike.add(each->at - origin);
            own_sum = own_sum + each->own - own_origin;
        }
        drawn_sum = drawn_sum + alike.sum;
        const float density =
            context.materials.rigid().contains(id) ? context.materials.physics(id).density : 0;
        mass += density * static_cast<float>(alike.cells);
        moment = moment + Vec::of(alike.sum) * density;
        inertia += density * (static_cast<float>(alike.squares) + static_cast<float>(alike.cells) / 6);
    }
    if (mass == 0) return false;
    const Vec offset = moment * (1 / mass);
    inertia = std::max(inertia - mass * dot(offset, offset), mass / 6);
    hull.centre = Vec::of(origin) + offset;
    const float share = 1 / static_cast<float>(body.members.size());
    hull.middle = Vec::of(drawn_sum) * share - offset;
    // Cells are drawn in whole steps. Pressure goes by where the pose has them, so that buoyancy has no
    // steps.
    hull.offset =
        (body.pose.to_world(Vec::of(own_origin) + Vec::of(own_sum) * share) - hull.centre - hull.middle)
            .no_longer_than(2);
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
    const float turn = std::clamp(body.drawn.turn_to(body.pose), -2 / hull.radius, 2 / hull.radius);
    const Vec weight = context.gravity * (1.F / block_side);
    const auto true_arm = [&](Vec arm) { return arm + hull.offset + arm.turned() * turn; };
    const auto middle_of = [&](int block) {
        return Vec::of(context.corner_of(block)) + Vec{1.5F, 1.5F} - hull.centre;
    };
    struct OpenFace {
        Vec arm;
        Vec inward;
        bool is_wet;
    };
    std::vector<OpenFace> open;
    open.reserve(4 * static_cast<std::size_t>(body.bounds.width() + body.bounds.height()));
    // Members go along rows, so a face's block is most likely among the last few.
    const auto wet_block = [&](int block) -> WetBlock& {
        constexpr std::ptrdiff_t few = 8;
        const auto end = hull.blocks.rbegin() + std::min(std::ssize(hull.blocks), few);
        const auto found = std::ranges::find(hull.blocks.rbegin(), end, block, &WetBlock::block);
        return found != end ? *found : hull.blocks.emplace_back(WetBlock{block});
    };
    Twist force{};
    for (const Member& each : body.members) {
        if (!map.passable.has_any_beside(each.at) ||
            !context.materials.rigid().contains(*context.cells.at(each.at)))
            continue;
        for (unsigned side = 0; side < straight_steps.size(); ++side) {
            const Point next = each.at + straight_steps[side];
            const int block = map.passable.has(next) ? map.owner_of(next) : 0;
            if (block == 0) continue;
            hull.is_near_a_pool = hull.is_near_a_pool || band.has(block);
            const Vec out = Vec::of(straight_steps[side]);
            const Vec arm = Vec::of(each.at) + out * 0.5F - hull.centre;
            const Twist push = push_at(arm, out * -1);
            const bool is_wet = band.is_wet(block) && (band.is_buried(block) || !map.air.has(next));
            open.push_back({arm, out * -1, is_wet});
            if (!is_wet) {
                add_scaled(force, push, pockets.all()[pockets.beside(context, block)].pressure);
                continue;
            }
            add_scaled(force, push, map.liquids[block].density * dot(weight, true_arm(arm)));
            WetBlock& wet = wet_block(block);
            ++wet.faces;
            wet.sides |= 1U << side;
            add_scaled(wet.push, push, 1);
            for (const std::size_t axis : twist_axes) wet.squares[axis] += push[axis] * push[axis];
            wet.lead += dot(true_arm(arm) - arm, out);
        }
    }
    float faces = 0;
    float level = 0;  // This sums the pressure that the wet faces imply for the centre.
    float density = 0;
    for (const WetBlock& wet : hull.blocks) {
        // A block's pressure is that of its middle, and the faces have added the weight from the centre on.
        const float head = map.liquids[wet.block].density * dot(weight, middle_of(wet.block));
        const auto count = static_cast<float>(wet.faces);
        add_scaled(force, wet.push, -head);
        faces += count;
        level += count * (context.pressure[wet.block] - head);
        density += count * map.liquids[wet.block].density;
        hull.current = hull.current + context.velocity_in(wet.block) * count;
    }
    if (faces == 0) return;
    hull.current = hull.current * (1 / faces);
    hull.wet_share = faces / static_cast<float>(open.size());
    // Liquid seeps behind the faces that lie against something, or a cork would stick to the floor. They get
    // the pressure of still liquid, as far as the body's sides are wet. A ram's sides are not.
    const StillPressure still{(level + density * dot(weight, hull.offset)) / faces,
                              (weight - weight.turned() * turn) * (density / faces)};
    const Vec down = Vec::of(context.world.frame().down);
    Twist seepage = buoyancy_of(body, hull.centre, hull.middle, still);
    float sides = 0;
    float wet_sides = 0;
    for (const OpenFace& face : open) {
        const float pressure = still(face.arm);
        add_scaled(seepage, push_at(face.arm, face.inward), -pressure);
        const float on_a_side = dot(face.inward, down) == 0 ? pressure : 0;
        sides += on_a_side;
        wet_sides += face.is_wet ? on_a_side : 0;
    }
    if (sides > 0) add_scaled(force, seepage, wet_sides / sides);
    for (const std::size_t axis : twist_axes) hull.known[axis] = block_area * hull.give[axis] * force[axis];
    add_scaled(hull.guess, hull.known, 1);
}

void Hulls::enter(const FlowContext& context, const Pockets& pockets, MultigridLevel& level) {
    constexpr std::size_t least_hulls = 3;
    hulls_.clear();
    for (Body& body : context.world.body_set.bodies) {
        if (!context.map.wet_tiles().meets(body.bounds.grown(1))) continue;
        context.map.extend_to(context.world, body.bounds);
        hulls_.push_back({&body});
    }
    sliced(context.threads, hulls_, least_hulls).for_each([&](Hull& hull) {
        if (weigh(context, hull)) find_faces(context, pockets, hull);
        if (hull.blocks.empty() && hull.body->immersion && hull.is_near_a_pool)
            hull.body->immersion->push = {};
    });
    std::erase_if(hulls_, [](const Hull& hull) { return hull.blocks.empty(); });
    for (const Hull& hull : hulls_) {
        if (hull.is_fixed) continue;
        for (const WetBlock& wet : hull.blocks) {
            for (const std::size_t axis : twist_axes) {
                level.residual[wet.block] -= wet.push[axis] * hull.guess[axis];
                level.pins[wet.block] += block_area * hull.give[axis] * wet.squares[axis];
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
    const auto for_each_shut_in = [&](auto visit) {
        for (const Hull& hull : hulls_) {
            for (const WetBlock& wet : hull.blocks) {
                if (!context.band.pool_of(wet.block).has_surface)
                    visit(wet, counts[static_cast<std::size_t>(context.band.label(wet.block))]);
            }
        }
    };
    for_each_shut_in([](const WetBlock& wet, int& count) { count += wet.faces; });
    for_each_shut_in([&](const WetBlock& wet, int count) {
        const int stored = context.band.pool_of(wet.block).stored;
        level.residual[wet.block] += relief *
                                     static_cast<float>(stored - std::clamp(stored, -count / 2, count / 2)) *
                                     static_cast<float>(wet.faces) / static_cast<float>(count);
    });
}

Twist Hulls::thrust_on(const Hull& hull, const float* pressure) {
    Twist sum{};
    for (const WetBlock& wet : hull.blocks) add_scaled(sum, wet.push, pressure[wet.block]);
    for (const std::size_t axis : twist_axes) sum[axis] *= block_area * hull.give[axis];
    return sum;
}

// The multigrid has each face's effect on its own block already, as a pin.
void Hulls::couple(const float* pressure, float* image) const {
    for (const Hull& hull : hulls_) {
        if (hull.is_fixed) continue;
        const Twist gain = thrust_on(hull, pressure);
        for (const WetBlock& wet : hull.blocks) {
            float sum = 0;
            for (const std::size_t axis : twist_axes)
                sum += wet.push[axis] * gain[axis] -
                       block_area * hull.give[axis] * wet.squares[axis] * pressure[wet.block];
            image[wet.block] += sum;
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
        const int block = hull.blocks.front().block;
        for (const WetBlock& wet : hull.blocks) context.band.pool_of(wet.block).pending += wet.lead;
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
        for (const WetBlock& wet : hull.blocks) {
            MovingPool& pool = context.band.pool_of(wet.block);
            for (const std::size_t axis : twist_axes)
                pool.pending -= block_side * wet.push[axis] * hull.guess[axis];
            pool.setback = std::max(pool.setback, setback);
        }
    }
}

void Hulls::line_faces(const FlowContext& context) {
    for (const Hull& hull : hulls_) {
        for (const WetBlock& wet : hull.blocks) {
            const Vec arm = Vec::of(context.corner_of(wet.block)) + Vec{1.5F, 1.5F} - hull.centre;
            const Vec velocity = Vec{hull.guess[0], hull.guess[1]} + arm.turned() * hull.guess[2];
            for (unsigned rest = wet.sides; rest != 0; rest &= rest - 1) {
                const Point out = straight_steps[static_cast<std::size_t>(std::countr_zero(rest))];
                const std::size_t axis = out.x != 0 ? 0 : 1;
                const int face = wet.block + (out.x + out.y < 0 ? context.map.layout.step(axis) : 0);
                if (context.map.apertures[axis][face] == 0)
                    *lined_.emplace_back(context.speeds[axis] + face) =
                        within_flow_limit(part_along(velocity, axis));
            }
        }
    }
}

void Hulls::clear_faces() {
    for (float* const speed : lined_) *speed = 0;
    lined_.clear();
}

}  // namespace scree
