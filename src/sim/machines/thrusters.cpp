// A thruster's exhaust. Its push is among the forces on its body; see bodies/fluid_forces.cpp.
#include "cell_maker.hpp"
#include "circuits/machines.hpp"
#include "grid/speed.hpp"

namespace scree {

void run_thrusters(const CircuitContext& circuit, std::span<const Point> places) {
    constexpr float exhaust_speed = 5;  // cells a tick
    World& world = circuit.world;
    const CellMaker maker(world);
    const Dice dice = world.dice(Purpose::Machine).turn(7);
    for (const Point at : places) {
        const auto is_empty = [&](Point cell) { return circuit.has(cell) && circuit.id(cell) == empty_id; };
        if (!circuit.has_power(at) || circuit.dial(at) == 0 || circuit.of(at) == empty_id ||
            std::ranges::none_of(straight_steps, [&](Point step) { return is_empty(at + step); }))
            continue;
        const int body = world.body_cells.contains(at) ? world.body_set.point_at(at).body : no_body;
        const Vec back =
            rotated(Vec::of(circuit.facing(at)), body == no_body ? 0 : world.body_set[body].drawn.angle) * -1;
        const Vec speed = back * exhaust_speed + (body == no_body ? Vec{} : world.body_set[body].velocity);
        const int length = 2 + static_cast<int>(circuit.dial(at) * static_cast<double>(dice.roll(at) % 10));
        for (int cells = 1; cells <= length; ++cells) {
            const Point jet = at + (back * static_cast<float>(cells)).cell();
            if (!circuit.is_open(jet)) break;
            if (!is_empty(jet)) continue;
            circuit.cells.put(circuit.cells.at(jet),
                              maker.make({circuit.of(at)}, jet, static_cast<std::uint8_t>(dice.roll(jet))));
            world.present.insert(circuit.of(at));
            world.activity.wake_motion(Rect::of(jet));
            push_cell(world, jet, (speed * one_cell).cell());
        }
    }
}

}  // namespace scree
