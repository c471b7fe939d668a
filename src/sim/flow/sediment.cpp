#include "sediment.hpp"

#include "staircase.hpp"

namespace scree {
namespace {

bool is_pooled(const FlowContext& context, Point cell) {
    return context.map.still.has(cell) && context.materials.flowing().contains(*context.cells.at(cell));
}

// Moves the cell as far along `by` as there is liquid to trade places with.
void drift(const FlowContext& context, Point cell, Point by) {
    Point landing = cell;
    walk_staircase(cell, by, [&](Point at) {
        if (is_pooled(context, at)) landing = at;
        return context.map.passable.has(at);
    });
    if (landing != cell) context.lean.trade(cell, landing);
}

Point rounded(Vec velocity, std::uint64_t roll) {
    return {cells_moved(velocity.x, fraction_of(roll)), cells_moved(velocity.y, fraction_of(roll >> 16U))};
}

void erode(const FlowContext& context, int block) {
    // A current of this many cells a tick lifts sand. Heavier grains need more, by the root of their density.
    constexpr float least_speed = 0.55F;
    constexpr float density_of_sand = 1600;
    constexpr float chance = 0.6F;  // for each cell a tick above that
    const Vec velocity = context.velocity_in(block);
    if (dot(velocity, velocity) < least_speed * least_speed / 2) return;
    const Frame& frame = context.world.frame();
    const Point downstream = frame.across * (dot(velocity, Vec::of(frame.across)) < 0 ? -1 : 1);
    const Dice dice = context.dice.turn(4);
    context.map.for_each_member(block, &BlockCells::still, [&](Point cell) {
        if (context.map.passable.has(cell + frame.down) && context.map.passable.has(cell + downstream))
            return;
        const std::uint64_t roll = dice.roll(cell);
        const Point bed = cell + ((roll >> 32U & 1U) != 0 ? frame.down : downstream);
        const Physics& grain = context.materials.physics(*context.cells.at(bed));
        if (grain.state != State::Powder || context.map.passable.has(bed) || !is_pooled(context, cell))
            return;
        if (fraction_of(roll) >=
            chance * (velocity.length() - least_speed * std::sqrt(grain.density / density_of_sand)))
            return;
        context.lean.trade(bed, cell);
        drift(context, cell,
              rounded(velocity, roll >> 33U) - frame.down * static_cast<int>(1 + (roll >> 16U) % 7));
    });
}

}  // namespace

void carry_sediment(const FlowContext& context) {
    constexpr float turbulence = 1.2F;
    constexpr float bubble_speed = 0.8F;  // cells a tick
    const BlockMap& map = context.map;
    const Band& band = context.band;
    if (!map.may_have_specks(context.world)) return;
    const Vec rise = context.gravity.no_longer_than(flow_gravity) * (-bubble_speed / flow_gravity);
    const auto carry = [&](int block) {
        const BlockCells& cells = map.cells[block];
        const bool is_walled = cells.passable != 0xffff || band.openness(block) < 4;
        if ((!is_walled && (cells.afloat() | cells.gas) == 0) || band.ring(block) > Band::Shore) return;
        const Point corner = context.corner_of(block);
        const auto adrift = [&](const BlockCells& each) {
            return each.afloat() | (band.is_wet(block) ? each.gas : 0U);
        };
        map.for_each_member(block, adrift, [&](Point cell) {
            const MaterialId id = *context.cells.at(cell);
            if (id == empty_id || context.materials.flowing().contains(id) ||
                !context.world.size().contains(cell))
                return;
            const std::uint64_t roll = context.dice.turn(5).roll(cell);
            const Vec velocity = context.velocity_in(block, cell - corner);
            // Eddies too small for the blocks toss things about, and so keep them up while the current lasts.
            const Vec toss = velocity.turned() * (turbulence * (2 * fraction_of(roll >> 32U) - 1));
            drift(context, cell,
                  rounded(velocity + toss + (id < context.materials.first_heavy() ? rise : Vec{}), roll));
        });
        if (is_walled) erode(context, block);
    };
    for (const BlockRun run : band.wet_runs)
        map.split_by_depth(
            run, [](BlockRun /*deep*/) {}, carry);
    std::ranges::for_each(band.dry, carry);
}

}  // namespace scree
