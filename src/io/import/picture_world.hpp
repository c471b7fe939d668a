#pragma once

#include "scree/files.hpp"

// Turns pictures into worlds, with a cell for each pixel.
namespace scree {

// Returns a size of the same shape, with neither side longer than `side`.
Size size_within(Size size, int side);
// Shrinks a picture to fit `side`. The colours of transparent pixels do not seep into the rest.
Picture scaled_down(Picture picture, int side);

// Builds a world of `options.picture_material` in the picture's own colours, or else of the materials that
// are nearest to those colours. Pixels that are more than half transparent stay empty.
Sandbox world_from_picture(Picture picture, const LoadOptions& options);

}  // namespace scree
