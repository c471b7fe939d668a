#include "gif_screen.hpp"

#include <unordered_map>
#include <unordered_set>

#include "colour_table.hpp"

namespace scree {
namespace {

constexpr std::size_t gif_colours = 256;

// Ordered dithering uses this Bayer matrix. It is fixed to the picture, so that the dither does not crawl.
constexpr std::array<std::array<std::uint8_t, 4>, 4> dither_ranks{
    {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}};

bool has_few_colours(const Picture& picture) {
    std::unordered_set<Colour> seen;
    Colour last = ~picture.pixels.front();
    for (const Colour pixel : picture.pixels) {
        if (pixel == last) continue;
        last = pixel;
        seen.insert(pixel);
        if (seen.size() > gif_colours) return false;
    }
    return true;
}

// A stale run is a row of adjacent pixels that show one colour and should show another.
struct StaleRun {
    Point first;
    int length;
    std::uint32_t wanted;  // an index into the colours
};

struct StalePixels {
    std::vector<StaleRun> runs;
    std::vector<ColourCount> colours;
};

// Finds the pixels that are further from the frame than `tolerance`. Where the frame is the same as
// `earlier`, which may be null, any error counts.
StalePixels stale_pixels(const Picture& frame, const Colour* shown, int tolerance,
                         const Colour* earlier = nullptr) {
    StalePixels stale;
    std::unordered_map<Colour, std::uint32_t> index_of;
    const int width = frame.size.width;
    const Colour* wanted = frame.pixels.data();
    for (int y = 0; y < frame.size.height; ++y, wanted += width, shown += width) {
        for (int x = 0, end = 0; x < width; x = end) {
            end = x + 1;
            while (end < width && wanted[end] == wanted[x] && shown[end] == shown[x]) ++end;
            const bool at_rest = earlier != nullptr && earlier[y * width + x] == wanted[x];
            if (colour_distance(wanted[x], shown[x]) <= (at_rest ? 0 : tolerance)) continue;
            const auto [entry, is_new] = index_of.try_emplace(wanted[x], stale.colours.size());
            if (is_new) stale.colours.push_back({wanted[x], 0});
            stale.colours[entry->second].pixels += static_cast<std::uint32_t>(end - x);
            stale.runs.push_back({{x, y}, end - x, entry->second});
        }
    }
    return stale;
}

}  // namespace

GifPatch GifScreen::patch_to(const Picture& frame) {
    // Glow moves most of a picture by a level or two on every tick, which no one can see.
    constexpr int unseen = distance_of_levels(2);
    constexpr int every_pixel = -1;
    const bool exact = has_few_colours(frame);
    bool whole = shown_.empty();
    shown_.resize(frame.pixels.size());
    const bool tidying = frames_++ % frames_a_tidying == 0;
    StalePixels stale = stale_pixels(frame, shown_.data(),
                                     whole   ? every_pixel
                                     : exact ? 0
                                             : unseen,
                                     tidying && !whole ? at_last_tidying_.data() : nullptr);
    if (tidying) at_last_tidying_ = frame.pixels;
    if (exact && !whole && stale.colours.size() == gif_colours) {
        whole = true;  // No index is left for transparency.
        stale = stale_pixels(frame, shown_.data(), every_pixel);
    }
    if (stale.runs.empty()) return GifPatch::blank();

    const ColourTable table(stale.colours, whole ? gif_colours : gif_colours - 1);
    std::vector<ColourTable::Mix> mixes;
    mixes.reserve(stale.colours.size());
    for (const ColourCount& each : stale.colours) mixes.push_back(table.mix_for(each.colour));

    GifPatch patch{Rect::of(stale.runs.front().first), table.colours(), {}, {}};
    for (const StaleRun& run : stale.runs)
        patch.area = patch.area.joined(Rect::at(run.first, {run.length, 1}));
    if (!whole) patch.clear = static_cast<std::uint8_t>(patch.colours.size());
    patch.indices.assign(static_cast<std::size_t>(patch.area.size().area()), patch.clear.value_or(0));

    for (const StaleRun& run : stale.runs) {
        const Colour wanted = stale.colours[run.wanted].colour;
        const ColourTable::Mix mix = mixes[run.wanted];
        const auto& ranks = dither_ranks[static_cast<std::size_t>(run.first.y / scale_ % 4)];
        const Point within = run.first - patch.area.first();
        Colour* const shown = shown_.data() + run.first.y * size_.width + run.first.x;
        std::uint8_t* const indices = patch.indices.data() + within.y * patch.area.width() + within.x;
        const int error = colour_distance(*shown, wanted);
        for (int x = 0; x < run.length; ++x) {
            const bool second = ranks[static_cast<std::size_t>((run.first.x + x) / scale_ % 4)] < mix.part;
            const std::uint8_t index = second ? mix.second : mix.first;
            // A slight gain is not worth its bytes.
            if (!whole && 2 * colour_distance(patch.colours[index], wanted) >= error) continue;
            indices[x] = index;
            shown[x] = patch.colours[index];
        }
    }
    return patch;
}

}  // namespace scree
