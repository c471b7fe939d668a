#include "motion_pass.hpp"

#include "flow/moving_pools.hpp"
#include "kernels.hpp"

namespace scree {
namespace {

// In cells. Strips that run together are a strip apart. Each reaches into the one between, and may read and
// write back the whole tile row that it reaches.
constexpr int strip_width = 256;
static_assert(strip_width >= 2 * (reach + tile_width));

// With fewer awake tiles than this, waking another thread costs more than it saves.
constexpr int tiles_worth_sharing = 24;

// A strip is scanned from its lowest line up. It may follow its neighbours, and keeps so far behind them that
// the result is as if they had finished.
struct Strip {
    Rect area;  // in places and lines
    std::array<const Strip*, 2> leaders{};
    Milestone lines_done{};
};
constexpr int all_lines = std::numeric_limits<int>::max() / 2;

template <class ScanBand>
void scan_strip(const MotionContext& context, ScanBand scan_band, Strip& strip) {
    const Rect cells = context.frame.turned(strip.area);
    const Tile first = Tile::of(cells.first());
    const Tile last = Tile::of(cells.last());
    const bool rows = context.frame.has_rows();
    const int bands = rows ? last.row + 1 : last.column + 1;
    const int thickness = rows ? tile_height : tile_width;
    // Sideways, the tiles that a band reads and wakes are a tile's width thick.
    const int lag = rows && !context.is_transposed ? 4 * tile_height : 3 * tile_width;  // lines
    int lead = 0;
    for (int turn = 0; turn < bands; ++turn) {
        if (const int needed = (turn + 1) * thickness + lag; lead < needed) {
            lead = all_lines;
            for (const Strip* const leader : strip.leaders) {
                if (leader != nullptr) lead = std::min(lead, leader->lines_done.wait_for(needed));
            }
        }
        const int band = context.sign > 0 ? bands - 1 - turn : turn;
        std::uint64_t due = 0;
        if (rows) {
            for (int column = first.column; column <= last.column; ++column) {
                due |= context.activity.due_rows_from({column, band / 64 * 64});
            }
            // Nothing in 64 rows of tiles: on to the next 64.
            if (due == 0 && lead == all_lines) turn += context.sign > 0 ? band % 64 : 63 - band % 64;
            due = due >> (band % 64) & 1U;
        } else {
            for (int row = first.row; row <= last.row; ++row)
                due |= context.activity.is_due({band, row}) ? 1U : 0U;
        }
        if (due == 0) continue;
        scan_band(strip.area.clipped(
            {strip.area.left, band * thickness, strip.area.right, (band + 1) * thickness}));
        strip.lines_done.reach((turn + 1) * thickness);
    }
    strip.lines_done.reach(all_lines);
}

// Under upright gravity the odd strips follow the even. Under a tilt each follows the one downhill of it,
// which must move out of the way of what falls at a slant.
template <class ScanBand>
void scan_strips(const MotionContext& context, ScanBand scan_band, Rect whole, ThreadPool& pool, bool busy) {
    // The seams shift, so that no place is special, and by chance: marching one way would drag liquids along.
    const int shift = static_cast<int>(context.dice.turn(0).roll({}) % (2 * strip_width));
    const int start = shift % strip_width - (strip_width - 1);
    std::vector<Strip> strips(
        static_cast<std::size_t>((whole.right - start + strip_width - 1) / strip_width));
    const int count = static_cast<int>(strips.size());
    const auto strip_at = [&](int index) {
        return index >= 0 && index < count ? &strips[static_cast<std::size_t>(index)] : nullptr;
    };
    std::vector<Strip*> order;
    for (int index = 0; index < count; ++index) {
        Strip& strip = *order.emplace_back(strip_at(index));
        strip.area =
            whole.clipped({start + index * strip_width, 0, start + (index + 1) * strip_width, whole.bottom});
        if (context.frame.tilt != 0) {
            strip.leaders = {strip_at(index + sign_of(context.frame.tilt))};
        } else if (index % 2 != shift / strip_width) {
            strip.leaders = {strip_at(index - 1), strip_at(index + 1)};
        }
    }
    if (context.frame.tilt > 0) std::ranges::reverse(order);
    if (context.frame.tilt == 0)
        std::stable_partition(order.begin(), order.end(), [](const Strip* strip) {
            return strip->leaders == decltype(strip->leaders){};
        });
    // Strips start in this order whichever job takes them, so none waits for one that has not started.
    std::atomic<std::size_t> started = 0;
    const auto run_next = [&](int /*job*/) { scan_strip(context, scan_band, *order[started++]); };
    pool.run(count, std::ref(run_next), busy);
}

// Clears the marks, and whatever left through an open edge.
void tidy(const MotionSurface& surface, Edges edges, ThreadPool& pool, bool busy) {
    const TileSet& woken = surface.activity.woken();
    // This is shared out so that each column's marks stay in the cache of the core that uses them.
    const auto clear_column = [&](int column) {
        woken.for_each_in(column, [&](Tile tile) { surface.marks.clear(tile); });
    };
    pool.run(woken.columns(), std::ref(clear_column), busy);
    if (edges != Edges::Open) return;

    const Rect inside = Rect::of(surface.grid.size());
    woken.for_each([&](Tile tile) {
        const Rect around = tile.cells().grown(reach);
        if (around.clipped(inside) == around) return;
        surface.grid.fill_padding(around, empty_id);
        for (const int down : {-1, 0, 1}) {
            for (const int across : {-1, 0, 1}) surface.marks.clear({tile.column + across, tile.row + down});
        }
    });
}

// Each tile that had extras is looked at again now and then, in case they have gone.
void forget_some_extras(World& world) {
    constexpr std::uint64_t ticks_between_looks = 16;
    world.with_extras.for_each([&](Tile tile) {
        const bool is_due =
            (world.counters.tick + static_cast<std::uint64_t>(tile.row)) % ticks_between_looks == 0;
        if (is_due && world.activity.is_due(tile) && !world.grid.has_extras(tile.cells()))
            world.with_extras.erase(tile);
    });
}

}  // namespace

void MotionPass::run(const Tick& tick) {
    World& world = tick.world;
    const int awake_tiles = world.activity.awake().count();
    if (awake_tiles == 0 || world.has_field()) return;
    forget_some_extras(world);
    world.find_extras(tick.pool);
    const bool busy = awake_tiles >= tiles_worth_sharing;
    const bool vectors = tick.tuning.kernel == Kernel::Auto;
    const bool transposes = vectors && !world.frame().has_rows();
    if (!transposes) transposed_.reset();
    if (transposes && !transposed_) transposed_.emplace(world.size());
    const MotionSurface surface = transposes ? transposed_->begin(world)
                                             : MotionSurface{world.grid, marks_.view(), world.activity,
                                                             world.with_extras, world.frame()};
    const MotionContext context(world, surface, tick.moving_pools.carried());
    const BandKernel kernel = vectors ? vector_kernel() : portable_kernel();
    const auto scan_band = [&](Rect band) {
        if (transposes) transposed_->fetch(world, band.grown(reach));
        kernel(context, band);
    };
    scan_strips(context, scan_band, context.frame.turned(Rect::of(surface.grid.size())), tick.pool, busy);
    tidy(surface, world.settings().edges, tick.pool, busy);
    if (transposes) transposed_->put_back(world, tick.pool, busy);
}

}  // namespace scree
