#pragma once

#include "reactions/neighbourhood.hpp"

namespace scree {

// Runs one cell's turn. A file in this folder specialises it for each behaviour whose row in the behaviour
// table says that it acts. A material selects a behaviour with `behaviour`, and sets its speed with `pace`.
template <Behaviour Which>
void act(Neighbourhood& site);

// Throws out the coloured stars of a rocket that has burnt out.
void burst_into_stars(Neighbourhood& site);

}  // namespace scree
