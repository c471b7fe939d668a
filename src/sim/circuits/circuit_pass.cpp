#include "circuit_pass.hpp"

#include "scans.hpp"

namespace scree {

std::vector<std::vector<Point>> Board::machines_among(std::span<const Point> places) const {
    std::vector<std::vector<Point>> machines;
    for (const Point start : places) {
        if (marks_.has(start)) continue;
        mark_joined(
            machines.emplace_back(1, start),
            [&](Point /*from*/, Point at) { return is_same_machine(start, at); },
            [](Point /*at*/) { return false; });
    }
    for (const auto& machine : machines) unmark(machine);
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
        cells_among(world, tile, wiring.active).for_each([&](Point at) {
            parts_[kind_of(world.material_at(at))].push_back(at);
            with_parts_.insert(tile);
        });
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
