#pragma once

#include <filesystem>

#include "excerpts.hpp"

namespace scree {

// Writes a text scene that plays the replay. Throws Error.
void save_replay(const Replay& replay, const std::filesystem::path& file);

}  // namespace scree
