#include "transposed_copy.hpp"

#include <cstring>
#include <functional>

#include "threads/thread_pool.hpp"

namespace scree {
namespace {

constexpr int transposed_at_once = 16;  // This is the side of the blocks that are turned over, in cells.
using SixteenBytes = std::uint8_t __attribute__((vector_size(transposed_at_once)));

Rect transposed(Rect area) {
    return {area.top, area.left, area.bottom, area.right};
}

// Four perfect shuffles of sixteen rows make columns of them.
void transpose_bytes(const std::uint8_t* from, std::ptrdiff_t from_stride, std::uint8_t* to,
                     std::ptrdiff_t to_stride) {
    std::array<SixteenBytes, transposed_at_once> rows;
#pragma GCC unroll 16
    for (SixteenBytes& row : rows) std::memcpy(&row, std::exchange(from, from + from_stride), sizeof(row));
#pragma GCC unroll 4
    for (int round = 0; round < 4; ++round) {
        const auto before = rows;
#pragma GCC unroll 8
        for (std::size_t pair = 0; pair < rows.size() / 2; ++pair) {
            const SixteenBytes upper = before[pair];
            const SixteenBytes lower = before[pair + rows.size() / 2];
            rows[2 * pair] =
                __builtin_shufflevector(upper, lower, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
            rows[2 * pair + 1] = __builtin_shufflevector(upper, lower, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28,
                                                         13, 29, 14, 30, 15, 31);
        }
    }
#pragma GCC unroll 16
    for (const SixteenBytes& row : rows) std::memcpy(std::exchange(to, to + to_stride), &row, sizeof(row));
}

void transpose_words(const std::uint8_t* from, std::ptrdiff_t from_stride, std::uint8_t* to,
                     std::ptrdiff_t to_stride) {
    constexpr int word = sizeof(std::uint32_t);
    for (int y = 0; y < transposed_at_once; ++y) {
        for (int x = 0; x < transposed_at_once; ++x)
            std::memcpy(to + (x * to_stride + y) * word, from + (y * from_stride + x) * word, word);
    }
}

// The area is in the cells of `from`. Its last blocks may reach into the padding, which is alike on both
// sides.
void transpose(const Cells& from, const Cells& to, Rect area, std::size_t planes) {
    for (std::size_t plane = 0; plane < planes; ++plane) {
        // The processor does not foresee so many rows, and would wait for each in turn.
        for (int y = area.top; y < area.bottom; ++y)
            __builtin_prefetch(from.bytes_in(plane, from.at({area.left, y})));
        for (int x = area.left; x < area.right; ++x)
            __builtin_prefetch(to.bytes_in(plane, to.at({area.top, x})), 1);
    }
    for (std::size_t plane = 0; plane < planes; ++plane) {
        const std::size_t other = plane == VelocityXPlane   ? std::size_t{VelocityYPlane}
                                  : plane == VelocityYPlane ? std::size_t{VelocityXPlane}
                                                            : plane;
        for (int y = area.top; y < area.bottom; y += transposed_at_once) {
            for (int x = area.left; x < area.right; x += transposed_at_once) {
                const std::uint8_t* const source = from.bytes_in(plane, from.at({x, y}));
                std::uint8_t* const target = to.bytes_in(other, to.at({y, x}));
                if (plane_list[plane].bytes == 1) {
                    transpose_bytes(source, from.row_stride, target, to.row_stride);
                } else {
                    transpose_words(source, from.row_stride, target, to.row_stride);
                }
            }
        }
    }
}

}  // namespace

TransposedCopy::TransposedCopy(Size world)
    : grid_({world.height, world.width}),
      marks_(grid_.size()),
      activity_(grid_.size()),
      with_extras_(grid_.size()),
      squares_across_((world.height - 1) / side + 1),
      is_fetched_(static_cast<std::size_t>(squares_across_ * ((world.width - 1) / side + 1))) {
    activity_.set_margin({look_ahead, 1});
}

Rect TransposedCopy::cells_of(std::size_t square) const {
    const auto index = static_cast<int>(square);
    return Rect::at(Point{index % squares_across_, index / squares_across_} * side, {side, side})
        .clipped(Rect::of(grid_.size()));
}

MotionSurface TransposedCopy::begin(World& world) {
    // It takes up the same planes as the world, so that none is read beyond what is fetched.
    if (grid_.cells().planes > world.grid.cells().planes) *this = TransposedCopy(world.size());
    grid_.use(world.grid.cells().planes - 1);
    const MaterialId outside = *world.grid.cells().at({-1, -1});
    if (std::exchange(padding_, outside) != outside) grid_.fill_padding(outside);
    TileSet& outdated = world.activity.uncopied();
    outdated.for_each([&](Tile tile) { is_fetched_[square_at(transposed(tile.cells()).first())] = 0; });
    outdated.clear();
    TileSet due = world.activity.awake();
    due.insert(world.activity.woken());
    TileSet due_here(grid_.size());
    due.for_each([&](Tile tile) { due_here.insert(transposed(tile.cells())); });
    activity_.begin_with(due_here);
    Frame frame = world.frame();
    frame.down = {0, frame.sign()};
    frame.across = {1, 0};
    return {grid_, marks_.view(), activity_, with_extras_, frame, true};
}

void TransposedCopy::fetch(World& world, Rect area) {
    area = area.clipped(Rect::of(grid_.size()));
    for (int row = area.top / side; row * side < area.bottom; ++row) {
        for (int column = area.left / side; column * side < area.right; ++column) {
            const auto square = square_at(Point{column, row} * side);
            if (std::exchange(is_fetched_[square], 1) != 0) continue;
            const Rect cells = cells_of(square);
            // Extras that the copy had on an earlier tick must be overwritten too.
            const bool has_extras = world.with_extras.meets(transposed(cells));
            const bool had_extras = with_extras_.meets(cells);
            transpose(world.grid.cells(), grid_.cells(), transposed(cells),
                      has_extras || had_extras ? grid_.cells().planes : motion_planes);
            has_extras ? with_extras_.insert(cells) : with_extras_.erase(cells);
        }
    }
}

void TransposedCopy::put_back(World& world, ThreadPool& pool, bool worth_sharing) {
    const auto put_back_square = [&](int index) {
        const auto square = static_cast<std::size_t>(index);
        const Rect cells = cells_of(square);
        if (is_fetched_[square] == 0 || !activity_.woken().meets(cells)) return;
        const bool has_extras = with_extras_.meets(cells);
        transpose(grid_.cells(), world.grid.cells(), cells,
                  has_extras ? grid_.cells().planes : motion_planes);
        if (has_extras) world.activity.written().insert(transposed(cells));
    };
    pool.run(static_cast<int>(is_fetched_.size()), std::ref(put_back_square), worth_sharing);
    TileSet woken(world.size());
    activity_.woken().for_each([&](Tile tile) { woken.insert(transposed(tile.cells())); });
    woken.for_each([&](Tile tile) { world.activity.keep_awake(tile.cells().first()); });
    world.find_extras(pool);
}

}  // namespace scree
