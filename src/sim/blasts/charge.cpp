#include "charge.hpp"

#include <numbers>

namespace scree {
namespace {

// A cell of prompt fuel yields this much, where one of TNT yields 35.
constexpr float nuclear_blast = 230;
// Prompt fuel that burns is a bomb, and yields this many times its `blast`.
constexpr float nuclear_gain = 100;

struct Fuel {
    Point at;
    MaterialId id;
};

// Halves the lump along its longer side until each part is compact, as a k-d tree would.
void split(const MaterialTable& materials, std::span<Fuel> lump, std::vector<Charge>& charges) {
    constexpr std::size_t least_to_split = 12;
    Rect bounds = Rect::of(lump.front().at);
    for (const Fuel& each : lump) bounds = bounds.joined(Rect::of(each.at));
    const bool is_nuclear = materials.chemistry().tags().prompt.contains(lump.front().id);
    const std::int64_t side = std::max(bounds.width(), bounds.height());
    if (!is_nuclear && lump.size() >= least_to_split && side * side > 5 * std::ssize(lump)) {
        const Point middle = bounds.middle();
        const auto rest = std::stable_partition(lump.begin(), lump.end(), [&](const Fuel& each) {
            return bounds.width() == side ? each.at.x < middle.x : each.at.y < middle.y;
        });
        split(materials, {lump.begin(), rest}, charges);
        return split(materials, {rest, lump.end()}, charges);
    }

    Charge charge{.centre = {},
                  .radius = std::sqrt(static_cast<float>(lump.size()) / std::numbers::pi_v<float>),
                  .is_nuclear = is_nuclear,
                  .flame = materials.chemistry()[lump.front().id].flame};
    std::int64_t x = 0;
    std::int64_t y = 0;
    for (const Fuel& each : lump) {
        const std::optional<Burning>& burns = materials[each.id].burns;
        charge.blast +=
            !burns ? nuclear_blast : static_cast<float>(burns->blast) * (is_nuclear ? nuclear_gain : 1.F);
        x += each.at.x;
        y += each.at.y;
    }
    // The centre must be one of the lump's own cells, which no wall parts from the rest.
    const Point mean{static_cast<int>(x / std::ssize(lump)), static_cast<int>(y / std::ssize(lump))};
    charge.centre = std::ranges::min(lump, {}, [&](const Fuel& each) {
                        return dot(Vec::of(each.at - mean), Vec::of(each.at - mean));
                    }).at;
    charges.push_back(charge);
}

}  // namespace

std::vector<Charge> ChargeFinder::take(World& world, Point start, std::size_t most_cells) {
    constexpr double strength_of_a_barrel = 150;
    const MaterialTable& materials = world.materials();
    const IdSet& prompt = materials.chemistry().tags().prompt;
    const MaterialId first = world.material_at(start);
    const bool only_burns_in_metal = is_propellant(materials[first]);
    const auto belongs = [&](MaterialId id) {
        return prompt.contains(first) ? prompt.contains(id)
               : only_burns_in_metal  ? id == first
                                      : detonates(materials[id]);
    };
    if (!belongs(first) || seen_.contains(start)) return {};
    const std::size_t begin = cells_.size();
    std::vector<Point> left_over;
    bool touches_metal = false;
    seen_.insert(cells_.emplace_back(start));
    for (std::size_t next = begin; next < cells_.size(); ++next) {
        for (const Point step : straight_steps) {
            const Point at = cells_[next] + step;
            if (!world.size().contains(at) || seen_.contains(at)) continue;
            const Material& material = materials[world.material_at(at)];
            if (!belongs(world.material_at(at))) {
                touches_metal = touches_metal ||
                                (material.state == State::Solid && material.strength >= strength_of_a_barrel);
            } else if (cells_.size() - begin < most_cells) {
                seen_.insert(cells_.emplace_back(at));
            } else {
                left_over.push_back(at);
            }
        }
    }
    if (only_burns_in_metal && touches_metal) return {};

    const Cells cells = world.grid.cells();
    std::vector<Fuel> lump;
    for (const Point at : std::span(cells_).subspan(begin)) {
        lump.push_back({at, world.material_at(at)});
        world.note_digging(at);
        cells.put(cells.at(at), blank_cell);
        world.activity.wake_motion(Rect::of(at));
    }
    for (const Point at : left_over) {
        if (materials[world.material_at(at)].burns) *cells.in(BurnPlane, cells.at(at)) = 255;
    }
    std::vector<Charge> charges;
    split(materials, lump, charges);
    return charges;
}

void ChargeFinder::forget() {
    for (const Point at : std::exchange(cells_, {})) seen_.erase(at);
}

}  // namespace scree
