#pragma once

#include "pouring.hpp"
#include "scree/command.hpp"

namespace scree {

// Gives the ink that would make another cell like this one: what it pours or is a melt of, and its settings.
inline Ink settings_at(const World& world, Point cell) {
    const Material& material = world.materials()[world.material_at(cell)];
    const PartKind& kind = world.materials().wiring().kinds[world.material_at(cell)];
    const std::uint8_t part = world.grid.row(PartPlane, cell.y)[cell.x];
    Ink ink{.material = material.name};
    if (world.grid.row(OfPlane, cell.y)[cell.x] != empty_id) ink.of = name_of_contents(world, cell);
    if (kind.dial)
        (kind.has_rate ? ink.rate : ink.setting) =
            kind.dial->read(world.grid.row(LifePlane, cell.y)[cell.x], part);
    if (kind.facings > 0) ink.facing = kind.facing_of(part);
    if (!kind.on_means.empty() || material.behaviour == Behaviour::Switch)
        ink.on = (part & part_bits::on) != 0;
    if (kind.may_be_wired) ink.wired = (part & part_bits::wired) != 0;
    return ink;
}

}  // namespace scree
