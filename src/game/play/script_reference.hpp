#pragma once

#include <string>
#include <vector>

namespace scree {

// Describes one function or value that a script can use.
struct ScriptEntry {
    std::string usage;  // such as `world.set(x, y, material)`
    std::string meaning;
};

// Lists them in the order of docs/scree.d.lua, from which they are read.
const std::vector<ScriptEntry>& script_entries();

}  // namespace scree
