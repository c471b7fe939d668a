#pragma once

#include <string_view>

#include "field.hpp"

namespace scree {

// The places of a line from `first` up to, but not including, `last`.
struct StripLine {
    int line;
    int first;
    int last;
};

// Gives each cell of the line its turn. First, all that can drop straight do. Then those with speed across
// go, the foremost first so that a stream moves as one. Then the rest go, in scan order.
using LineKernel = void (*)(const Field&, StripLine);

// The reference: one cell at a time, under any gravity.
LineKernel portable_kernel();
// The same result where lines are rows: it drops a vector at a time, and skips the cells that cannot act.
LineKernel vector_kernel();
// Such as "AVX2".
std::string_view vector_kernel_name();

}  // namespace scree
