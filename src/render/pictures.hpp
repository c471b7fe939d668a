#pragma once

#include "views.hpp"
#include "world.hpp"

// These functions make whole pictures of a world at one go.
namespace scree {

class Painter;

// Returns the picture's size, or throws Error if it is past the limit.
Size checked_picture_size(Size world, int scale);

// `scale` is in pixels a cell.
Picture picture_of(const World& world, const Look& look, int scale = 1);
// Copies part of what a painter has painted. `picture` keeps its memory from one call to the next.
void copy_cells(const Painter& painter, Rect cells, int scale, Picture& picture);

// Shrinks with a box filter, and enlarges by taking the nearest pixel.
Picture resampled(const Picture& picture, Size size);
// Returns the largest size with the proportions of `shape` that fits in `room`.
Size fitted_within(Size shape, Size room);
// A picture that already fits a square of `side` is unchanged.
Picture shrunk_to_fit(const Picture& picture, int side);
Picture thumbnail(const World& world, int side);

}  // namespace scree
