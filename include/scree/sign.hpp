#pragma once

#include <string>

#include "scree/geometry.hpp"

namespace scree {

// A sign is text that points at a cell. As a command it replaces any sign there, and without text it only
// removes that sign.
struct Sign {
    Point at;
    std::string text;

    friend bool operator==(const Sign&, const Sign&) = default;
};

}  // namespace scree
