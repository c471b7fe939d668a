#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string_view>
#include <utility>
#include <vector>

#include "tiles.hpp"
#include "zeroed.hpp"

namespace scree {

// The air, and the light, are worked out for square blocks of cells.
inline constexpr int block_side = 4;
inline constexpr Size tile_blocks{tile_width / block_side, tile_height / block_side};

constexpr Point block_of(Point cell) {
    return {cell.x >> 2, cell.y >> 2};
}
// Those that hold any of the cells.
constexpr Rect blocks_of(Rect cells) {
    return Rect::between(block_of(cells.first()), block_of(cells.last()));
}

// Each holds a signed number for every block, in `air_unit`s.
enum AirPlane : std::uint8_t {
    AirPressure,
    // What crosses the block's right and lower faces in each of a tick's two steps.
    AirRight,
    AirDown,
    AirFading,  // pressure that it has yet to lose, as a blast cools; or to gain, as steam swells
};
inline constexpr std::array<std::string_view, 4> air_plane_names{"pressure", "right", "down", "fading"};
inline constexpr std::size_t air_plane_count = air_plane_names.size();

inline constexpr int air_unit = 16384;
inline constexpr int most_air = 1000 * air_unit;
inline constexpr int most_flow = 500 * air_unit;
// The flow of a wind of one cell a tick.
inline constexpr int flow_of_unit_wind = air_unit / 4;

// What a cell gives its block as it turns to gas, and takes back as it condenses.
inline constexpr int swelling = 3 * air_unit;

// The further from zero; of equals, the positive one.
constexpr int stronger_of(int a, int b) {
    return std::max(a, b) + std::min(a, b) >= 0 ? std::max(a, b) : std::min(a, b);
}

// Which cells of a block let air through, a bit for each, row by row. The block stands for `region`: the
// largest joined group of them, or none on a tie. Two blocks are joined where their regions touch, so any
// wall seals.
struct Room {
    std::uint16_t open = 0;
    std::uint16_t region = 0;

    static Room of(std::uint16_t unsealed);
    static constexpr unsigned bit_of(Point cell) { return 1U << ((cell.y & 3) * 4 + (cell.x & 3)); }
};

// Visits the block whose air a cell is in. For a solid, or a cell in a lesser group, these are the blocks
// that lie a few open cells away.
template <class RoomOf, class Visit>
void visit_air_of(Point cell, RoomOf room_of, Visit visit) {
    if ((room_of(block_of(cell)).region & Room::bit_of(cell)) != 0) return visit(block_of(cell));
    for (const Point step : straight_steps) {
        for (Point at = cell + step; at != cell + step * block_side; at = at + step) {
            const Room room = room_of(block_of(at));
            if ((room.region & Room::bit_of(at)) != 0) visit(block_of(at));
            if ((room.open & ~room.region & Room::bit_of(at)) == 0) break;
        }
    }
}

// Pressure that a pass lets out at a cell, which the air takes up when the tick ends.
struct Puff {
    Point cell;
    int pressure;
    int fading;
};

// The state of a world's air, and what the air pass has learnt of it.
class Air {
public:
    // Of a block's faces.
    static constexpr std::uint8_t joins_right = 1;
    static constexpr std::uint8_t joins_down = 2;
    static constexpr std::uint8_t meets_edge = 4;

    explicit Air(Size world);

    // Any block within a tile of the world has one.
    [[nodiscard]] std::ptrdiff_t index(Point block) const { return lead_ + block.y * stride_ + block.x; }
    [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }
    [[nodiscard]] std::int32_t* at(std::size_t plane, Point block) {
        return &planes_[static_cast<std::ptrdiff_t>(plane) * count_ + index(block)];
    }
    [[nodiscard]] const std::int32_t* at(std::size_t plane, Point block) const {
        return &planes_[static_cast<std::ptrdiff_t>(plane) * count_ + index(block)];
    }
    // The solver's own, for the flows that it is working out.
    static constexpr std::size_t next_right = air_plane_count;
    static constexpr std::size_t next_down = air_plane_count + 1;

    // Through the middle of the block.
    [[nodiscard]] Point flow_at(Point block) const {
        return {(*at(AirRight, block) + *(at(AirRight, block) - 1)) / 2,
                (*at(AirDown, block) + *(at(AirDown, block) - stride_)) / 2};
    }
    // Threads may do these at once, in rows of tiles that are two apart. The first moves the flow through the
    // block a share of the way, out of 256, to `flow`. The second adds to it, along one axis.
    void blow(Point block, Point flow, int share);
    void push(Point block, Point way, int flow);
    void clear();

    // In whole units, as of this tick's air pass, which wakes the cells whenever it changes.
    [[nodiscard]] int felt_at(Point cell) const {
        return near_pressure.contains(Tile::of(cell)) ? strongest_near(cell) : 0;
    }

    // For any thread.
    void puff(Puff puff) {
        const std::lock_guard lock(*mutex_);
        puffs_.push_back(puff);
    }
    std::vector<Puff> take_puffs() { return std::exchange(puffs_, {}); }

    // Every write to the planes from outside the air pass is reported here.
    TileSet moving;
    // The rest is the air pass's, and holds only near air that is moving or under pressure.
    TileSet held;           // has any pressure
    TileSet loaded;         // has a whole unit
    TileSet near_pressure;  // is near that
    TileSet unsurveyed;     // its rooms may be out of date
    Zeroed<Room> rooms;
    Zeroed<std::uint8_t> faces;

private:
    template <class Change>
    void change_flows(Point block, Point axis, Change change);
    [[nodiscard]] int strongest_near(Point cell) const;

    Rect blocks_;
    std::ptrdiff_t stride_;
    std::ptrdiff_t lead_;
    std::ptrdiff_t count_;
    Zeroed<std::int32_t> planes_;
    std::unique_ptr<std::mutex> mutex_ = std::make_unique<std::mutex>();
    std::vector<Puff> puffs_;
};

}  // namespace scree
