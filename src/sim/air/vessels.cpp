#include "vessels.hpp"

#include "air/air_access.hpp"

namespace scree {
namespace {

constexpr std::uint64_t ticks_between_surveys = 16;
constexpr std::size_t largest_vessel = 1500;  // blocks
constexpr float degrees_for_a_unit = 100;

// Returns how many degrees a gas or an empty cell is above the ambient temperature.
float warmth_at(const World& world, Point cell) {
    const MaterialId id = world.material_at(cell);
    const float warmth = world.materials().thermals()[{id}].warmth(world.grid.energies(cell.y)[cell.x]);
    return id == empty_id ? warmth : warmth + static_cast<float>(room_temperature - world.settings().ambient);
}

// Visits the blocks of a tile whose gas is far from room temperature. One cell in every 8x8 is sampled.
template <class Visit>
void for_each_warm_block(const World& world, Tile tile, Visit visit) {
    constexpr float least = 40;  // degrees
    const Rect area = tile.cells_in(world.size());
    for (Point at{0, area.top + 1}; at.y < area.bottom; at.y += 2 * block_side) {
        for (at.x = area.left + 1; at.x < area.right; at.x += 2 * block_side) {
            if (world.material_at(at) < world.materials().first_heavy() &&
                world.grid.energies(at.y)[at.x] != 0 && std::abs(warmth_at(world, at)) >= least)
                visit(block_of(at));
        }
    }
}

}  // namespace

// The air pass keeps its rooms only where the air moves, so a survey reads them from the cells.
struct Vessels::Survey {
    explicit Survey(World& whole) : world(whole), layout(whole.flow.layout), seen(layout), open(layout) {}

    // The search is depth-first and tries upward first, so it soon finds the sky or a block that has.
    bool is_sealed(Point seed) {
        const Point down = world.frame().down;
        const std::array ways{down, world.frame().across, Point{} - world.frame().across, Point{} - down};
        blocks.assign(1, seed);
        std::vector<std::pair<Point, unsigned>> stack{{seed, room_in(world, seed).region}};
        seen.insert(layout.index(seed));
        while (!stack.empty()) {
            const auto [block, region] = stack.back();
            stack.pop_back();
            const bool is_outdoors = world.settings().edges == Edges::Open
                                         ? !layout.blocks.grown(-1).contains(block)
                                         : !layout.blocks.contains(block - down);
            if (region == 0 || is_outdoors || blocks.size() > largest_vessel) return false;
            for (const Point way : ways) {
                const int next = layout.index(block + way);
                if (seen.contains(next) && !open.contains(next)) continue;
                const unsigned theirs = room_in(world, block + way).region;
                if ((region & Room::touching(theirs, way)) == 0) continue;
                if (open.contains(next)) return false;
                seen.insert(next);
                stack.emplace_back(blocks.emplace_back(block + way), theirs);
            }
        }
        return true;
    }

    [[nodiscard]] float mean_warmth() const {
        float sum = 0;
        float cells = 0;
        for (const Point block : blocks) {
            for (unsigned rest = room_in(world, block).region; rest != 0; rest &= rest - 1) {
                const Point cell = block * block_side + Point{std::countr_zero(rest) % block_side,
                                                              std::countr_zero(rest) / block_side};
                if (world.material_at(cell) >= world.materials().first_heavy()) continue;
                sum += warmth_at(world, cell);
                ++cells;
            }
        }
        return sum / std::max(cells, 1.F);
    }

    void visit(Point seed) {
        constexpr float least_change = 0.25F;
        constexpr std::size_t smallest_vessel = 4;  // blocks
        if (seen.contains(layout.index(seed))) return;
        float* const swell = world.flow.plane(FlowSwell);
        if (!is_sealed(seed)) {
            for (const Point block : blocks) {
                open.insert(layout.index(block));
                swell[layout.index(block)] = 0;
            }
            return;
        }
        const float wanted = blocks.size() < smallest_vessel ? 0 : mean_warmth() / degrees_for_a_unit;
        const float pressure = std::abs(wanted) < least_change ? 0 : wanted;
        for (const Point block : blocks) {
            float& given = swell[layout.index(block)];
            if (pressure == 0 ? given == 0 : std::abs(pressure - given) < least_change) continue;
            add_air(world, block, static_cast<int>((pressure - std::exchange(given, pressure)) * air_unit));
            world.flow.used.insert(layout.index(block));
        }
    }

    World& world;
    const BlockLayout& layout;
    BlockSet seen;
    BlockSet open;
    std::vector<Point> blocks;
};

void Vessels::run(World& world) {
    unseen_.insert(world.activity.busy());
    const Settings& settings = world.settings();
    if (world.counters.tick % ticks_between_surveys != 0 || !settings.flow || !settings.air || !settings.heat)
        return;
    if (world.grid.uses(HeatPlane)) warm_.insert(unseen_);
    unseen_.clear();
    std::vector<Point> seeds;
    warm_.for_each_by_rows([&](Tile tile) {
        const std::size_t before = seeds.size();
        for_each_warm_block(world, tile, [&](Point block) { seeds.push_back(block); });
        if (seeds.size() == before) warm_.erase(tile);
    });
    world.flow.used.for_each([&](int block) {
        if (world.flow.plane(FlowSwell)[block] != 0) seeds.push_back(world.flow.layout.place(block));
    });
    if (seeds.empty()) return;
    Survey survey(world);
    for (const Point seed : seeds) survey.visit(seed);
}

}  // namespace scree
