#pragma once

#include "scree/files.hpp"

// Pictures as worlds, a cell to a pixel.
namespace scree {

// The same shape, with neither side longer than that.
Size size_within(Size size, int side);
// The colours of transparent pixels do not seep into the rest.
Picture scaled_down(Picture picture, int side);

// Of `options.picture_material` in the picture's own colours, or else of the materials that are nearest to
// them. What is more than half transparent stays empty.
Sandbox world_from_picture(Picture picture, const LoadOptions& options);

}  // namespace scree
