#include "circuit_pass.hpp"

#include <cstring>

namespace scree {

std::vector<std::vector<Point>> Board::machines_among(std::span<const Point> places) const {
    std::vector<std::vector<Point>> machines;
    for (const Point start : places) {
        if (marks_.has(start)) continue;
        std::vector<Point>& machine = machines.emplace_back(1, start);
        marks_.set(start);
        for (std::size_t index = 0; index < machine.size(); ++index) {
            for (const Point step : straight_steps) {
                const Point at = machine[index] + step;
                if (!is_same_machine(start, at) || marks_.has(at)) continue;
                marks_.set(at);
                machine.push_back(at);
            }
        }
    }
    for (const auto& machine : machines) {
        for (const Point at : machine) marks_.lanes(at) = 0;
    }
    return machines;
}

void CircuitPass::find_parts(const World& world, const TileSet& tiles) {
    const Wiring& wiring = world.materials().wiring();
    const auto kind_of = [&](MaterialId id) {
        switch (world.materials()[id].behaviour) {
            case Behaviour::Piston: return Pistons;
            case Behaviour::Pump: return Pumps;
            case Behaviour::Laser: return Lasers;
            case Behaviour::Bolt: return Bolts;
            case Behaviour::Attract:
            case Behaviour::Repel: return Attractors;
            default: return wiring.roles[id] == Role::Gate ? Gates : Sources;
        }
    };
    tiles.for_each([&](Tile tile) {
        const Rect area = tile.cells().clipped(Rect::of(world.size()));
        for (int y = area.top; y < area.bottom; ++y) {
            const MaterialId* const ids = world.grid.row(MaterialPlane, y);
            if (!wiring.active.contains(ids[area.left]) &&
                std::memcmp(ids + area.left, ids + area.left + 1, tile_width - 1) == 0)
                continue;
            for (int x = area.left; x < area.right; ++x) {
                if (!wiring.active.contains(ids[x])) continue;
                parts_[kind_of(ids[x])].push_back({x, y});
                with_parts_.insert(tile);
            }
        }
    });
}

void CircuitPass::run(World& world) {
    const bool any_parts = world.present.meets(world.materials().wiring().active);
    if (any_parts) world.grid.use(PartPlane);
    if (!world.grid.uses(ChargePlane)) return;
    world.activity.catch_up();
    // Charge and parts can only have come to tiles that are busy.
    const auto take = [&](TileSet& known) {
        TileSet tiles = std::exchange(known, TileSet(world.size()));
        tiles.insert(world.activity.busy());
        return tiles;
    };
    world.activity.redraw(charged_.grown({1, 1}));
    const TileSet due = take(charged_);
    const Board board(world, marks_.view(), charged_);
    pulses_.advance(board, due);

    for (auto& places : parts_) places.clear();
    if (any_parts) find_parts(world, take(with_parts_));
    if (world.counters.tick % charge::beat_ticks == 0) {
        run_gates(board, parts_[Gates], pulses_);
        run_sources(board, parts_[Sources], pulses_);
    }
    run_lightning(board, parts_[Bolts], pulses_);
    run_attractors(board, parts_[Attractors]);
    run_pumps(board, parts_[Pumps]);
    run_lasers(board, parts_[Lasers]);
    run_pistons(board, parts_[Pistons]);  // last, since they move the others
    world.activity.redraw(charged_.grown({1, 1}));
    world.activity.note_work(charged_);
    world.activity.note_work(with_parts_);
}

}  // namespace scree
