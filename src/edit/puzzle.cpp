#include "puzzle.hpp"

#include <algorithm>

#include "shapes.hpp"

namespace scree {
namespace {

template <class Test>
int count_cells(Rect area, const World& world, Test counts) {
    area = area.clipped(Rect::of(world.size()));
    int count = 0;
    for (Point at = area.first(); at.y < area.bottom; ++at.y) {
        for (at.x = area.left; at.x < area.right; ++at.x) count += counts(at) ? 1 : 0;
    }
    return count;
}

// Returns the first area that holds the cell, or null.
const Rect* area_with(Point cell, const Puzzle& puzzle) {
    const auto found =
        std::ranges::find_if(puzzle.areas, [&](const Rect& area) { return area.contains(cell); });
    return found == puzzle.areas.end() ? nullptr : &*found;
}

// Returns a stroke for each run of the player's own cells, which erases it.
std::vector<Paint> erasures_of_what_was_built(const Puzzle& puzzle, const World& world) {
    const Paint clearing{Box{{0, 0}, Rect::of(world.size()).last()}, {.material = "empty"}};
    return allowed_part(puzzle, clearing, world);
}

}  // namespace

int cells_left(const Puzzle& puzzle, const Puzzle::Supply& supply, const World& world) {
    const std::optional<MaterialId> id = world.materials().find(supply.material);
    int left = supply.cells;
    for (const Rect& area : puzzle.areas)
        left -= count_cells(area, world, [&](Point at) {
            return world.material_at(at) == id && area_with(at, puzzle) == &area;
        });
    return std::max(left, 0);
}

int cells_used(const Puzzle& puzzle, const World& world) {
    int cells = 0;
    for (const Puzzle::Supply& supply : puzzle.palette)
        cells += supply.cells - cells_left(puzzle, supply, world);
    return cells;
}

int stars_for(const Puzzle& puzzle, int cells) {
    if (!puzzle.stars) return 0;
    return 1 +
           static_cast<int>(std::ranges::count_if(*puzzle.stars, [&](int most) { return cells <= most; }));
}

std::vector<Paint> allowed_part(const Puzzle& puzzle, const Paint& stroke, const World& world) {
    if (!stroke.ink.material) return {};
    const MaterialIndex& materials = world.index();
    const Entry painted = materials.substance_of(*stroke.ink.material).id;
    IdSet replaced;
    int left = painted == empty_id ? Puzzle::Goal::any_number : 0;
    if (painted != empty_id) replaced.insert(empty_id);
    for (const Puzzle::Supply& supply : puzzle.palette) {
        if (const auto id = world.materials().find(supply.material); id && painted == empty_id)
            replaced.insert(*id);
        if (painted == materials.id_of(supply.material)) left = cells_left(puzzle, supply, world);
    }
    std::vector<Paint> runs;
    for (const Span span : spans_of(stroke.shape, world)) {
        for (Point at{span.left, span.y}; at.x < span.right && left > 0; ++at.x) {
            if (!replaced.contains(world.material_at(at)) || area_with(at, puzzle) == nullptr) continue;
            --left;
            Box* const last = runs.empty() ? nullptr : &std::get<Box>(runs.back().shape);
            if (last != nullptr && last->to + Point{1, 0} == at) {
                last->to = at;
            } else {
                runs.push_back({Box{at, at}, {.material = materials[painted].name}});
            }
        }
    }
    return runs;
}

int cells_counted(const Puzzle::Goal& goal, const World& world) {
    const std::optional<MaterialId> id = world.materials().find(goal.material);
    return count_cells(goal.area, world, [&](Point at) {
        return world.material_at(at) == id && (!goal.live || world.is_live(at));
    });
}

bool is_met(const Puzzle::Goal& goal, const World& world) {
    if (world.counters.tick < goal.after) return false;
    const int count = cells_counted(goal, world);
    return count >= goal.least && count <= goal.most;
}

bool is_solved(const Puzzle& puzzle, const World& world) {
    return std::ranges::all_of(puzzle.goals, [&](const Puzzle::Goal& goal) { return is_met(goal, world); });
}

std::vector<Paint> what_was_built(const Puzzle& puzzle, const World& world) {
    std::vector<Paint> boxes;
    for (const Paint& run : erasures_of_what_was_built(puzzle, world)) {
        const Box row = std::get<Box>(run.shape);
        for (Point from = row.from, to = from; from.x <= row.to.x; from.x = ++to.x) {
            while (to.x < row.to.x && world.material_at(to + Point{1, 0}) == world.material_at(from)) ++to.x;
            boxes.push_back({Box{from, to}, {.material = world.materials()[world.material_at(from)].name}});
        }
    }
    return boxes;
}

void build_solution(const Puzzle& puzzle, const World& world,
                    const std::function<void(const Paint&)>& apply) {
    std::ranges::for_each(erasures_of_what_was_built(puzzle, world), apply);
    for (const Paint& stroke : puzzle.solution)
        std::ranges::for_each(allowed_part(puzzle, stroke, world), apply);
}

}  // namespace scree
