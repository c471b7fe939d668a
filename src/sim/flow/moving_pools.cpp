#include "moving_pools.hpp"

#include "grid/speed.hpp"
#include "transport.hpp"

namespace scree {
namespace {

bool is_speck(const Cells& cells, Point cell) {
    const MaterialId own = *cells.at(cell);
    return std::ranges::count_if(facing_steps, [&](Point step) { return *cells.at(cell + step) == own; }) <=
           3;
}

// Motion sinks a liquid through whatever is lighter. Between two masses of liquid that is left to the flow
// until the pool is calm, or a foam would form before any plume could.
bool is_left_to_sink(const FlowContext& context, int block, Point cell) {
    const Point below = cell + context.world.frame().down;
    const MaterialId under = *context.cells.at(below);
    if (under < context.materials.first_heavy() ||
        under >= context.materials.physics(*context.cells.at(cell)).lighter_below)
        return false;
    return !context.materials.flowing().contains(under) ||
           2 * context.band.pool_of(block).calm > ticks_to_settle || is_speck(context.cells, cell) ||
           is_speck(context.cells, below);
}

}  // namespace

void MovingPools::publish(const FlowContext& context) {
    map_ = &context.map;
    band_ = &context.band;
    if (std::exchange(publications_, publications_ + 1) == 0) bared_ = Zeroed<Bared>(map_->layout.count);
    carried_.emplace(context.world.frame().turned(Rect::of(context.world.size())).size());
    const auto carry_block = [&](int block) { carry(context, block); };
    const auto carry_stretch = [&](BlockRun deep) {
        carry_all(context.world.frame().turned(
            context.cells_of(deep.first).joined(context.cells_of(deep.last - 1))));
    };
    for (const BlockRun run : context.band.buried_runs)
        context.map.split_by_depth(run, carry_stretch, carry_block);
    context.band.for_each_exposed(carry_block);
}

void MovingPools::carry_all(Rect area) {
    for (int left = area.left; left < area.right; left = (left / tile_width + 1) * tile_width) {
        const int count = std::min(area.right - left, tile_width - left % tile_width);
        const Lanes lanes = ~Lanes{0} >> (tile_width - count) << left % tile_width;
        for (int line = area.top; line < area.bottom; ++line) carried_->lanes({left, line}) |= lanes;
    }
}

void MovingPools::carry(const FlowContext& context, int block) {
    const BlockMap& map = context.map;
    const Frame& frame = context.world.frame();
    const auto turned = [&](Point cell) { return Point{frame.place_of(cell), frame.line_of(cell)}; };
    if (!context.flow.marks[block].has(FlowMarks::Carried)) return;
    if (context.band.is_buried(block) && is_emulsion(map, block))
        return context.world.activity.keep_awake(context.corner_of(block));
    // A cell that lies on air, or on more of its own liquid, has nothing to sink through.
    unsigned plain = 0;
    if (frame.down == Point{0, 1} && !map.counts[block].has_borrowed && !map.liquids[block].is_mixed) {
        const BlockCells own = map.cells[block];
        const int below = block + map.layout.stride;
        const unsigned alike =
            map.liquids.kinds[below] == map.liquids.kinds[block] ? map.cells[below].still : 0;
        plain = map.region_of(block) & own.still &
                ((own.still | own.air) >> block_side | (alike | map.cells[below].air) << (3 * block_side));
        Point first = context.corner_of(block);
        for (unsigned rows = plain; rows != 0; rows >>= block_side, ++first.y)
            carried_->lanes(first) |= Lanes{rows & 15U} << (first.x % tile_width);
    }
    map.for_each_member(
        block, [&](const BlockCells& cells) { return cells.still & ~plain; },
        [&](Point cell) {
            if (is_left_to_sink(context, block, cell)) return context.world.activity.keep_awake(cell);
            carried_->insert(turned(cell));
        });
}

int MovingPools::holding(const World& world, Point cell) const {
    if (!any() || !world.materials().flowing().contains(world.material_at(cell))) return 0;
    const int owner = map_->owner_of(cell);
    if (band_->ring(owner) <= Band::Shore && band_->label(owner) != 0) return band_->label(owner);
    const Bared bared = bared_[map_->layout.index(block_of(cell))];
    return bared.publication == publications_ ? bared.pool : 0;
}

StoredLiquid MovingPools::entry_for(int pool, Substance liquid, int cells) const {
    return {map_->layout.place(band_->pools[static_cast<std::size_t>(pool)].anchor) * block_side, liquid,
            cells};
}

void MovingPools::cover(const LeanCells& cells, int pool, Point cell,
                        std::vector<StoredLiquid>& store) const {
    add_to_store(store, entry_for(pool, cells.substance_at(cell), 1));
    const Cells planes = cells.in(Rect::of(cell));
    planes.put(planes.at(cell), blank_cell);
}

Cell MovingPools::bare(const LeanCells& cells, int pool, Point cell, Point like,
                       std::vector<StoredLiquid>& store) {
    bared_[map_->layout.index(block_of(cell))] = {publications_, pool};
    add_to_store(store, entry_for(pool, cells.substance_at(like), -1));
    Cell copy = cells.get(like);
    copy.bytes[VelocityXPlane] = copy.bytes[VelocityYPlane] = 0;
    return copy;
}

}  // namespace scree
