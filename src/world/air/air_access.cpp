#include "air_access.hpp"

#include <functional>
#include <map>

namespace scree {
namespace {

// Puffs come mostly row by row, and each asks for the rooms of a few blocks that its neighbours ask for too.
class RecentRooms {
public:
    explicit RecentRooms(const World& world) : world_(world) {}

    Room operator()(Point block) {
        Entry& entry =
            entries_[static_cast<std::size_t>((block.y & (rows - 1)) * columns + (block.x & (columns - 1)))];
        if (entry.block != block) entry = {block, room_in(world_, block)};
        return entry.room;
    }

private:
    static constexpr int columns = 256;
    static constexpr int rows = 4;
    struct Entry {
        std::optional<Point> block;
        Room room;
    };

    const World& world_;
    std::array<Entry, std::size_t{columns} * rows> entries_{};
};

void add_puffs(World& world, const std::vector<Puff>& puffs) {
    // The puffs are summed first, so that the order in which threads added them plays no part.
    std::map<std::pair<int, int>, std::pair<std::int64_t, std::int64_t>> sums;
    std::vector<Point> blocks;
    RecentRooms rooms(world);
    for (const Puff& puff : puffs) {
        if (puff.fading < 0) world.events.push_back({Event::Boil, puff.cell, 1});
        if (puff.pressure > 0) world.events.push_back({Event::Blast, puff.cell, puff.pressure / air_unit});
        blocks.clear();
        visit_air_of(puff.cell, std::ref(rooms), [&](Point block) { blocks.push_back(block); });
        for (const Point block : blocks) {
            auto& sum = sums[{block.x, block.y}];
            sum.first += puff.pressure / std::ssize(blocks);
            sum.second += puff.fading / std::ssize(blocks);
        }
    }
    const auto limited = [](std::int64_t sum) {
        return static_cast<int>(std::clamp<std::int64_t>(sum, -most_air, most_air));
    };
    for (const auto& [block, sum] : sums)
        add_air(world, {block.first, block.second}, limited(sum.first), limited(sum.second));
}

}  // namespace

bool lets_air_through(const World& world, Point cell) {
    if (!world.size().contains(cell)) return false;
    const MaterialId id = world.material_at(cell);
    const Wiring& wiring = world.materials().wiring();
    return !wiring.seals.contains(id) || (wiring.valves.contains(id) && world.is_live(cell));
}

Room room_in(const World& world, Point block) {
    const Wiring& wiring = world.materials().wiring();
    const Rect cells = Rect::at(block * block_side, {block_side, block_side});
    unsigned open = 0;
    if (world.size().contains(cells.first()) && world.size().contains(cells.last()) &&
        !world.grid.uses(ChargePlane)) {
        // No valve is open, so the materials alone decide.
        for (int y = cells.bottom - 1; y >= cells.top; --y) {
            const MaterialId* const ids = world.grid.row(MaterialPlane, y);
            for (int x = cells.right - 1; x >= cells.left; --x)
                open = open << 1U | (wiring.seals.contains(ids[x]) ? 0U : 1U);
        }
        return Room::of(static_cast<std::uint16_t>(open));
    }
    for (int index = 0; index < block_side * block_side; ++index) {
        const Point cell = block * block_side + Point{index % block_side, index / block_side};
        if (lets_air_through(world, cell)) open |= Room::bit_of(cell);
    }
    return Room::of(static_cast<std::uint16_t>(open));
}

double pressure_at(const World& world, Point cell) {
    const std::int32_t* const own = world.air.at(AirPressure, block_of(cell));
    if ((*own | own[-1] | own[1] | own[-world.air.stride()] | own[world.air.stride()]) == 0) return 0;
    int strongest = 0;
    visit_air_of(
        cell, [&](Point block) { return room_in(world, block); },
        [&](Point block) { strongest = stronger_of(strongest, *world.air.at(AirPressure, block)); });
    return static_cast<double>(strongest) / air_unit;
}

void add_air(World& world, Point block, int pressure, int fading) {
    if (!world.settings().air) return;
    for (const auto& [plane, amount] : {std::pair{AirPressure, pressure}, {AirFading, fading}}) {
        std::int32_t& value = *world.air.at(plane, block);
        value = std::clamp(value + amount, -most_air, most_air);
    }
    const Rect cells = Rect::at(block * block_side, {block_side, block_side});
    world.air.moving.insert(cells);
    world.activity.wake_reactions(cells.grown(block_side));
}

void absorb_puffs(World& world) {
    if (const std::vector<Puff> puffs = world.air.take_puffs(); !puffs.empty()) add_puffs(world, puffs);
    world.activity.note_air(world.air.moving);  // fans and flames have written to it too
}

}  // namespace scree
