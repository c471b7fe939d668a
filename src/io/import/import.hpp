#pragma once

#include "messages.hpp"
#include "report.hpp"
#include "scree/files.hpp"

// Files that Scree did not write: other games' saves, and pictures.
namespace scree {

// Tells them by content; `name` says why a file is refused, and whether a small Powder Toy file is a save.
// Returns nothing for what may be a text scene.
std::optional<Loaded> read_foreign(std::string_view bytes, std::string_view name, const LoadOptions& options,
                                   Warnings& warnings);

// Nothing unless it is a picture and no more than that. Throws Error if that is damaged or too large.
std::optional<Picture> read_plain_picture(std::string_view bytes);

// Whether such files usually have this extension, which is in lower case and has its dot.
bool is_foreign_extension(std::string_view extension);

}  // namespace scree
