#pragma once

#include <string>

#include "scree/geometry.hpp"

namespace scree {

// Text that points at a cell. As a command it replaces any sign there, and without text only removes it.
struct Sign {
    Point at;
    std::string text;

    friend bool operator==(const Sign&, const Sign&) = default;
};

}  // namespace scree
