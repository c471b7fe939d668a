// The wind carries gases and the heat of empty space, and drags at other loose cells.
#include <functional>

#include "air_pass.hpp"
#include "cell_kernels.hpp"
#include "grid/speed.hpp"
#include "staircase.hpp"

namespace scree {
namespace {

// In cells. The limit matches the reach of reactions, so that rows of tiles two apart can run in parallel.
constexpr int furthest_carry = 7;
// A pull weaker than this does not shift a cell at rest. The unit is sixteenths of a cell a tick, each tick.
constexpr int least_lift = 4;
// A pull at least this strong throws a whole heap, not only its surface.
constexpr int least_heave = one_cell;

air_cells::Heaving heaving_of(const MaterialTable& materials) {
    air_cells::Heaving heaving{};
    for (int speed = 1; speed < std::ssize(heaving); ++speed) {
        MaterialId& least = heaving[static_cast<std::size_t>(speed)] = materials.first_solid();
        while (speed + 1 < std::ssize(heaving) && least > materials.first_heavy() &&
               speed * one_cell * materials.physics(least - 1).windage <= 256 * least_heave)
            --least;
    }
    return heaving;
}

class Wind {
public:
    Wind(World& world, Marks::View marks)
        : world_(world),
          cells_(world.grid.cells()),
          marks_(marks),
          dice_(world.dice(Purpose::Wind)),
          materials_(world.materials()),
          inland_(Rect::of(world.size()).grown(-furthest_carry)),
          heaving_(heaving_of(materials_)) {}

    void blow_on(Tile tile) const {
        marks_.prefetch(tile);
        for (int y = -block_side; y <= tile_height; y += block_side)
            __builtin_prefetch(
                &world_.air.rooms[world_.air.index(block_of(tile.cells().first() + Point{0, y}))]);
        // Warm air keeps its tile busy, so idle tiles are skipped. Odd and even rows of tiles take turns.
        const bool has_turn = (world_.counters.tick + static_cast<std::uint64_t>(tile.row)) % 2 == 0;
        if (has_turn && cells_.has(HeatPlane) && world_.settings().heat && world_.activity.is_busy(tile) &&
            air_cells::carry_heat(world_, tile))
            world_.activity.wake_reactions(tile.cells().grown(block_side));
        const Air& air = world_.air;
        Point first = tile.cells().first();
        for (Lanes lanes : air_cells::blown_cells(world_, tile, heaving_)) {
            while (lanes != 0) {
                const Point at = first + Point{take_next(lanes, true), 0};
                if ((air.rooms[air.index(block_of(at))].region & Room::bit_of(at)) != 0)
                    blow_on(at, air.flow_at(block_of(at)));
            }
            ++first.y;
        }
    }

private:
    void blow_on(Point at, Point flow) const {
        if (*cells_.at(at) >= materials_.first_heavy()) {
            drag(at, flow);
        } else if (!marks_.has(at)) {
            carry(at, flow);
        }
    }

    // Moves a gas to the furthest empty cell on its path, or out through an open edge.
    void carry(Point from, Point flow) const {
        const std::uint64_t roll = dice_.roll(from);
        // A fireball would ride its own shock wave if it could keep up with it, and be blown apart.
        const bool is_fireball = shade_bits::soot_of(*cells_.in(ShadePlane, cells_.at(from))) > 1;
        const auto cells = [furthest = is_fireball ? 2 : furthest_carry](int part, std::uint64_t bits) {
            return sign_of(part) *
                   std::min((std::abs(part) + static_cast<int>(bits % flow_of_unit_wind)) / flow_of_unit_wind,
                            furthest);
        };
        const Point by{cells(flow.x, roll), cells(flow.y, roll >> 32U)};
        const std::uint8_t* const origin = cells_.origin;
        const std::ptrdiff_t stride = cells_.row_stride;
        const MaterialId first_heavy = materials_.first_heavy();
        const bool near_edge = !inland_.contains(from);
        Point landing = from;
        bool leaves = false;
        walk_staircase(from, by, [&](Point at) {
            if (near_edge && !world_.size().contains(at)) {
                leaves = world_.settings().edges == Edges::Open;
                return false;
            }
            const MaterialId there = origin[at.y * stride + at.x];
            if (there == empty_id) landing = at;
            return there < first_heavy || materials_.wiring().fans.contains(there);
        });
        if (leaves) {
            cells_.put(cells_.at(from), blank_cell);
            world_.activity.wake_motion(Rect::of(from));
        } else if (landing != from) {
            cells_.swap_with_empty(cells_.at(from), cells_.at(landing));
            world_.activity.wake_motion(Rect::between(from, landing));
            marks_.set(landing);
        }
    }

