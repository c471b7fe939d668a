// Solids give way to a difference of pressure.
#include "air_pass.hpp"
#include "cell_maker.hpp"
#include "grid/speed.hpp"
#include "threads/slices.hpp"

namespace scree {
namespace {

// A wall grows stronger with each cell up to this many, and past them only its face crumbles.
constexpr int thickest = 12;

constexpr double strength_for(double own, int thickness) {
    return own * (5 + thickness) / 6;
}

struct Shard {
    Point at;
    Point way;
    int pressure;  // in whole units of pressure
};

class Walls {
public:
    explicit Walls(const World& world) : world_(world), air_(world.air) {}

    [[nodiscard]] bool is_in_the_open(Point block) const {
        const Room* const room = &air_.rooms[air_.index(block)];
        return (room->region & room[-1].region & room[1].region & room[-air_.stride()].region &
                room[air_.stride()].region) == 0xffff;
    }

    // Presses the block's air against each wall that it meets in direction `way`, and lists the cells that
    // break.
    void press(Point block, Point way, std::vector<Shard>& shards) const {
        const int pressure = *air_.at(AirPressure, block) / air_unit;
        const Room room = air_.rooms[air_.index(block)];
        // A cell presses on nothing if the next cell along `way` is in the same air.
        const unsigned own = room.region;
        const unsigned next = air_.rooms[air_.index(block + way)].region;
        const unsigned free = way.x > 0   ? (own >> 1U & 0x7777U) | (next << 3U & 0x8888U)
                              : way.x < 0 ? (own << 1U & 0xeeeeU) | (next >> 3U & 0x1111U)
                              : way.y > 0 ? own >> 4U | next << 12U
                                          : own << 4U | next >> 12U;
        for (unsigned rest = own & ~free; rest != 0; rest &= rest - 1) {
            const int index = std::countr_zero(rest);
            Point face = block * block_side + Point{index % block_side, index / block_side} + way;
            for (int gap = 0; gap < block_side && is_in_a_lesser_group(face); ++gap) face = face + way;
            if (world_.size().contains(face) && !is_open(face)) press_on(face, way, pressure, shards);
        }
    }

private:
    [[nodiscard]] Room room_at(Point cell) const { return air_.rooms[air_.index(block_of(cell))]; }
    [[nodiscard]] bool is_open(Point cell) const { return (room_at(cell).open & Room::bit_of(cell)) != 0; }
    [[nodiscard]] bool is_in_a_lesser_group(Point cell) const {
        return is_open(cell) && (room_at(cell).region & Room::bit_of(cell)) == 0;
    }
    [[nodiscard]] double strength_at(Point cell) const {
        return world_.materials()[world_.material_at(cell)].strength;
    }

    void press_on(Point face, Point way, int pressure, std::vector<Shard>& shards) const {
        if (2 * std::abs(pressure) <= strength_at(face)) return;
        double strongest = 0;
        int thickness = 0;
        Point beyond = face;
        for (; thickness < thickest && world_.size().contains(beyond) && !is_open(beyond);
             beyond = beyond + way, ++thickness)
            strongest = std::max(strongest, strength_at(beyond));
        if (world_.size().contains(beyond) && is_open(beyond)) {
            const int difference = pressure - air_.felt_at(beyond);
            if (std::abs(difference) <= strength_for(strongest, thickness)) return;
            for (Point at = face; at != beyond; at = at + way)
                shards.push_back({at, way * sign_of(difference), std::abs(difference)});
        } else if (pressure > strength_for(strength_at(face), thickest)) {
            shards.push_back({face, Point{} - way, pressure});
        }
    }

    const World& world_;
    const Air& air_;
};

void shatter(World& world, const Shard& shard, const CellMaker& maker, std::uint64_t roll) {
    const MaterialTable& materials = world.materials();
    const MaterialId id = world.material_at(shard.at);
    if (id < materials.first_solid()) return;  // already broken from its other side
    const Cells cells = world.grid.cells();
    std::uint8_t* const cell = cells.at(shard.at);
    world.activity.wake_motion(Rect::of(shard.at));
    if (materials[id].burns && materials[id].burns->shock > 0) {
        *cells.in(BurnPlane, cell) |= 1U;
        return;
    }
    world.note_digging(shard.at);
    world.events.push_back({Event::Break, shard.at, 1, id});
    if (!maker.crumble(world, shard.at, static_cast<std::uint8_t>(roll >> 8U))) return;
    const int speed = std::min(one_cell + shard.pressure, 5 * one_cell);
    const auto stray = [&](unsigned shift) {
        return (static_cast<int>(roll >> shift & 63U) * 2 - 63) * speed / 128;
    };
    push_cell(world, shard.at, shard.way * speed + Point{stray(16), stray(24)});
}

}  // namespace

void break_walls(World& world, ThreadPool& pool) {
    constexpr std::size_t least_tiles = 32;
    const Walls walls(world);
    const double weakest = world.materials().weakest_among(world.present);
    const auto press = [&](Tile tile, std::vector<Shard>& shards) {
        const Rect blocks = blocks_of(tile.cells());
        for (Point block = blocks.first(); block.y < blocks.bottom; ++block.y) {
            for (block.x = blocks.left; block.x < blocks.right; ++block.x) {
                const int pressure = std::abs(*world.air.at(AirPressure, block)) / air_unit;
                if (2 * pressure <= weakest || walls.is_in_the_open(block)) continue;
                for (const Point way : straight_steps) walls.press(block, way, shards);
            }
        }
    };
    const std::vector<Tile> tiles = world.air.loaded.by_rows();
    const std::vector<Shard> shards = sliced(pool, tiles, least_tiles).gather<Shard>(press);
    const CellMaker maker(world);
    const Dice dice = world.dice(Purpose::Breaking);
    for (const Shard& shard : shards) shatter(world, shard, maker, dice.roll(shard.at));
}

}  // namespace scree
