#pragma once

#include "scree/material.hpp"

namespace scree {

// Makes the melts, ices and vapours that the materials name after themselves, and that no file defines.
Catalogue generated_forms_of(const Catalogue& materials);

}  // namespace scree
