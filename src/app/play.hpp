#pragma once

#include "play_options.hpp"

namespace scree {

// Returns the platform's folder for a program's own files. The game makes it, or says why it cannot.
std::filesystem::path platform_user_folder();

// Returns the materials that the game will start with: the options' and the player's own. Faulty files are
// left for the game to report.
Catalogue materials_at_start(const PlayOptions& options);

// Opens the window, on `file` or else the first example, and returns when the player quits. Throws Error if
// there is no display.
void play(PlayOptions options, std::optional<OpenedFile> file);
// Opens the window on an hourglass, and otherwise acts like `play`.
void play_hourglass(PlayOptions options, int seconds);

}  // namespace scree
