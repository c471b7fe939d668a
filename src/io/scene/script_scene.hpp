#pragma once

#include "scree/files.hpp"

namespace scree {

// Makes an empty world for a file that holds only a script. The comment that it begins with is its title, and
// then its description.
Sandbox read_script_scene(std::string_view text, const LoadOptions& options);

}  // namespace scree
