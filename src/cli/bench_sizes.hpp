#pragma once

#include <vector>

#include "subcommands.hpp"

namespace scree {

// Milliseconds a tick on one thread.
struct SizeTiming {
    Size size;
    double pour;       // one brush of sand, the same in every world
    double avalanche;  // which grows with the world
};

std::vector<SizeTiming> time_sizes(const BenchOptions& options);

}  // namespace scree
