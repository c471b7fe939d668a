#pragma once

#include "scree/geometry.hpp"

// These act on the innermost list under the pointer that has more to show.
namespace scree {

bool can_scroll(bool upright);
void scroll_by(Point pixels);

}  // namespace scree
