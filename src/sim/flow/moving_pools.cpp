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
    bared_.clear();
    carried_.emplace(context.world.frame().turned(Rect::of(context.world.size())).size());
    const BlockMap& map = context.map;
    const Point down = context.world.frame().down;
    const int below = down.x + down.y * map.layout.stride;
    const auto is_full = [&](int block) {
        return map.cells[block].still == 0xffff && !map.liquids[block].is_mixed;
    };
    // Most blocks are full of one liquid and lie on more of it. They are taken a stretch at a time.
    const auto is_plain = [&](int block) {
        return context.band.is_buried(block) && is_full(block) && is_full(block + below) &&
               map.liquids[block].id == map.liquids[block + below].id && !map.counts[block].has_borrowed;
    };
    for (auto [block, last] : context.band.wet_runs) {
        for (; block < last; ++block) {
            const int first = block;
            while (block < last && is_plain(block)) ++block;
            if (block > first)
                carry_all(context.world.frame().turned(
                    context.cells_of(first).joined(context.cells_of(block - 1))));
            if (block < last) carry(context, block);
        }
    }
    for (const int block : context.band.dry) carry(context, block);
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
    map.for_each_member(block, &BlockCells::still, [&](Point cell) {
        if (is_left_to_sink(context, block, cell)) return context.world.activity.keep_awake(cell);
        carried_->insert(turned(cell));
    });
}

int MovingPools::holding(const World& world, Point cell) const {
    if (!any() || !world.materials().flowing().contains(world.material_at(cell))) return 0;
    if (const auto found = bared_.find(key_of(cell)); found != bared_.end()) return found->second;
    const int owner = map_->owner_of(cell);
    return band_->ring(owner) <= Band::Shore ? band_->label(owner) : 0;
}

void MovingPools::add_to_store(World& world, int pool, Point cell, int cells) const {
    const Point anchor = map_->layout.place(band_->pools[static_cast<std::size_t>(pool)].anchor) * block_side;
    world.flow.add_to_store(
        {anchor, {world.material_at(cell), world.grid.row(OfPlane, cell.y)[cell.x]}, cells});
}

void MovingPools::cover(World& world, Point cell) {
    add_to_store(world, holding(world, cell), cell, 1);
    world.grid.cells().put(world.grid.cells().at(cell), blank_cell);
}

void MovingPools::bare(World& world, Point cell, Point like) {
    const int pool = bared_[key_of(cell)] = holding(world, like);
    add_to_store(world, pool, like, -1);
    const Cells cells = world.grid.cells();
    Cell copy = cells.get(cells.at(like));
    copy.bytes[VelocityXPlane] = copy.bytes[VelocityYPlane] = 0;
    copy.bytes[ShadePlane] =
        static_cast<std::uint8_t>((64 + world.dice(Purpose::Flow).roll(cell) % 128) & ~7U);
    cells.put(cells.at(cell), copy);
}

}  // namespace scree
