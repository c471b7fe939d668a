#include "partners.hpp"

#include <set>

#include "grid/scans.hpp"

namespace scree {

bool are_partners(const World& world, Point from, Point to) {
    using enum Behaviour;
    const MaterialTable& materials = world.materials();
    const Behaviour giver = materials[world.material_at(from)].behaviour;
    const Behaviour taker = materials[world.material_at(to)].behaviour;
    if (giver == taker)
        return (giver != InsulatedWire && giver != Wireless) || dial_at(world, from) == dial_at(world, to);
    if (giver == NType && taker == PType) return false;
    // Bare wire is a thermistor's gate, and silicon is a relay's coil. Neither is part of its circuit.
    const auto shuns = [&](Behaviour own, Behaviour other, Point other_cell) {
        if (own == Relay) return other == PType || other == NType;
        return (own == InsulatedWire || own == HotSwitch || own == ColdSwitch) &&
               materials.wiring().roles[world.material_at(other_cell)] == Role::Wire;
    };
    if (shuns(giver, taker, to) || shuns(taker, giver, from)) return false;
    const auto is_strict = [&](Point at) {
        return (world.grid.row(PartPlane, at.y)[at.x] & part_bits::on) != 0;
    };
    if (giver == InstantWire && is_strict(from) && taker != NType) return false;
    if (taker == InstantWire && is_strict(to) && giver != PType) return false;
    if (giver == Wireless && is_strict(from) && taker != NType && taker != PType && taker != InsulatedWire)
        return false;
    return taker != Wireless || !is_strict(to) || giver != NType;
}

std::vector<Point> net_at(const World& world, Point start, std::size_t most) {
    const Wiring& wiring = world.materials().wiring();
    const auto role = [&](Point at) {
        return world.size().contains(at) ? wiring.roles[world.material_at(at)] : Role::None;
    };
    const auto conducts = [&](Point at) {
        return world.size().contains(at) &&
               wiring.conducts(world.material_at(at), world.grid.row(PartPlane, at.y)[at.x]);
    };
    std::vector<Point> net;
    if (!conducts(start)) return net;
    CellSet found(world.size());
    const auto add = [&](Point at) {
        if (!found.contains(at)) found.insert(net.emplace_back(at));
    };
    std::set<double> channels;
    const auto add_channel = [&](double channel) {
        TileSet all(world.size());
        all.fill();
        all.for_each([&](Tile tile) {
            cells_among(world, tile, wiring.wireless).for_each([&](Point at) {
                if (dial_at(world, at) == channel) add(at);
            });
        });
    };
    add(start);
    for (std::size_t next = 0; next < net.size() && net.size() < most; ++next) {
        const Point from = net[next];
        if (wiring.wireless.contains(world.material_at(from)) && channels.insert(dial_at(world, from)).second)
            add_channel(dial_at(world, from));
        for (const Point step : facing_steps) {
            Point to = from + step;
            const bool is_corner = step.x != 0 && step.y != 0;
            while (!is_corner && role(to) == Role::Crossing) to = to + step;
            if (!conducts(to) || !(are_partners(world, from, to) || are_partners(world, to, from))) continue;
            if (!is_corner ||
                !(guards_its_corners(world, {to.x, from.y}) || guards_its_corners(world, {from.x, to.y})))
                add(to);
        }
    }
    return net;
}

}  // namespace scree
