// Attractors, repellers and magnets bend the paths of loose cells, bodies and actors.
#include <cmath>
#include <map>

#include "actors/handling.hpp"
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

// Holds the poles of one kind of field, and works out their pull on each tile when it is first asked.
class Field {
public:
    Field(const CircuitContext& circuit, std::span<const Point> places) : reached(circuit.world.size()) {
        // The places come tile by tile, and each tile gets two poles.
        for (const Point at : places) {
            const Material& material = circuit.world.materials()[circuit.id(at)];
            if (material.behaviour == Behaviour::Electromagnet && !circuit.world.is_live(at)) continue;
            const Tile tile = Tile::of(at);
            if (poles_.empty() || poles_.back().tile.cells() != tile.cells()) {
                poles_.insert(poles_.end(), {{tile, false}, {tile, true}});
                reached.insert(tile.cells().grown(range));
            }
            Pole& pole = *(poles_.end() - (material.behaviour == Behaviour::Repel ? 1 : 2));
            // A cell counts once at the usual pace.
            const int weight = std::max(1, static_cast<int>(4 * material.pace));
            pole.cells += weight;
            pole.sum = pole.sum + at * weight;
        }
    }

    [[nodiscard]] const Pulls& on(Tile tile) {
        return pulls_.try_emplace({tile.row, tile.column}, tile, poles_).first->second;
    }
    // Returns cells a tick, each tick.
    [[nodiscard]] Vec at(Point cell) {
        return reached.contains(Tile::of(cell))
                   ? Vec::of(on(Tile::of(cell)).at(cell)) * (1.F / 256 / one_cell)
                   : Vec{};
    }

    TileSet reached;

private:
    std::vector<Pole> poles_;
    std::map<std::pair<int, int>, Pulls> pulls_;
};

// A few of a body's cells stand for all of it.
void pull_body(World& world, Body& body, Field& field, const IdSet& drawn) {
    constexpr std::size_t samples = 12;
    constexpr float least_pull = 0.03F;
    const std::size_t step = body.members.size() / samples + 1;
    Vec pull;
    float count = 0;
    for (std::size_t index = step / 2; index < body.members.size(); index += step, ++count) {
        const Point at = body.members[index].at;
        const MaterialId id = world.material_at(at);
        // A body does not pull itself along.
        if (world.materials().wiring().attractors.contains(id) ||
            world.materials().wiring().magnets.contains(id))
            return;
        if (drawn.contains(id)) pull = pull + field.at(at);
    }
    if (pull.length() <= least_pull * count) return;
    body.velocity = (body.velocity + pull * (0.7F / count)).no_longer_than(fastest_body);
    body.wake();
}

void pull_matter(const CircuitContext& circuit, Field& field, const IdSet& drawn) {
    World& world = circuit.world;
    const Dice dice = world.dice(Purpose::Machine).turn(0);
    IdSet loose;
    for (MaterialId id = empty_id + 1; id < world.materials().first_solid(); ++id) {
        if (drawn.contains(id)) loose.insert(id);
    }
    field.reached.for_each([&](Tile tile) {
        const TileCells pulled = cells_among(world, tile, loose);
        if (pulled.empty()) return;
        const Pulls& pulls = field.on(tile);
        pulled.for_each([&](Point at) { pull_cell(circuit, at, pulls.at(at), dice); });
    });
    for (Body& body : world.body_set.bodies) pull_body(world, body, field, drawn);
}

}  // namespace

void run_attractors(const CircuitContext& circuit, std::span<const Point> places) {
    if (places.empty()) return;
    Field field(circuit, places);
    pull_matter(circuit, field, circuit.world.materials().ids_for(EntrySet().set()));
    for (Actor& actor : circuit.world.actors) push_actor(actor, field.at(actor.feet()) * 0.6F);
}

void run_magnets(const CircuitContext& circuit, std::span<const Point> places) {
    const IdSet& magnetic = circuit.world.materials().chemistry().tags().magnetic;
    if (places.empty() || !circuit.world.present.meets(magnetic)) return;
    Field field(circuit, places);
    pull_matter(circuit, field, magnetic);
}

}  // namespace scree
