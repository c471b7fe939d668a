#pragma once

#include <string>

#include "scree/material.hpp"

namespace scree {

// Writes out all of a material that can decide a result, and so not its colours or its description.
std::string definition_of(const Material& material);

}  // namespace scree
