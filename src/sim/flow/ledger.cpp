#include "ledger.hpp"

#include "cell_maker.hpp"

namespace scree {
namespace {

// Visits the points in growing squares round `middle`, until `visit` returns true.
template <class Visit>
bool search_outward(Point middle, int furthest, Visit visit) {
    for (int radius = 0; radius <= furthest; ++radius) {
        for (int y = -radius; y <= radius; ++y) {
            for (int x = -radius; x <= radius; x += std::abs(y) == radius ? 1 : 2 * radius) {
                if (visit(middle + Point{x, y})) return true;
            }
        }
    }
    return false;
}

// Liquid that crosses an open edge is a surplus, which the surface then gives up.
void count_outflow(const FlowContext& context, std::span<Ledger> ledgers) {
    const BlockMap& map = context.map;
    if (context.world.settings().edges != Edges::Open) return;
    for (const int block : context.band.surface) {
        float outflow = 0;
        map.for_each_side(block, [&](int neighbour, std::size_t axis, int face, float sign) {
            if (!map.layout.blocks.contains(map.layout.place(neighbour)))
                outflow +=
                    std::max(sign * context.speeds[axis][face], 0.F) * map.apertures[axis][face] * block_side;
        });
        if (outflow == 0) continue;
        int leaving = cells_moved(outflow * std::min(context.band.fill(block), 1.F),
                                  fraction_of(context.dice.turn(3).roll(context.corner_of(block))));
        Substance liquid;
        map.for_each_member(block, &BlockCells::still,
                            [&](Point cell) { liquid = context.substance_at(cell); });
        if (liquid.id == empty_id) leaving = 0;
        ledgers[static_cast<std::size_t>(context.band.label(block))][liquid].debt -= leaving;
        context.band.pool_of(block).stored -= leaving;
    }
}

}  // namespace

std::vector<Ledger> open_ledgers(const FlowContext& context) {
    constexpr int furthest = 4;  // blocks
    Band& band = context.band;
    std::vector<Ledger> ledgers(band.pools.size());
    std::erase_if(context.flow.store, [&](const StoredLiquid& stored) {
        if (context.flow.marks_at(stored.at).has(FlowMarks::Trapped) &&
            !band.has(context.flow.block_at(stored.at)))
            return false;
        return search_outward(block_of(stored.at), furthest, [&](Point place) {
            const int block = context.map.layout.index(place);
            if (!band.is_wet(block)) return false;
            ledgers[static_cast<std::size_t>(band.label(block))][stored.liquid].debt += stored.cells;
            band.pool_of(block).stored += stored.cells;
            return true;
        });
    });
    count_outflow(context, ledgers);
    return ledgers;
}

void close_ledgers(const FlowContext& context, std::span<const Ledger> ledgers) {
    for (auto pool = context.band.pools.begin(); const Ledger& ledger : ledgers) {
        pool->stored = 0;
        for (const Ledger::Entry& entry : ledger.entries) {
            if (entry.debt != 0)
                add_to_store(context.flow.store, {context.corner_of(pool->anchor), entry.liquid, entry.debt});
            pool->stored += entry.debt;
        }
        ++pool;
    }
}

void pay_out_store(World& world) {
    constexpr int furthest = 32;  // cells
    std::erase_if(world.flow.store, [&](StoredLiquid& stored) {
        if (world.flow.marks_at(stored.at).has(FlowMarks::Awake | FlowMarks::Trapped)) return false;
        if (stored.cells > 0) world.grid.use(CellMaker(world).make(stored.liquid, {}, 0).last_plane());
        const Cells cells = world.grid.cells();
        const CellMaker maker(world);
        return search_outward(stored.at, furthest, [&](Point at) {
            if (world.size().contains(at) &&
                *cells.at(at) == (stored.cells > 0 ? empty_id : stored.liquid.id)) {
                const auto noise = static_cast<std::uint8_t>(world.dice(Purpose::Flow).roll(at));
                cells.put(cells.at(at), stored.cells > 0 ? maker.make(stored.liquid, at, noise) : blank_cell);
                stored.cells += stored.cells > 0 ? -1 : 1;
                world.activity.wake_motion(Rect::of(at));
            }
            return stored.cells == 0;
        });
    });
}

}  // namespace scree
