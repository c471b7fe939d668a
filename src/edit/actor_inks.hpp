#pragma once

#include "shapes.hpp"

namespace scree {

// Erases, burns, chills, shocks, crushes or blows the actors whose sprites the spans meet.
void paint_actors(std::span<const Span> spans, const Ink& ink, World& world);

}  // namespace scree
