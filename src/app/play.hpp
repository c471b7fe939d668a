#pragma once

#include <filesystem>
#include <optional>

#include "scree/files.hpp"

namespace scree {

struct PlayOptions {
    Catalogue materials = builtin_materials();
    Tuning tuning{};
};

struct OpenedFile {
    std::filesystem::path path;
    Loaded contents;
};

// Opens the window, on `file` or else the first example, and returns when the player quits. Throws Error if
// there is no display.
void play(const PlayOptions& options, std::optional<OpenedFile> file);
// The same, on an hourglass.
void play_hourglass(const PlayOptions& options, int seconds);

}  // namespace scree
