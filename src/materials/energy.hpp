#pragma once

#include <cstdint>

namespace scree {

// A cell's energy is its heat beyond what it holds at room temperature. An empty cell measures from the
// ambient temperature instead.
using Energy = std::int32_t;

}  // namespace scree
