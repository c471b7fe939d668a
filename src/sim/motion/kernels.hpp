#pragma once

#include <string_view>

#include "motion_context.hpp"

namespace scree {

// Scans a band of lines, the lowest first; the rectangle is in places and lines. In each line, all cells that
// can drop straight do. Then those with speed across go, the foremost first so that a stream moves as one.
// Then the rest go, in scan order.
using BandKernel = void (*)(const MotionContext&, Rect band);

// Returns the reference kernel, which moves one cell at a time under any gravity.
BandKernel portable_kernel();
// Returns a kernel with the same result where lines are rows. It drops a vector of cells at a time, and skips
// the cells that cannot act.
BandKernel vector_kernel();
// Returns the name of the instruction set in use, such as "AVX2".
std::string_view vector_kernel_name();

}  // namespace scree
