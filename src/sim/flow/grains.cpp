#include "grains.hpp"

#include "grid/speed.hpp"

namespace scree {
namespace {

void set_speed(const FlowContext& context, Point cell, Point speed) {
    *context.cells.in(VelocityXPlane, context.cells.at(cell)) = static_cast<std::uint8_t>(speed.x);
    *context.cells.in(VelocityYPlane, context.cells.at(cell)) = static_cast<std::uint8_t>(speed.y);
    context.lean.wake(Rect::of(cell), true);
}

// The flow through the block goes `share` of the way to the cell's own speed.
void absorb(const FlowContext& context, int block, Point cell, float share) {
    const Vec own = Vec::of(speed_of(context.cells, cell)) * (1.F / one_cell);
    context.map.for_each_side(block, [&](int /*neighbour*/, std::size_t axis, int face, float /*sign*/) {
        float& speed = context.speeds[axis][face];
        speed = within_flow_limit(speed + share * (part_along(own, axis) - speed));
        context.flow.mark(face, FlowMarks::Awake);
    });
    // A hard landing is a new disturbance.
    if (std::abs(own.x) + std::abs(own.y) > 3) context.flow.marks[block].calm = 0;
    // A drop that strikes the pool drives air into it.
    float& foam = context.flow.plane(FlowFoam)[block];
    if (context.flow.marks[block].has(FlowMarks::Carried) && context.map.liquids[block].drag < 0.02F)
        foam = std::min(foam + 0.012F * (own - context.velocity_in(block)).length(), 1.F);
    set_speed(context, cell, {});
    context.map.change(block, cell, &BlockCells::flying, &BlockCells::still);
}

// A cell is a sixteenth of a block, and shares each face with the next block.
constexpr float share_of_a_cell = 1.F / 32;

void release(const FlowContext& context, int block, Point cell, float scale = 1, Vec kick = {}) {
    const std::uint64_t roll = context.dice.turn(1).roll(cell);
    const Vec velocity =
        (context.velocity_in(block, cell - context.corner_of(block)) * scale + kick) * one_cell;
    const auto scattered = [](float speed, std::uint64_t bits) {
        return std::clamp(static_cast<int>(speed) + static_cast<int>(bits % 9) - 4, -top_speed, top_speed);
    };
    Point speed{scattered(velocity.x, roll & 0xffffU), scattered(velocity.y, roll >> 16U & 0xffffU)};
    // A speed of zero along gravity would mean that the cell had landed.
    const Frame& frame = context.world.frame();
    if (frame.line_of(speed) == 0 && (speed == Point{} || context.map.air.has(cell + frame.down)))
        speed = speed + frame.down;
    set_speed(context, cell, speed);
    context.map.change(block, cell, &BlockCells::still, &BlockCells::flying);
}

// Returns whether the cell of a film can run on by itself, the way that the flow goes.
bool can_run(const FlowContext& context, Point cell, Vec velocity) {
    const Frame& frame = context.world.frame();
    const float across = dot(velocity, Vec::of(frame.across));
    return context.map.air.has(cell + frame.down) ||
           (std::abs(across) > 0.5F && context.map.air.has(cell + frame.across * (across < 0 ? -1 : 1)));
}

// Returns how fast the surface in a shore block advances. The sides of a jet slide along without advancing.
float advance_of(const FlowContext& context, int block, Vec velocity) {
    constexpr float slack = 0.6F;  // The normal is only roughly known.
    const auto fill = [&](int x, int y) {
        return context.band.fill(block + y * context.map.layout.stride + x);
    };
    Vec normal;
    for (int each = -1; each <= 1; ++each) {
        normal = normal + Vec{fill(-1, each) - fill(1, each), fill(each, -1) - fill(each, 1)} *
                              (each == 0 ? 2.F : 1.F);
    }
    return (dot(velocity, normal) - slack * std::abs(cross(velocity, normal))) /
           std::max(normal.length(), 1.F);
}

}  // namespace

void absorb_landed(const FlowContext& context, int block) {
    const BlockMap& map = context.map;
    const Point down = context.world.frame().down;
    const bool is_crowded =
        8 * map.counts[block].liquid() > 5 * map.counts[block].room() || context.band.holds_pool(block);
    const bool is_inside =
        map.counts[block].air == 0 && map.counts[block - down.x - down.y * map.layout.stride].air == 0;
    map.for_each_member(block, &BlockCells::flying, [&](Point cell) {
        const Point speed = speed_of(context.cells, cell);
        const bool is_rising = speed.x * down.x + speed.y * down.y < 0;
        // A splash that is on its way out is left to fly.
        if (is_rising && !is_inside && !map.still.has(cell - down)) return;
        if (is_crowded || (!is_rising && map.still.has(cell + down)))
            absorb(context, block, cell, share_of_a_cell);
    });
}

void absorb_all(const FlowContext& context, int block) {
    const BlockMap& map = context.map;
    const bool has_flow = context.flow.marks[block].has(FlowMarks::Carried);
    map.for_each_member(block, &BlockCells::flying, [&](Point cell) {
        absorb(context, block, cell,
               has_flow ? share_of_a_cell : 1.F / static_cast<float>(map.counts[block].still + 1));
    });
    context.flow.mark(block, FlowMarks::Awake);
    context.flow.marks[block].calm = 0;
}

void release_all(const FlowContext& context, int block) {
    context.map.for_each_member(block, &BlockCells::still,
                                [&](Point cell) { release(context, block, cell); });
}

void release_grains(const FlowContext& context) {
    // A surface that rises faster than this many cells a tick throws spray.
    constexpr float spray_speed = 0.9F;
    constexpr float spray_chance = 0.3F;      // for each cell a tick above that
    constexpr float spindrift_chance = 0.1F;  // A foaming crest throws some too.
    const Band& band = context.band;
    const Vec up = context.gravity * (-1 / std::max(context.gravity.length(), 1e-6F));
    const auto visit = [&](int block) {
        FlowMarks& marks = context.flow.marks[block];
        const bool was_carried = marks.has(FlowMarks::Carried);
        const bool is_near = band.ring(block) <= Band::Shore;
        const bool is_film = is_near && band.is_film(block);
        marks.set(FlowMarks::Carried, is_near && !is_film);
        if (!is_near) context.credit[block] = 0;
        if (context.map.counts[block].still == 0) return;
        if (!is_near) return was_carried ? release_all(context, block) : void();
        const Vec velocity = context.velocity_in(block);
        float chance = 0;
        if (!band.is_wet(block) && !context.band.pool_of(block).is_airborne) {
            float rise = dot(velocity, up);
            if (rise > spray_speed) rise = std::min(rise, 1.5F * advance_of(context, block, velocity));
            chance = spray_chance * std::max(rise - spray_speed, 0.F) +
                     spindrift_chance * context.flow.plane(FlowFoam)[block] *
                         std::max(std::abs(cross(velocity, up)) - spray_speed, 0.F);
        }
        if (!is_film && chance <= 0) return;
        context.map.for_each_member(block, &BlockCells::still, [&](Point cell) {
            const std::uint64_t roll = context.dice.turn(2).roll(cell);
            if (fraction_of(roll) < chance) {
                release(context, block, cell, 1.1F + 0.4F * fraction_of(roll >> 16U),
                        up * (2 * fraction_of(roll >> 32U)));
            } else if (is_film && can_run(context, cell, velocity)) {
                release(context, block, cell);
            }
        });
    };
    for (const int block : band.surface) visit(block);
    for (const int block : band.dry) visit(block);
}

}  // namespace scree
