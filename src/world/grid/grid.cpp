#include "grid.hpp"

#include <algorithm>
#include <cstring>
#include <memory>

#include "limits.hpp"
#include "tiles.hpp"

namespace scree {
namespace {

constexpr int cache_line = 64;

Rect padded_area(Size size) {
    // A row is an odd number of cache lines: with a power of two, a column would crowd one cache set.
    const int tiles = ((size.width + tile_width - 1) / tile_width + 2) | 1;
    // A rule looks `reach` away, and a prefetch further still.
    constexpr int rows = 2 * tile_height;
    return {-tile_width, -rows, (tiles - 1) * tile_width, size.height + rows};
}

}  // namespace

Grid::Grid(Size size) : size_(limits::checked_world_size(size)), padded_(padded_area(size)) {
    cells_.row_stride = padded_.width();
    cells_.plane_stride = cells_.row_stride * (padded_.height() | 1);
    cells_.lead = -cells_.offset({padded_.left, padded_.top});
    const auto bytes = static_cast<std::size_t>(cells_.plane_stride) * bytes_before.back();
    std::size_t room = bytes + cache_line;
    storage_ = Zeroed<std::uint8_t>(static_cast<std::ptrdiff_t>(room));
    void* start = &storage_[0];
    cells_.origin = static_cast<std::uint8_t*>(std::align(cache_line, bytes, start, room)) + cells_.lead;
}

bool Grid::has_extras(Rect area) const {
    // Heat is searched first and colour last, since they are the most and the least likely to be set.
    for (std::size_t turn = 0; uses(motion_planes + turn); ++turn) {
        const std::size_t plane = turn <= HeatPlane - motion_planes ? HeatPlane - turn : motion_planes + turn;
        const int bytes = area.width() * plane_list[plane].bytes;
        std::uint8_t bits = 0;
        for (int y = area.top; y < area.bottom; ++y) {
            const std::uint8_t* const first = cells_.bytes_in(plane, cells_.at({area.left, y}));
            for (int index = 0; index < bytes; ++index) bits |= first[index];
        }
        if (bits != 0) return true;
    }
    return false;
}

// This and the next take eight cells at a time, since most such words are the same as the one before.
void Grid::remap(std::size_t plane, const std::array<std::uint8_t, 256>& to, TileSet& changed) {
    constexpr int word = sizeof(std::uint64_t);
    std::uint64_t before = 0;
    std::uint64_t after = 0;
    for (Point at; at.y < size_.height; ++at.y) {
        std::uint8_t* const cells = cells_.in(plane, cells_.at({0, at.y}));
        for (at.x = 0; at.x + word <= size_.width; at.x += word) {
            if (std::memcmp(cells + at.x, &before, word) != 0) {
                std::memcpy(&before, cells + at.x, word);
                after = 0;
                for (unsigned shift = 0; shift < 64; shift += 8)
                    after |= std::uint64_t{to[before >> shift & 255U]} << shift;
            }
            if (after == before) continue;
            std::memcpy(cells + at.x, &after, word);
            changed.insert(Tile::of(at));
        }
        for (; at.x < size_.width; ++at.x) {
            if (to[cells[at.x]] != cells[at.x]) changed.insert(Tile::of(at));
            cells[at.x] = to[cells[at.x]];
        }
    }
}

void Grid::find_values(std::size_t plane, std::array<bool, 256>& found) const {
    constexpr int word = sizeof(std::uint64_t);
    for (int y = 0; y < size_.height; ++y) {
        const std::uint8_t* const cells = row(plane, y);
        for (int x = 0; x < size_.width; x += word) {
            const int end = std::min(x + word, size_.width);
            if (x > 0 && end == x + word && std::memcmp(cells + x, cells + x - word, word) == 0) continue;
            for (int each = x; each < end; ++each) found[cells[each]] = true;
        }
    }
}

void Grid::fill_padding(Rect area, std::uint8_t material) {
    fill(area.clipped({padded_.left, padded_.top, padded_.right, 0}), material);
    fill(area.clipped({padded_.left, size_.height, padded_.right, padded_.bottom}), material);
    fill(area.clipped({padded_.left, 0, 0, size_.height}), material);
    fill(area.clipped({size_.width, 0, padded_.right, size_.height}), material);
}

void Grid::fill(Rect area, std::uint8_t material) {
    if (area.empty()) return;
    for (std::size_t plane = 0; uses(plane); ++plane) {
        for (int y = area.top; y < area.bottom; ++y)
            std::fill_n(cells_.bytes_in(plane, cells_.at({area.left, y})),
                        area.width() * plane_list[plane].bytes, plane == MaterialPlane ? material : 0);
    }
}

}  // namespace scree
