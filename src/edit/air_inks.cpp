#include "air_inks.hpp"

#include "air/air_access.hpp"

namespace scree {

void paint_air(std::span<const Point> places, const Ink& ink, World& world) {
    // The wind tool also drives any liquid under it.
    constexpr float share_of_a_cell = 0.02F;
    for (const Point at : ink.wind&& world.has_flow() ? places : std::span<const Point>()) {
        if (!world.materials().flowing().contains(world.material_at(at))) continue;
        world.flow.steer(at, {static_cast<float>(ink.wind->x), static_cast<float>(ink.wind->y)},
                         share_of_a_cell);
    }
    if (places.empty() || !world.settings().air) return;
    Rect blocks = Rect::of(block_of(places.front()));
    for (const Point at : places) blocks = blocks.joined(Rect::of(block_of(at)));
    std::vector<std::uint16_t> painted(static_cast<std::size_t>(blocks.size().area()));
    const auto cells_in = [&](Point block) -> std::uint16_t& {
        return painted[static_cast<std::size_t>((block.y - blocks.top) * blocks.width() + block.x -
                                                blocks.left)];
    };
    for (const Point at : places) cells_in(block_of(at)) |= static_cast<std::uint16_t>(Room::bit_of(at));

    TileSet changed(world.size());
    for (Point block = blocks.first(); block.y < blocks.bottom; ++block.y) {
        for (block.x = blocks.left; block.x < blocks.right; ++block.x) {
            if (cells_in(block) == 0) continue;
            changed.insert(Rect::at(block * block_side, {block_side, block_side}).grown(block_side));
            if (ink.reset == Reset::Air) {
                for (std::size_t plane = 0; plane < air_plane_count; ++plane) *world.air.at(plane, block) = 0;
                add_air(world, block, 0);
            }
            const unsigned region = room_in(world, block).region;
            if (region == 0) continue;
            const double share =
                static_cast<double>(std::popcount(region & cells_in(block))) / std::popcount(region);
            if (ink.pressure != 0)
                add_air(world, block, static_cast<int>(std::lround(ink.pressure * share * air_unit)));
            if (ink.wind) {
                const Point flow{static_cast<int>(ink.wind->x * flow_of_unit_wind),
                                 static_cast<int>(ink.wind->y * flow_of_unit_wind)};
                world.air.blow(block, flow, static_cast<int>(share * 256));
            }
        }
    }
    world.activity.note_air(changed);
    world.activity.redraw(changed);
}

}  // namespace scree
