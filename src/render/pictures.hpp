#pragma once

#include "views.hpp"
#include "world.hpp"

// Whole pictures of a world, made at one go.
namespace scree {

class Painter;

// Returns the picture's size, or throws Error if it is past the limit.
Size checked_picture_size(Size world, int scale);

// `scale` is in pixels a cell.
Picture picture_of(const World& world, const Look& look, int scale = 1);
// Part of what a painter has painted. `picture` keeps its memory from one call to the next.
void copy_cells(const Painter& painter, Rect cells, int scale, Picture& picture);

// Each pixel is the mean of those that it stands for, or where the picture grows, the nearest.
Picture resampled(const Picture& picture, Size size);
// As large as fits in `room` with the same shape.
Size fitted_within(Size shape, Size room);
// One that already fits a square of `side` is unchanged.
Picture shrunk_to_fit(const Picture& picture, int side);
Picture thumbnail(const World& world, int side);

}  // namespace scree
