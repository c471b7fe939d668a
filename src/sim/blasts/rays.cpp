#include "rays.hpp"

#include "staircase.hpp"

namespace scree {
namespace {

// Energy is in units of strength times cells. A cell of TNT digs about six of concrete.
constexpr float energy_of_a_blast = 17;
constexpr float cost_of_air = 9;
constexpr float cost_of_air_to_a_nuke = 2;
constexpr float cost_of_a_liquid = 26;
constexpr float cost_of_a_solid = 20;  // plus its strength

float cost_of(const Material& material, bool is_nuclear) {
    switch (material.state) {
        case State::Solid: return cost_of_a_solid + static_cast<float>(material.strength);
        case State::Powder: return 20 + static_cast<float>(std::min(material.density, 4000.0)) / 60;
        case State::Liquid: return cost_of_a_liquid;
        default: return is_nuclear ? cost_of_air_to_a_nuke : cost_of_air;
    }
}

// Returns noise, mostly from -1 to 1, which repeats with the turn, so that a crater is no perfect circle.
float raggedness(Dice dice, float turn) {
    float sum = 0;
    for (const int lobes : {11, 37}) {
        const float place = turn * static_cast<float>(lobes);
        const auto at = [&](int lobe) {
            return static_cast<float>(dice.roll({lobe % lobes, lobes}) & 255U) / 255 - 0.5F;
        };
        const auto lobe = static_cast<int>(place);
        sum += at(lobe) + (at(lobe + 1) - at(lobe)) * (place - static_cast<float>(lobe));
    }
    // Here and there a crack runs much further.
    constexpr int cracks = 160;
    return dice.roll({static_cast<int>(turn * cracks), cracks}) % 14 == 0 ? 3 : sum;
}

}  // namespace

void BlastRays::note(std::vector<Hit>& list, Point at, float distance) {
    if (seen_.contains(at)) return;
    seen_.insert(at);
    list.push_back({at, distance, static_cast<std::uint32_t>(rays.size())});
}

void BlastRays::follow(const World& world, const Charge& charge, float energy, Ray& ray) {
    constexpr float rim_depth = 5;
    const MaterialTable& materials = world.materials();
    const Point end = (ray.way * (1.15F * reach + rim_depth)).cell();
    const float stride = Vec::of(end).length() / static_cast<float>(std::abs(end.x) + std::abs(end.y));
    float distance = 0;
    float depth = 0;
    // Beyond its end, a ray lifts a cover that is thin enough: a loose one more than a solid one.
    float heaviest_cover = 0;
    cover_.clear();
    walk_staircase(charge.centre, end, [&](Point at) {
        if (!world.size().contains(at) || materials.unbreakable().contains(world.material_at(at)))
            return false;
        const MaterialId id = world.material_at(at);
        const bool is_open = id < materials.first_heavy();
        distance += stride;
        ++crossed_;
        // A nuclear blast's wave sweeps over what is thin, and little of it goes into the ground.
        depth = is_open ? 0 : depth + stride;
        const float coupling = !charge.is_nuclear || is_open || materials.liquids().contains(id)
                                   ? 1
                                   : std::min(0.2F + depth * depth / 80, 4.F);
        const float cohesion = id >= materials.first_solid() && energy < 0 ? 1.3F : 1;
        const float cost = costs_[id] * distance * stride * coupling * cohesion;
        if (energy >= 0 && energy < cost) heaviest_cover = 2.5F * heaviest_cover;
        if (energy >= 0 && !is_open && !ray.first_body_cell && world.body_cells.contains(at))
            ray.first_body_cell = at;
        energy -= cost;
        if (energy >= 0) {
            heaviest_cover += cost;
            ray.length = distance;
            if (!is_open) note(dug, at, distance);
            if (is_open && distance < fireball) note(open, at, distance);
            if (is_open) std::tie(ray.last_open, ray.last_open_cell) = std::pair{distance, at};
            return true;
        }
        if (!is_open) {
            cover_.push_back({at, distance});
            return -energy < heaviest_cover || distance < ray.length + rim_depth;
        }
        if (!cover_.empty() && -energy < heaviest_cover) ray.heave = 1 + energy / heaviest_cover;
        return false;
    });
    for (const Hit& hit : cover_) {
        if (ray.heave > 0) {
            note(dug, hit.at, hit.distance);
        } else if (hit.distance < ray.length + rim_depth) {
            rim.push_back({hit.at, hit.distance - ray.length, static_cast<std::uint32_t>(rays.size())});
        }
    }
}

std::int64_t BlastRays::cast(const World& world, const Charge& charge, Dice dice) {
    for (std::vector<Hit>* const list : {&dug, &open, &rim}) list->clear();
    rays.clear();
    crossed_ = 0;
    for (std::size_t id = 0; id < world.materials().size(); ++id)
        costs_[id] = cost_of(world.materials()[static_cast<MaterialId>(id)], charge.is_nuclear);

    const float energy = charge.blast * energy_of_a_blast / full_turn;  // for each radian
    reach = std::min(std::sqrt(2 * energy / costs_[empty_id]),
                     Vec::of({world.size().width, world.size().height}).length());
    fireball = std::sqrt(energy) / (charge.is_nuclear ? 16.F : 6.F) + 2;
    // The rays lie less than a cell apart, even at their ends.
    const int count = static_cast<int>(reach * full_turn * 1.15F) + 8;
    vent = {};
    open_share = 0;
    for (int index = 0; index < count; ++index) {
        const float turn = static_cast<float>(index) / static_cast<float>(count);
        Ray ray{.way = rotated({1, 0}, turn * full_turn), .last_open_cell = charge.centre};
        follow(world, charge, energy * (1 + 0.22F * raggedness(dice, turn)), ray);
        if (ray.last_open > 1.5F * charge.radius + 1 && ray.last_open + 1 >= ray.length) {
            vent = vent + ray.way * (1 / static_cast<float>(count));
            open_share += 1 / static_cast<float>(count);
        }
        rays.push_back(ray);
    }
    for (const std::vector<Hit>* const list : {&dug, &open}) {
        for (const Hit& hit : *list) seen_.erase(hit.at);
    }
    const auto wet = std::ranges::count_if(
        dug, [&](const Hit& hit) { return world.materials().liquids().contains(world.material_at(hit.at)); });
    wet_share = static_cast<float>(wet) / static_cast<float>(dug.size() + open.size() + 1);
    return crossed_;
}

}  // namespace scree
