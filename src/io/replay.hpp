#pragma once

#include <filesystem>

#include "history.hpp"

namespace scree {

// Writes a text scene that plays from the history's starting state to its present tick, and returns how many
// ticks that is.
std::uint64_t save_replay(const History& history, const std::filesystem::path& file);

}  // namespace scree
