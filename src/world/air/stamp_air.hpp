#pragma once

#include "snapshot.hpp"

// Carries pressure between a world's blocks and a stamp's cells.
namespace scree {

void copy_pressure(const World& world, Rect area, Snapshot& stamp);
// The stamp's cells are already in the world. Only `Cover::All` brings the open air with it.
void paste_pressure(const Snapshot& stamp, World& world, Point corner, Cover cover);

}  // namespace scree
