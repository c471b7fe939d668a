#pragma once

#include <filesystem>
#include <optional>

#include "scree/files.hpp"

namespace scree {

struct PlayOptions {
    Catalogue materials = builtin_materials();
    Tuning tuning{};
    std::filesystem::path user_folder{};  // for settings, materials and the like; with none, nothing is kept
    std::string failure_to_open{};        // of the file that the game was started with
};

struct OpenedFile {
    std::filesystem::path path;
    Loaded contents;
};

// The platform's place for a program's own files. The game makes it, or says why it cannot.
std::filesystem::path platform_user_folder();

// Where the player's own materials are; empty if there is no user folder.
std::filesystem::path material_folder_of(const PlayOptions& options);
// Those that the game will start with: the options' and the player's own. Faulty files are left for the game
// to report.
Catalogue materials_at_start(const PlayOptions& options);

// Opens the window, on `file` or else the first example, and returns when the player quits. Throws Error if
// there is no display.
void play(const PlayOptions& options, std::optional<OpenedFile> file);
// The same, on an hourglass.
void play_hourglass(const PlayOptions& options, int seconds);

}  // namespace scree
