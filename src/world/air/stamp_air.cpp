#include "stamp_air.hpp"

#include <cstring>

#include "air_access.hpp"

namespace scree {
namespace {

template <class Visit>
void for_each_in(Rect area, Visit visit) {
    for (Point at = area.first(); at.y < area.bottom; ++at.y) {
        for (at.x = area.left; at.x < area.right; ++at.x) visit(at);
    }
}

Rect cells_of_block(Point block) {
    return Rect::at(block * block_side, {block_side, block_side});
}

std::size_t offset_in(const Snapshot& stamp, Point cell) {
    return sizeof(std::int32_t) * static_cast<std::size_t>(std::int64_t{cell.y} * stamp.size.width + cell.x);
}

}  // namespace

void copy_pressure(const World& world, Rect area, Snapshot& stamp) {
    for (std::size_t index = 0; index < stamp_air_planes.size(); ++index) {
        const auto value_in = [&](Point block) { return *world.air.at(stamp_air_planes[index], block); };
        std::vector<std::uint8_t>& bytes = stamp.cell_air[index];
        for_each_in(blocks_of(area), [&](Point block) {
            if (value_in(block) == 0 &&
                std::ranges::all_of(straight_steps, [&](Point step) { return value_in(block + step) == 0; }))
                return;
            const Room own = room_in(world, block);
            for_each_in(cells_of_block(block).clipped(area), [&](Point cell) {
                if ((own.open & Room::bit_of(cell)) == 0) return;
                std::int32_t value = 0;
                visit_air_of(
                    cell, [&](Point other) { return other == block ? own : room_in(world, other); },
                    [&](Point other) { value = stronger_of(value, value_in(other)); });
                if (value == 0) return;
                bytes.resize(offset_in(stamp, {0, stamp.size.height}));
                std::memcpy(&bytes[offset_in(stamp, cell - area.first())], &value, sizeof(value));
            });
        });
    }
}

void paste_pressure(const Snapshot& stamp, World& world, Point corner, Cover cover) {
    if (!world.settings().air) return;
    const Rect area = Rect::at(corner, stamp.size).clipped(Rect::of(world.size()));
    TileSet changed(world.size());
    for (std::size_t index = 0; index < stamp_air_planes.size(); ++index) {
        const std::vector<std::uint8_t>& bytes = stamp.cell_air[index];
        if (bytes.empty() && cover != Cover::All) continue;
        for_each_in(blocks_of(area), [&](Point block) {
            std::int32_t& held = *world.air.at(stamp_air_planes[index], block);
            if (bytes.empty() && held == 0) return;
            // A block takes the mean of the stamp's cells among those that it stands for, unless the stamp
            // only grazes it.
            const unsigned region = room_in(world, block).region;
            const Rect covered = cells_of_block(block).clipped(area);
            std::int64_t sum = 0;
            int count = 0;
            for_each_in(covered, [&](Point cell) {
                std::int32_t value = 0;
                if (!bytes.empty())
                    std::memcpy(&value, &bytes[offset_in(stamp, cell - corner)], sizeof(value));
                if ((region & Room::bit_of(cell)) == 0 || (value == 0 && cover != Cover::All)) return;
                sum += value;
                ++count;
            });
            const bool grazes =
                2 * covered.size().area() < block_side * block_side && count < std::popcount(region);
            if (count == 0 || grazes) return;
            const auto mean = static_cast<std::int32_t>(sum / count);
            if (std::exchange(held, mean) == mean) return;
            add_air(world, block, 0);
            changed.insert(cells_of_block(block).grown(block_side));
        });
    }
    world.activity.note_air(changed);
}

}  // namespace scree
