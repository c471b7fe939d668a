#include "jets.hpp"

#include "circuits/machines.hpp"
#include "grid/speed.hpp"

namespace scree {
namespace {

struct Mouth {
    Point at;
    Point way;
};

bool has_room_in_store(const World& world) {
    constexpr int most_stored = 400;  // cells, in the whole world
    int stored = 0;
    for (const StoredLiquid& each : world.flow.store) stored += std::abs(each.cells);
    return stored < most_stored;
}

// Returns the first open cell straight out from the mouth, past the liquid that has just left it.
std::optional<Point> room_before(const CircuitContext& circuit, Mouth mouth) {
    const MaterialTable& materials = circuit.world.materials();
    for (Point at = mouth.at; at != mouth.at + mouth.way * (top_speed / one_cell + 1) && circuit.has(at);
         at = at + mouth.way) {
        if (circuit.id(at) < materials.first_heavy()) return at;
        if (!materials.liquids().contains(circuit.id(at))) break;
    }
    return std::nullopt;
}

// Returns whether the passage is so narrow that this many cells a tick would make a jet, which then goes
// through any shallow liquid that lies before it.
bool is_nozzle(const CircuitContext& circuit, Mouth mouth, std::size_t cells) {
    constexpr std::size_t widest = 8;
    std::size_t width = 1;
    for (const Point side : {Point{mouth.way.y, mouth.way.x}, Point{-mouth.way.y, -mouth.way.x}}) {
        for (Point at = mouth.at + side;
             width <= widest && circuit.id(at) < circuit.world.materials().first_solid(); at = at + side)
            ++width;
    }
    return width <= widest && 2 * width <= cells;
}

// A pool lends the cell that was taken from deep inside it, and makes that up at its surface. A hole would
// rise against the pump and choke it.
void refill(const CircuitContext& circuit, Point source, Point way, const Cell& taken) {
    constexpr int depth = 6;  // cells
    World& world = circuit.world;
    const MaterialId liquid = taken.bytes[MaterialPlane];
    for (int step = 1; step <= depth; ++step) {
        if (circuit.id(source - way * step) != liquid) return;
    }
    if (circuit.id(source) != empty_id || !world.materials().flowing().contains(liquid) ||
        !has_room_in_store(world))
        return;
    circuit.cells.put(circuit.cells.at(source), taken);
    const Point pool = block_of(source - way * depth) * block_side;
    add_to_store(world.flow.store, {pool, {liquid, taken.bytes[OfPlane]}, -1});
    world.flow.mark(world.flow.block_at(pool), FlowMarks::Awake);
}

// Liquid with no way out goes to its pool's store, from where it pushes on any body that shuts it in.
void press_into_store(const CircuitContext& circuit, std::span<const Point> sources, Point way, Point pool) {
    World& world = circuit.world;
    for (const Point source : sources) {
        if (!has_room_in_store(world) || !world.materials().flowing().contains(circuit.id(source))) return;
        std::uint8_t* const cell = circuit.cells.at(source);
        add_to_store(world.flow.store, {pool, {*cell, *circuit.cells.in(OfPlane, cell)}, 1});
        const Cell taken = circuit.cells.get(cell);
        circuit.cells.put(cell, blank_cell);
        refill(circuit, source, way, taken);
        world.activity.wake_motion(Rect::of(source));
        world.flow.mark(world.flow.block_at(pool), FlowMarks::Awake);
    }
}

}  // namespace

std::int64_t force_through(const CircuitContext& circuit, std::span<const Point> sources,
                           std::vector<Point>& front, Point way) {
    constexpr std::size_t longest_search = 20'000;  // cells
    World& world = circuit.world;
    const MaterialTable& materials = world.materials();
    const auto is_liquid = [&](Point at) { return materials.liquids().contains(circuit.id(at)); };
    const auto is_pooled = [&](Point at) { return is_liquid(at) && speed_of(circuit.cells, at) == Point{}; };
    std::vector<Mouth> mouths;
    for (const Point at : front) {
        if (!is_pooled(at)) mouths.push_back({at, way});
    }
    bool meets_body = false;
    circuit.flood(
        front,
        [&](Point from, Point to) {
            if (!is_pooled(from)) return false;
            meets_body = meets_body || world.body_cells.contains(to);
            if (!is_liquid(to) && circuit.id(to) >= materials.first_heavy()) return false;
            const Mouth mouth{to, to - from};
            if ((is_pooled(to) && !is_nozzle(circuit, mouth, sources.size())) || !room_before(circuit, mouth))
                return true;
            mouths.push_back(mouth);
            return !is_pooled(to);
        },
        [&](Point /*at*/) { return mouths.size() >= sources.size() || front.size() > longest_search; });
    if (mouths.empty()) {
        if (meets_body && front.size() <= longest_search)
            press_into_store(circuit, sources, way, front[front.size() / 2]);
        return std::ssize(front);
    }
    const int speed = std::min(static_cast<int>(one_cell * sources.size() / mouths.size()), top_speed);
    const Dice dice = world.dice(Purpose::Machine).turn(4);
    for (std::size_t index = 0; index < sources.size(); ++index) {
        const Mouth mouth = mouths[index % mouths.size()];
        const std::optional<Point> room = room_before(circuit, mouth);
        if (!room) continue;
        const Cell taken = circuit.cells.get(circuit.cells.at(sources[index]));
        world.trade(sources[index], *room);
        refill(circuit, sources[index], way, taken);
        const Point stray = Point{mouth.way.y, mouth.way.x} * (static_cast<int>(dice.roll(*room) % 9) - 4);
        if (speed > one_cell)
            push_cell(world, *room, mouth.way * speed + stray - speed_of(circuit.cells, *room));
    }
    return std::ssize(front) + trade_work * std::ssize(sources);
}

}  // namespace scree
