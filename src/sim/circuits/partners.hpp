#pragma once

#include "world.hpp"

namespace scree {

// Says whether a pulse may go from one conductor to another, as far as their kinds and settings go.
bool are_partners(const World& world, Point from, Point to);

// Says whether the cell keeps pulses from cutting across its corner.
inline bool guards_its_corners(const World& world, Point at) {
    const Wiring& wiring = world.materials().wiring();
    const MaterialId id = world.material_at(at);
    const Role role = wiring.roles[id];
    if (role == Role::None || role == Role::Wire || role == Role::Optional) return false;
    return role == Role::Diode || !wiring.conducts(id, world.grid.row(PartPlane, at.y)[at.x]);
}

// Returns the value of a part's dial.
inline double dial_at(const World& world, Point at) {
    return world.materials().wiring().kinds[world.material_at(at)].dial->read(
        world.grid.row(LifePlane, at.y)[at.x], world.grid.row(PartPlane, at.y)[at.x]);
}

// Lists the conductors that are joined to this one, either way, up to `most` of them.
std::vector<Point> net_at(const World& world, Point start, std::size_t most);

}  // namespace scree
