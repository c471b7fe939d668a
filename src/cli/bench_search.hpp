#pragma once

#include "json/json_writer.hpp"
#include "subcommands.hpp"

namespace scree {

// Runs every scribble briefly, and then the slowest of them in full. It prints those, or adds them to the
// report.
void search_for_slow_scenes(const BenchOptions& options, double budget, JsonOut& report);

}  // namespace scree
