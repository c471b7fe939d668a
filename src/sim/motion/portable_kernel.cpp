#include "kernels.hpp"
#include "mover.hpp"

namespace scree {
namespace {

// Covers the places of a line from `first` up to, but not including, `last`.
struct StripLine {
    int line;
    int first;
    int last;
};

// Calls visit(place) for each loose cell that has yet to move, in the tiles that are due when it gets there.
template <class Visit>
void sweep(const MotionContext& context, StripLine strip, bool forward, Visit visit) {
    const int tile_length = context.frame.has_rows() ? tile_width : tile_height;
    const std::uint8_t* const line = context.cells.at(context.frame.cell(0, strip.line));
    const int first_tile = strip.first / tile_length;
    const int last_tile = (strip.last - 1) / tile_length;
    for (int turn = 0; turn <= last_tile - first_tile; ++turn) {
        const int start = (forward ? first_tile + turn : last_tile - turn) * tile_length;
        if (!context.activity.is_due(Tile::of(context.frame.cell(start, strip.line)))) continue;
        const int first = std::max(start, strip.first);
        const int last = std::min(start + tile_length, strip.last);
        for (int i = 0; i < last - first; ++i) {
            const int place = forward ? first + i : last - 1 - i;
            const MaterialId material = line[place * context.across];
            if (material != empty_id && material < context.first_solid) visit(place);
        }
    }
}

void scan_line(const MotionContext& context, StripLine strip) {
    const std::uint8_t* const luck = context.luck_of(strip.line);
    const auto mover = [&](int place) {
        return Mover(context, context.frame.cell(place, strip.line), luck[place]);
    };
    const auto heading = [&](int place) {
        return static_cast<std::int8_t>(
            context.cells.at(context.frame.cell(place, strip.line))[context.across_speed]);
    };
    bool any = false;
    bool any_heading = false;
    sweep(context, strip, true, [&](int place) {
        any = true;
        any_heading = any_heading || heading(place) != 0;
        if (context.frame.tilt == 0 && context.frame.strength != 0) mover(place).drop();
    });
    if (!any) return;
    for (const bool forward : {context.rightward, !context.rightward}) {
        if (!any_heading) break;
        sweep(context, strip, forward, [&](int place) {
            if (forward ? heading(place) < 0 : heading(place) > 0) mover(place).act();
        });
    }
    sweep(context, strip, context.rightward, [&](int place) { mover(place).act(); });
}

void scan_band(const MotionContext& context, Rect band) {
    for (int i = 0; i < band.height(); ++i) {
        scan_line(context, {context.sign > 0 ? band.bottom - 1 - i : band.top + i, band.left, band.right});
    }
}

}  // namespace

BandKernel portable_kernel() {
    return scan_band;
}

}  // namespace scree
