#include "air.hpp"

#include <cstdlib>

namespace scree {

Room Room::of(std::uint16_t unsealed) {
    constexpr unsigned not_leftmost = 0xeeee;
    if (unsealed == 0xffff) return {unsealed, unsealed};
    Room room{unsealed, 0};
    int largest = 0;
    for (unsigned rest = unsealed; rest != 0;) {
        unsigned group = rest & -rest;
        for (unsigned before = 0; std::exchange(before, group) != group;)
            group = rest & (group | group << 4U | group >> 4U | (group << 1U & not_leftmost) |
                            (group & not_leftmost) >> 1U);
        const int cells = std::popcount(group);
        if (cells >= largest) room.region = static_cast<std::uint16_t>(cells > largest ? group : 0);
        largest = std::max(largest, cells);
        rest &= ~group;
    }
    return room;
}

Air::Air(Size world)
    : moving(world),
      held(world),
      loaded(world),
      near_pressure(world),
      unsurveyed(world),
      blocks_(blocks_of(Rect::of(world))),
      stride_((moving.columns() + 2) * tile_blocks.width),
      lead_(tile_blocks.height * stride_ + tile_blocks.width),
      count_((moving.rows() + 2) * tile_blocks.height * stride_),
      planes_(count_ * std::ptrdiff_t{next_down + 1}) {
    rooms = Zeroed<Room>(count_);
    faces = Zeroed<std::uint8_t>(count_);
}

template <class Change>
[[gnu::always_inline]] inline void Air::change_flows(Point block, Point axis, Change change) {
    std::int32_t* const flows = at(axis.x != 0 ? AirRight : AirDown, block);
    const auto change_at = [&](std::int32_t& flow, Point face) {
        flow = std::clamp(flow + change(flow), -most_flow, most_flow);
        moving.insert(Tile::of(face * block_side));
    };
    const int place = axis.x != 0 ? block.x : block.y;
    if (place > 0) change_at(flows[axis.x != 0 ? -1 : -stride_], block - axis);
    if (place + 1 < (axis.x != 0 ? blocks_.right : blocks_.bottom)) change_at(*flows, block);
}

void Air::blow(Point block, Point flow, int share) {
    change_flows(block, {1, 0}, [&](int now) { return (flow.x - now) / 16 * share / 16; });
    change_flows(block, {0, 1}, [&](int now) { return (flow.y - now) / 16 * share / 16; });
}

void Air::push(Point block, Point way, int flow) {
    const auto gain = [&](int /*now*/) { return (way.x + way.y) * flow; };
    if (way.x != 0) return change_flows(block, {1, 0}, gain);
    change_flows(block, {0, 1}, gain);
}

void Air::clear() {
    planes_ = Zeroed<std::int32_t>(count_ * std::ptrdiff_t{next_down + 1});
    for (TileSet* tiles : {&moving, &held, &loaded, &near_pressure}) tiles->clear();
}

int Air::strongest_near(Point cell) const {
    int strongest = 0;
    visit_air_of(
        cell, [&](Point block) { return rooms[index(block)]; },
        [&](Point block) { strongest = stronger_of(strongest, *at(AirPressure, block)); });
    return strongest / air_unit;
}

}  // namespace scree
