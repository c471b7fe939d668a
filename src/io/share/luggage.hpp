#pragma once

#include <string>
#include <vector>

#include "scree/sandbox.hpp"

// The materials that cells must take with them to another world.
namespace scree {

// Those that are not built in, and that the named ones are or can lead to.
Catalogue luggage_of(const std::vector<std::string>& names, const Catalogue& materials);

// Those that its puzzle, and the commands that have yet to run, name.
std::vector<std::string> materials_to_come(const Sandbox& sandbox);

struct AdoptedStamp {
    Stamp stamp;
    Catalogue newcomers;  // for the world to define first
};
// A material whose name the world gives to another gets a number after it.
AdoptedStamp arrive(const Stamp& stamp, const Catalogue& theirs, const Catalogue& ours);

}  // namespace scree