    void drag(Point at, Point flow) const {
        const std::uint8_t* const cell = cells_.at(at);
        const auto is_open = [&](Point step) { return cell[cells_.offset(step)] < materials_.first_heavy(); };
        const Point up = Point{} - world_.frame().down;
        const bool buried = !is_open(up) && !is_open({sign_of(flow.x), 0}) && !is_open({0, sign_of(flow.y)});
        const int most = std::max(std::abs(flow.x), std::abs(flow.y)) / (flow_of_unit_wind / one_cell);
        if (buried && most * materials_.physics(*cell).windage < 256 * least_heave) return;
        const Point speed = speed_of(cells_, at);
        const int windage = materials_.physics(*cell).windage;
        // Short of a blast, the wind drags at a moving pool's surface as a whole.
        if (speed == Point{} && most * windage < 256 * least_heave && world_.flow.carries(at) &&
            materials_.flowing().contains(*cell))
            return world_.flow.steer(at, Vec::of(flow) * (1.F / flow_of_unit_wind),
                                     static_cast<float>(windage) / (256 * 16));
        const std::uint64_t roll = dice_.roll(at);
        // The pull is in 1/256 of the unit of speed.
        const auto pull = [&](int part, int own) {
            return (std::int64_t{part} * one_cell / flow_of_unit_wind - own) *
                   materials_.physics(*cell).windage;
        };
        const std::int64_t across = pull(flow.x, speed.x);
        const std::int64_t down = pull(flow.y, speed.y);
        const std::int64_t strength = std::max(std::abs(across), std::abs(down)) / 256;
        if (speed == Point{} && strength < least_lift) {
            // A weak wind still picks the odd grain off the top of a heap, as on a dune.
            if (is_open(up) && materials_.physics(*cell).state == State::Powder &&
                static_cast<std::int64_t>(roll >> 24U & 3U) < strength)
                push_cell(world_, at,
                          up * (one_cell + static_cast<int>(roll >> 16U & 31U)) +
                              Point{flow.x / (flow_of_unit_wind / 12), flow.y / (flow_of_unit_wind / 12)});
            return;
        }
        Point gain{dithered(across, roll), dithered(down, roll >> 8U)};
        // A cell torn from a surface hops, which lifts it into the wind.
        if (speed == Point{} && is_open(up))
            gain = gain + up * static_cast<int>(std::min<std::int64_t>(strength, 3 * one_cell) *
                                                static_cast<int>(roll >> 16U & 3U) / 2);
        push_cell(world_, at, gain);
    }

    World& world_;
    Cells cells_;
    Marks::View marks_;
    Dice dice_;
    const MaterialTable& materials_;
    Rect inland_;
    air_cells::Heaving heaving_;
};

}  // namespace

void blow_cells(World& world, const TileSet& tiles, Marks::View marks, ThreadPool& pool) {
    constexpr int worth_sharing = 32;
    const int count = tiles.count();
    if (count == 0) return;
    const Wind wind(world, marks);
    for (const int phase : {0, 1}) {
        const auto blow_on_row = [&](int index) {
            for (Tile tile{0, 2 * index + phase}; tile.column < tiles.columns(); ++tile.column) {
                if (tiles.contains(tile)) wind.blow_on(tile);
            }
        };
        pool.run((tiles.rows() - phase + 1) / 2, std::ref(blow_on_row), count >= worth_sharing);
    }
    tiles.grown({1, 1}).for_each([&](Tile tile) { marks.clear(tile); });
}

}  // namespace scree
