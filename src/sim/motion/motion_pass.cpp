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

// `strip` is in places and lines.
template <class ScanBand>
void scan_strip(const MotionContext& context, ScanBand scan_band, Rect strip) {
    const Rect cells = context.frame.turned(strip);
    const Tile first = Tile::of({cells.left, cells.top});
    const Tile last = Tile::of({cells.right - 1, cells.bottom - 1});
    const bool rows = context.frame.has_rows();
    const int bands = rows ? last.row + 1 : last.column + 1;
    const int thickness = rows ? tile_height : tile_width;
    for (int turn = 0; turn < bands; ++turn) {
        const int band = context.sign > 0 ? bands - 1 - turn : turn;
        std::uint64_t due = 0;
        if (rows) {
            for (int column = first.column; column <= last.column; ++column) {
                due |= context.activity.due_rows_from({column, band / 64 * 64});
            }
            // Nothing in 64 rows of tiles: on to the next 64.
            if (due == 0) turn += context.sign > 0 ? band % 64 : 63 - band % 64;
            due = due >> (band % 64) & 1U;
        } else {
            for (int row = first.row; row <= last.row; ++row)
                due |= context.activity.is_due({band, row}) ? 1U : 0U;
        }
        if (due == 0) continue;
        scan_band(strip.clipped({strip.left, band * thickness, strip.right, (band + 1) * thickness}));
    }
}

template <class ScanBand>
void scan_strips(const MotionContext& context, ScanBand scan_band, Rect whole, ThreadPool& pool, bool busy) {
    // Whatever falls at a slant would tear on a seam, where the next strip has yet to move out of its way.
    if (context.frame.tilt != 0) return scan_strip(context, scan_band, whole);

    // The seams shift, so that no place is special, and by chance: marching one way would drag liquids along.
    constexpr int period = 2 * strip_width;
    const int shift = static_cast<int>(context.dice.turn(0).roll({}) % period);
    for (const int phase : {0, 1}) {
        const int start = (shift + phase * strip_width) % period - (strip_width - 1);
        const int strips = (whole.right - start + period - 1) / period;
        const auto run_strip = [&](int strip) {
            const int left = start + strip * period;
            scan_strip(context, scan_band, whole.clipped({left, 0, left + strip_width, whole.bottom}));
        };
        pool.run(strips, std::ref(run_strip), busy);
    }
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
    world.find_extras();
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
