#pragma once

#include <filesystem>
#include <optional>

#include "scree/files.hpp"

namespace scree {

struct PlayOptions {
    Catalogue materials = builtin_materials();
    Tuning tuning{};
    std::filesystem::path user_folder{};  // for settings, stamps and autosaves; with none, nothing is kept
};

struct OpenedFile {
    std::filesystem::path path;
    Loaded contents;
};

// The platform's place for a program's own files, made if need be; empty if it cannot be.
std::filesystem::path platform_user_folder();

// Opens the window, on `file` or else the first example, and returns when the player quits. Throws Error if
// there is no display.
void play(const PlayOptions& options, std::optional<OpenedFile> file);
// The same, on an hourglass.
void play_hourglass(const PlayOptions& options, int seconds);

}  // namespace scree
