#pragma once

#include <string_view>

#include "field.hpp"

namespace scree {

// Scans a band of lines, the lowest first; the rectangle is in places and lines. In each line, all cells that
// can drop straight do. Then those with speed across go, the foremost first so that a stream moves as one.
// Then the rest go, in scan order.
using BandKernel = void (*)(const Field&, Rect band);

// The reference: one cell at a time, under any gravity.
BandKernel portable_kernel();
// The same result where lines are rows: it drops a vector at a time, and skips the cells that cannot act.
BandKernel vector_kernel();
// Such as "AVX2".
std::string_view vector_kernel_name();

}  // namespace scree
