#include "clearance.hpp"

#include "nearest_steps.hpp"

namespace scree {
namespace {

constexpr int furthest_clearance = 64;  // cells

}  // namespace

Point clear_of_ground(const Snapshot& stamp, Point corner, const World& world) {
    const auto is_matter = [](std::uint8_t material) { return material != 0; };
    if (stamp.components.of<BodyComponent>().bodies.empty() ||
        std::cmp_not_equal(std::ranges::count_if(stamp.planes[MaterialPlane], is_matter),
                           stamp.components.of<BodyComponent>().cells()))
        return corner;
    std::vector<Point> cells;
    for (const Body& body : stamp.components.of<BodyComponent>().bodies)
        std::ranges::transform(body.members, std::back_inserter(cells), &Member::at);
    const int furthest = std::min(std::max(stamp.size.width, stamp.size.height), furthest_clearance);
    // This runs on every frame, so the search for a large stamp is cut short.
    std::ptrdiff_t looks_left = 1'000'000;
    for (const Point step : nearest_steps<furthest_clearance>()) {
        if (step.x * step.x + step.y * step.y > furthest * furthest || looks_left < 0) break;
        const auto blocked = std::ranges::find_if(cells, [&](Point cell) {
            const Point at = corner + step + cell;
            return !world.size().contains(at) ||
                   world.materials().physics(world.material_at(at)).state >= State::Powder;
        });
        if (blocked == cells.end()) return corner + step;
        looks_left -= blocked - cells.begin();
        // A cell that is in the way here is likely to be so at the next place too.
        std::rotate(cells.begin(), blocked, blocked + 1);
    }
    return corner;
}

}  // namespace scree
