#include "motion_pass.hpp"

#include "kernels.hpp"

namespace scree {
namespace {

// In cells. Strips that run together are a strip apart. Each reaches into the one between, and may read and
// write back the whole tile row that it reaches.
constexpr int strip_width = 256;
static_assert(strip_width >= 2 * (reach + tile_width));

// With fewer awake tiles than this, waking another thread costs more than it saves.
constexpr int tiles_worth_sharing = 24;

void scan_strip(const Field& field, RowKernel scan_row, int left, int right) {
    const int first_column = Tile::of({left, 0}).column;
    const int last_column = Tile::of({right - 1, 0}).column;
    int tile_row = field.activity.awake().rows();
    while (true) {
        const int above = tile_row - 1;
        tile_row = -1;
        for (int column = first_column; column <= last_column; ++column) {
            tile_row = std::max(tile_row, field.activity.last_due_row(column, above));
        }
        if (tile_row < 0) return;
        const Rect cells = Tile{first_column, tile_row}.cells();
        for (int y = std::min(cells.bottom, field.size.height) - 1; y >= cells.top; --y) {
            scan_row(field, {y, left, right});
        }
    }
}

}  // namespace

void MotionPass::run(World& world, Kernel kernel, ThreadPool& pool) {
    const int awake_tiles = world.activity.awake().count();
    if (awake_tiles == 0) return;
    const Field field{.size = world.size(),
                      .cells = world.grid.cells(),
                      .marks = marks_.view(),
                      .materials = world.materials(),
                      .activity = world.activity,
                      .dice = world.dice(Purpose::Motion),
                      .rightward = world.counters.tick % 2 == 1};
    const RowKernel scan_row = kernel == Kernel::Portable ? portable_kernel() : vector_kernel();

    // The seams shift, so that no place is special, and by chance: marching one way would drag liquids along.
    constexpr int period = 2 * strip_width;
    const int shift = static_cast<int>(field.dice.turn(0).roll({}) % period);
    const int width = world.size().width;
    for (const int phase : {0, 1}) {
        const int start = (shift + phase * strip_width) % period - (strip_width - 1);
        const int strips = (width - start + period - 1) / period;
        const auto run_strip = [&](int strip) {
            const int left = start + strip * period;
            scan_strip(field, scan_row, std::max(left, 0), std::min(left + strip_width, width));
        };
        if (awake_tiles >= tiles_worth_sharing) {
            pool.run(strips, std::ref(run_strip));
        } else {
            for (int strip = 0; strip < strips; ++strip) run_strip(strip);
        }
    }
    tidy(world);
}

// Clears the marks, and whatever left through an open edge.
void MotionPass::tidy(World& world) {
    const Marks::View marks = marks_.view();
    const Rect inside = Rect::of(world.size());
    const bool open = world.settings().edges == Edges::Open;
    world.activity.stirred().for_each([&](Tile tile) {
        marks.clear(tile);
        const Rect around = tile.cells().grown(reach);
        if (!open || around.clipped(inside) == around) return;
        world.grid.fill_padding(around, blank_cell);
        for (const int down : {-1, 0, 1}) {
            for (const int across : {-1, 0, 1}) marks.clear({tile.column + across, tile.row + down});
        }
    });
}

}  // namespace scree
