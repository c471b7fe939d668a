#pragma once

#include <string_view>

#include "field.hpp"

namespace scree {

// The cells of row y from `left` up to, but not including, `right`.
struct StripRow {
    int y;
    int left;
    int right;
};

// Lets every cell of the row fall straight if it can, then gives the rest their turns in scan order.
using RowKernel = void (*)(const Field&, StripRow);

// The reference: every rule, for every cell.
RowKernel portable_kernel();
// The same result: it falls a vector at a time, and skips the cells that no rule can move.
RowKernel vector_kernel();
// Such as "AVX2".
std::string_view vector_kernel_name();

}  // namespace scree
