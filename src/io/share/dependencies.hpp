#pragma once

#include <string>
#include <vector>

#include "scree/sandbox.hpp"

// Finds the materials that cells must take with them to another world.
namespace scree {

// Returns the named materials and all that they can lead to, except the built-in ones.
Catalogue dependencies_of(const std::vector<std::string>& names, const Catalogue& materials);

// Lists the materials named by the sandbox's puzzle and by the commands.
std::vector<std::string> materials_to_come(const Sandbox& sandbox, const std::vector<TimedCommand>& commands);

struct AdoptedStamp {
    Stamp stamp;
    Catalogue newcomers;  // The world must define these first.
};
// Fits a stamp to a world's materials. One whose name the world gives to another gets a number after it.
AdoptedStamp arrive(const Stamp& stamp, const Catalogue& theirs, const Catalogue& ours);

}  // namespace scree
