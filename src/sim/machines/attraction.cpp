// Attractors and repellers bend the paths of loose cells.
#include <cmath>

#include "circuits/machines.hpp"
#include "grid/scans.hpp"
#include "grid/speed.hpp"

namespace scree {
namespace {

constexpr int range = 72;        // cells
constexpr float core = 10;       // cells, within which the pull grows no stronger
constexpr float strongest = 14;  // sixteenths of a cell a tick, each tick; gravity is 4
constexpr float cells_for_full_strength = 40;

// A pole treats one tile's attractors, or its repellers, as a single point.
struct Pole {
    Tile tile;
    bool repels;
    int cells = 0;
    Point sum{};
};

// Holds the pull on each block of a tile, in 1/256 of the unit of speed.
class Pulls {
public:
    // The inner loops go along a row of blocks, so that the compiler vectorises them.
    Pulls(Tile tile, std::span<const Pole> poles) {
        constexpr float middle = (block_side - 1) / 2.F;
        const Rect cells = tile.cells();
        for (const Pole& pole : poles) {
            if (pole.cells == 0 || pole.tile.cells().grown(range).clipped(cells).empty()) continue;
            const auto count = static_cast<float>(pole.cells);
            const float strength = (pole.repels ? -count : count) / cells_for_full_strength;
            const Point offsets = pole.sum - cells.first() * pole.cells;
            const float pole_x = static_cast<float>(offsets.x) / count - middle;
            const float pole_y = static_cast<float>(offsets.y) / count - middle;
            for (int row = 0; row < tile_blocks.height; ++row) {
                const float dy = pole_y - static_cast<float>(row * block_side);
                for (int column = 0; column < tile_blocks.width; ++column) {
                    const float dx = pole_x - static_cast<float>(column * block_side);
                    const float distance = std::sqrt(dx * dx + dy * dy);
                    const float share =
                        strength * std::max(1 - distance * (1.F / range), 0.F) / std::max(distance, core);
                    across_[index_of({column, row})] += dx * share;
                    down_[index_of({column, row})] += dy * share;
                }
            }
        }
        for (std::size_t block = 0; block < blocks; ++block) {
            const float length = std::sqrt(across_[block] * across_[block] + down_[block] * down_[block]);
            const float scale = 256 * strongest / std::max(length, 1.F);
            across_[block] *= scale;
            down_[block] *= scale;
        }
    }

    [[nodiscard]] Point at(Point cell) const {
        const std::size_t block = index_of(block_of({cell.x % tile_width, cell.y % tile_height}));
        return {static_cast<int>(across_[block]), static_cast<int>(down_[block])};
    }

private:
    static constexpr auto blocks = static_cast<std::size_t>(tile_blocks.area());
    static std::size_t index_of(Point block) {
        return static_cast<std::size_t>(block.y * tile_blocks.width + block.x);
    }

    std::array<float, blocks> across_{};
    std::array<float, blocks> down_{};
};

void pull_cell(const CircuitContext& circuit, Point at, Point pull, const Dice& dice) {
    const auto is_open = [&](Point step) {
        return circuit.id(at + step) < circuit.world.materials().first_heavy();
    };
    // A cell that is packed against something stays put, though it must still be held up against gravity.
    if (!is_open(circuit.world.frame().down) && !(pull.x != 0 && is_open({sign_of(pull.x), 0})) &&
        !(pull.y != 0 && is_open({0, sign_of(pull.y)})))
        return;
    const std::uint64_t roll = dice.roll(at);
    push_cell(circuit.world, at, {dithered(pull.x, roll), dithered(pull.y, roll >> 8U)});
}

}  // namespace

void run_attractors(const CircuitContext& circuit, std::span<const Point> places) {
    if (places.empty()) return;
    std::vector<Pole> poles;  // two a tile; the places come tile by tile
    TileSet reached(circuit.world.size());
    for (const Point at : places) {
        const Tile tile = Tile::of(at);
        if (poles.empty() || poles.back().tile.cells() != tile.cells()) {
            poles.insert(poles.end(), {{tile, false}, {tile, true}});
            reached.insert(tile.cells().grown(range));
        }
        Pole& pole = *(poles.end() - (circuit.behaviour(at) == Behaviour::Repel ? 1 : 2));
        ++pole.cells;
        pole.sum = pole.sum + at;
    }
    const Dice dice = circuit.world.dice(Purpose::Machine).turn(0);
    IdSet loose;
    for (MaterialId id = empty_id + 1; id < circuit.world.materials().first_solid(); ++id) loose.insert(id);
    reached.for_each([&](Tile tile) {
        const TileCells pulled = cells_among(circuit.world, tile, loose);
        if (pulled.empty()) return;
        const Pulls pulls(tile, poles);
        pulled.for_each([&](Point at) { pull_cell(circuit, at, pulls.at(at), dice); });
    });
}

}  // namespace scree
