// Attractors and repellers bend the paths of loose cells.
#include <cmath>

#include "machines.hpp"
#include "motion/push.hpp"

namespace scree {
namespace {

constexpr int range = 72;         // cells
constexpr double core = 10;       // cells, within which the pull grows no stronger
constexpr double strongest = 14;  // sixteenths of a cell a tick, each tick; gravity is 4
constexpr double cells_for_full_strength = 40;

// The cells of one tile, taken as a point.
struct Pole {
    Tile tile;
    bool repels;
    int cells = 0;
    Point sum{};
};

void pull_block(const Board& board, Point block, std::span<const Pole> poles, const Dice& dice) {
    const MaterialTable& materials = board.world.materials();
    std::optional<Point> pull;  // in 1/256 of a speed's own unit
    const auto work_out = [&] {
        double x = 0;
        double y = 0;
        for (const Pole& pole : poles) {
            const double dx = static_cast<double>(pole.sum.x) / pole.cells - (block.x * block_side + 1.5);
            const double dy = static_cast<double>(pole.sum.y) / pole.cells - (block.y * block_side + 1.5);
            const double distance = std::sqrt(dx * dx + dy * dy);
            const double share = (pole.repels ? -pole.cells : pole.cells) / cells_for_full_strength *
                                 std::max(1 - distance / range, 0.0) / std::max(distance, core);
            x += dx * share;
            y += dy * share;
        }
        const double scale = 256 * strongest / std::max(std::sqrt(x * x + y * y), 1.0);
        return Point{static_cast<int>(x * scale), static_cast<int>(y * scale)};
    };
    for (int index = 0; index < block_side * block_side; ++index) {
        const Point at = block * block_side + Point{index % block_side, index / block_side};
        if (board.id(at) == empty_id || board.id(at) >= materials.first_solid() || !board.has(at)) continue;
        if (!pull) pull = work_out();
        const auto is_free = [&](int part, Point axis) {
            return part != 0 && board.id(at + axis * sign_of(part)) < materials.first_heavy();
        };
        // What is packed against something stays put, though it must still be held up against gravity.
        const bool hangs = board.id(at + board.world.frame().down) < materials.first_heavy();
        if (!hangs && !is_free(pull->x, {1, 0}) && !is_free(pull->y, {0, 1})) continue;
        const std::uint64_t roll = dice.roll(at);
        push_cell(board.world, at, {dithered(pull->x, roll), dithered(pull->y, roll >> 8U)});
    }
}

}  // namespace

void run_attractors(const Board& board, std::span<const Point> places) {
    if (places.empty()) return;
    std::vector<Pole> poles;  // two a tile; the places come tile by tile
    TileSet reached(board.world.size());
    for (const Point at : places) {
        const Tile tile = Tile::of(at);
        if (poles.empty() || poles.back().tile.cells() != tile.cells()) {
            poles.insert(poles.end(), {{tile, false}, {tile, true}});
            reached.insert(tile.cells().grown(range));
        }
        Pole& pole = *(poles.end() - (board.behaviour(at) == Behaviour::Repel ? 1 : 2));
        ++pole.cells;
        pole.sum = pole.sum + at;
    }
    const Dice dice = board.world.dice(Purpose::Machine).turn(0);
    std::vector<Pole> near;
    reached.for_each([&](Tile tile) {
        near.clear();
        std::ranges::copy_if(poles, std::back_inserter(near), [&](const Pole& pole) {
            return pole.cells > 0 && !pole.tile.cells().grown(range).clipped(tile.cells()).empty();
        });
        const Rect blocks = blocks_of(tile.cells());
        for (Point block = blocks.first(); block.y < blocks.bottom; ++block.y) {
            for (block.x = blocks.left; block.x < blocks.right; ++block.x)
                pull_block(board, block, near, dice);
        }
    });
}

}  // namespace scree
