#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scree/material.hpp"

// Edits a material file, and leaves the rest of it as its author wrote it.
namespace scree {

// Returns the line, from 1, on which each material starts, in the order of `read_materials`. That function
// must accept the text.
std::vector<std::size_t> material_lines(std::string_view text);

// Returns the text with `replacement`, which may be empty, in place of the material of that name. Throws
// Error if the text is faulty or has no such material.
std::string with_material_replaced(std::string_view text, std::string_view name,
                                   const Catalogue& replacement);

}  // namespace scree
