#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "grid/tiles.hpp"
#include "shared_list.hpp"
#include "zeroed.hpp"

namespace scree {

// The air, and the light, are worked out for square blocks of cells.
inline constexpr int block_side = 4;
inline constexpr Size tile_blocks{tile_width / block_side, tile_height / block_side};

constexpr Point block_of(Point cell) {
    return {cell.x >> 2, cell.y >> 2};
}
// Returns the blocks that hold any of the cells.
constexpr Rect blocks_of(Rect cells) {
    return Rect::between(block_of(cells.first()), block_of(cells.last()));
}

// Each air plane holds a signed number for every block, in `air_unit`s.
enum AirPlane : std::uint8_t {
    AirPressure,
    // The grid is staggered: these flows cross the block's right and lower faces in each of a tick's two
    // steps.
    AirRight,
    AirDown,
    // The block has yet to lose this pressure, as a blast cools, or to gain it, as steam swells.
    AirFading,
};
inline constexpr std::array<std::string_view, 4> air_plane_names{"pressure", "right", "down", "fading"};
inline constexpr std::size_t air_plane_count = air_plane_names.size();

inline constexpr int air_unit = 16384;
inline constexpr int most_air = 1000 * air_unit;
inline constexpr int most_flow = 500 * air_unit;
// A wind of one cell a tick has this flow.
inline constexpr int flow_of_unit_wind = air_unit / 4;

// A cell adds this pressure to its block as it turns to gas, and takes it back as it condenses.
inline constexpr int swelling = 3 * air_unit;

// Returns the value that is further from zero, or the positive one on a tie.
constexpr int stronger_of(int a, int b) {
    return std::max(a, b) + std::min(a, b) >= 0 ? std::max(a, b) : std::min(a, b);
}

// `open` has a bit for each cell of a block that lets air through, row by row. The block's air is that of
// `region`: the largest connected group of those cells, or none on a tie. Two blocks are joined where their
// regions touch, so any wall seals.
struct Room {
    std::uint16_t open = 0;
    std::uint16_t region = 0;

    static Room of(std::uint16_t unsealed);
    static constexpr unsigned bit_of(Point cell) { return 1U << ((cell.y & 3) * 4 + (cell.x & 3)); }
    // Returns the cells of a block that touch `theirs`, which are cells of the block one step along `way`.
    static constexpr unsigned touching(unsigned theirs, Point way) {
        constexpr unsigned first_column = 0x1111;
        constexpr unsigned first_row = 0x000f;
        if (way.x != 0) return way.x < 0 ? theirs >> 3U & first_column : (theirs & first_column) << 3U;
        return way.y < 0 ? theirs >> 12U : (theirs & first_row) << 12U;
    }
};

// Visits the block whose air a cell is in. For a solid, or a cell outside its block's region, it visits the
// blocks that lie a few open cells away.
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

// A puff is pressure that a pass lets out at a cell. The air takes it up when the tick ends.
struct Puff {
    Point cell;
    int pressure;
    int fading;
};

// Holds the state of a world's air, and the air pass's caches.
class Air {
public:
    // A block's byte in `faces` holds these bits.
    static constexpr std::uint8_t joins_right = 1;
    static constexpr std::uint8_t joins_down = 2;
    static constexpr std::uint8_t meets_edge = 4;

    explicit Air(Size world);

    // Any block within a tile of the world has an index.
    [[nodiscard]] std::ptrdiff_t index(Point block) const { return lead_ + block.y * stride_ + block.x; }
    [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }
    [[nodiscard]] std::int32_t* at(std::size_t plane, Point block) {
        return &planes_[static_cast<std::ptrdiff_t>(plane) * count_ + index(block)];
    }
    [[nodiscard]] const std::int32_t* at(std::size_t plane, Point block) const {
        return &planes_[static_cast<std::ptrdiff_t>(plane) * count_ + index(block)];
    }
    // The solver keeps the flows that it is working out in these two scratch planes.
    static constexpr std::size_t next_right = air_plane_count;
    static constexpr std::size_t next_down = air_plane_count + 1;

    // Returns the flow through the middle of the block: the mean of opposite faces.
    [[nodiscard]] Point flow_at(Point block) const {
        return {(*at(AirRight, block) + *(at(AirRight, block) - 1)) / 2,
                (*at(AirDown, block) + *(at(AirDown, block) - stride_)) / 2};
    }
    // `blow` moves the flow through the block toward `flow` by `share` 256ths of the way. `push` adds to the
    // flow along one axis. Threads may call them at once, in rows of tiles that are two apart.
    void blow(Point block, Point flow, int share);
    void push(Point block, Point way, int flow);
    void clear();

    // Returns the pressure in whole units as of this tick's air pass, which wakes the cells whenever it
    // changes.
    [[nodiscard]] int felt_at(Point cell) const {
        return near_pressure.contains(Tile::of(cell)) ? strongest_near(cell) : 0;
    }

    // Any thread may call this.
    void puff(Puff puff) { puffs_.add(puff); }
    std::vector<Puff> take_puffs() { return puffs_.take(); }

    // Every write to the planes from outside the air pass is reported here.
    TileSet moving;
    // The rest belongs to the air pass, and is valid only near air that is moving or under pressure.
    TileSet held;           // tiles with any pressure
    TileSet loaded;         // tiles with at least a whole unit
    TileSet near_pressure;  // tiles near a loaded one
    TileSet unsurveyed;     // tiles whose rooms may be out of date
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
    SharedList<Puff> puffs_;
};

}  // namespace scree
