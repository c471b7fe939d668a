// A pump moves liquid from behind it to the nearest room that the liquid in front of it leads to.
#include "circuits/machines.hpp"
#include "jets.hpp"

namespace scree {

void run_pumps(const CircuitContext& circuit, std::span<const Point> places) {
    constexpr std::size_t longest_search = 20'000;  // cells
    const MaterialTable& materials = circuit.world.materials();
    const auto is_liquid = [&](Point at) { return materials.liquids().contains(circuit.id(at)); };
    const auto is_fluid = [&](Point at) { return is_liquid(at) || circuit.id(at) < materials.first_heavy(); };
    const Dice dice = circuit.world.dice(Purpose::Machine);
    std::vector<Point> intakes;
    std::vector<Point> searched;
    std::vector<Point> outlets;
    circuit.take_turns(circuit.machines_among(places), [&](std::span<const Point> pump) -> std::int64_t {
        const Point way = circuit.facing(pump.front());
        for (auto* list : {&intakes, &searched, &outlets}) list->clear();
        for (const Point at : pump) {
            if (is_fluid(at + way) && circuit.has(at + way)) searched.push_back(at + way);
            if (is_liquid(at - way) && circuit.has(at - way) && circuit.has_power(at) &&
                (dice.roll(at) >> 32U) < odds_of(circuit.dial(at)))
                intakes.push_back(at - way);
        }
        if (intakes.empty()) return 0;
        if (circuit.world.has_flow()) return force_through(circuit, intakes, searched, way);
        circuit.flood(
            searched, [&](Point from, Point to) { return is_liquid(from) && is_fluid(to); },
            [&](Point at) {
                if (!is_liquid(at)) outlets.push_back(at);
                return outlets.size() == intakes.size() || searched.size() > longest_search;
            });
        for (auto intake = intakes.begin(); const Point outlet : outlets)
            circuit.world.trade(*intake++, outlet);
        return std::ssize(searched) + trade_work * std::ssize(outlets);
    });
}

}  // namespace scree
