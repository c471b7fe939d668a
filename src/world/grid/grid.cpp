#include "grid.hpp"

#include <algorithm>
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
