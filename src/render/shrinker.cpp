#include "shrinker.hpp"

#include <cstring>

#include "painter.hpp"
#include "threads/thread_pool.hpp"

namespace scree {
namespace {

// Says how the cells along one side are shared out among its pixels.
struct ShrunkSide {
    int cells;
    int pixels;

    [[nodiscard]] int first_cell_of(int pixel) const { return pixel * cells / pixels; }
    [[nodiscard]] int pixel_of(int cell) const { return ((cell + 1) * pixels - 1) / cells; }
    // Returns the first pixel that starts at the cell or after it.
    [[nodiscard]] int first_pixel_from(int cell) const {
        return std::min((cell * pixels + cells - 1) / cells, pixels);
    }
};

// Holds the least and the most of each channel of a row of colours, as plain bytes so that loops vectorise.
class ChannelRanges {
public:
    // A spare colour at the end lets the row be read one place past its last.
    explicit ChannelRanges(std::size_t colours)
        : bytes_(colours * sizeof(Colour)), least_(bytes_ + sizeof(Colour)), most_(least_.size()) {}

    [[nodiscard]] const std::uint8_t* least(int colour) const {
        return least_.data() + colour * int{sizeof(Colour)};
    }
    [[nodiscard]] const std::uint8_t* most(int colour) const {
        return most_.data() + colour * int{sizeof(Colour)};
    }

    void take(const std::uint8_t* least, const std::uint8_t* most, bool afresh) {
        if (afresh) {
            std::memcpy(least_.data(), least, bytes_);
            std::memcpy(most_.data(), most, bytes_);
            return;
        }
        std::uint8_t* const lows = least_.data();
        std::uint8_t* const highs = most_.data();
        const std::size_t count = bytes_;
        for (std::size_t i = 0; i < count; ++i) lows[i] = std::min(lows[i], least[i]);
        for (std::size_t i = 0; i < count; ++i) highs[i] = std::max(highs[i], most[i]);
    }

    void write_middles(Colour* colours) const {
        auto* const out = reinterpret_cast<std::uint8_t*>(colours);
        const std::uint8_t* const lows = least_.data();
        const std::uint8_t* const highs = most_.data();
        const std::size_t count = bytes_;
        for (std::size_t i = 0; i < count; ++i)
            out[i] = static_cast<std::uint8_t>((lows[i] + highs[i] + 1) / 2);
    }

private:
    std::size_t bytes_;
    std::vector<std::uint8_t> least_;
    std::vector<std::uint8_t> most_;
};

}  // namespace

Shrinker::Shrinker(Size cells, Size pixels)
    : cells_(cells), picture_{pixels, std::vector<Colour>(static_cast<std::size_t>(pixels.area()))} {}

// A pixel is `narrow` cells wide or one more. Both are worked out for every column, which vectors do cheaply,
// and each pixel then picks its own.
void Shrinker::shrink(const Colour* cells, std::ptrdiff_t pitch, Rect pixels) {
    const ShrunkSide across{cells_.width, picture_.size.width};
    const ShrunkSide down{cells_.height, picture_.size.height};
    const int narrow = across.cells / across.pixels;
    const int left = across.first_cell_of(pixels.left);
    const int width = across.first_cell_of(pixels.right) - left;
    const int starts = width - narrow + 1;
    std::vector<int> picks;
    picks.reserve(static_cast<std::size_t>(pixels.width()));
    for (int x = pixels.left, first = left; x < pixels.right; ++x) {
        const int next = across.first_cell_of(x + 1);
        picks.push_back(first - left + (next - first > narrow ? starts : 0));
        first = next;
    }
    ChannelRanges columns(static_cast<std::size_t>(width));
    ChannelRanges blocks(static_cast<std::size_t>(starts));
    std::vector<Colour> middles(2 * static_cast<std::size_t>(starts));
    for (int y = pixels.top; y < pixels.bottom; ++y) {
        const int top = down.first_cell_of(y);
        const int bottom = down.first_cell_of(y + 1);
        for (int row = top; row < bottom; ++row) {
            const auto* const bytes = reinterpret_cast<const std::uint8_t*>(cells + row * pitch + left);
            columns.take(bytes, bytes, row == top);
        }
        for (int x = 0; x <= narrow; ++x) {
            if (x == narrow) blocks.write_middles(middles.data());
            blocks.take(columns.least(x), columns.most(x), x == 0);
        }
        blocks.write_middles(middles.data() + starts);
        Colour* out = picture_.pixels.data() + y * picture_.size.width + pixels.left;
        for (const int pick : picks) *out++ = middles[static_cast<std::size_t>(pick)];
    }
}

void Shrinker::shrink_all(const Colour* cells, std::ptrdiff_t pitch) {
    shrink(cells, pitch, Rect::of(picture_.size));
}

// Each row of tiles makes the rows of pixels that start in it, so that no two threads write one pixel.
std::vector<Rect> Shrinker::catch_up(const Painter& painter, const TileSet& changed, ThreadPool& pool) {
    const ShrunkSide across{cells_.width, picture_.size.width};
    const ShrunkSide down{cells_.height, picture_.size.height};
    std::vector<std::vector<Rect>> bands(static_cast<std::size_t>(changed.rows()));
    const auto shrink_band = [&](int row) {
        const int top = down.first_pixel_from(row * tile_height);
        const int bottom = down.first_pixel_from((row + 1) * tile_height);
        if (top == bottom) return;
        std::vector<Rect>& runs = bands[static_cast<std::size_t>(row)];
        for (int left = 0; left < cells_.width; left += tile_width) {
            const Rect cells{left, down.first_cell_of(top), std::min(left + tile_width, cells_.width),
                             down.first_cell_of(bottom)};
            if (!any_tile_in(cells, [&](Tile tile) { return changed.contains(tile); })) continue;
            const Rect run{across.pixel_of(cells.left), top, across.pixel_of(cells.right - 1) + 1, bottom};
            if (runs.empty() || runs.back().right < run.left) runs.push_back(run);
            runs.back().right = run.right;
        }
        for (const Rect run : runs) shrink(painter.pixel({0, 0}), painter.pitch(), run);
    };
    constexpr int worth_sharing = 128;  // tiles
    if (!changed.empty()) pool.run(changed.rows(), std::ref(shrink_band), changed.count() >= worth_sharing);
    std::vector<Rect> made;
    for (const std::vector<Rect>& runs : bands) made.insert(made.end(), runs.begin(), runs.end());
    return made;
}

}  // namespace scree
