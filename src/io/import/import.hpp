#pragma once

#include "messages.hpp"
#include "report.hpp"
#include "scree/files.hpp"

// Imports files that Scree did not write: other games' saves, and pictures.
namespace scree {

// Recognises the format by content. `name` only helps to say why a file is refused, and whether a small
// Powder Toy file is a save. Returns nothing for what may be a text scene.
std::optional<Loaded> read_foreign(std::string_view bytes, std::string_view name, const LoadOptions& options,
                                   Warnings& warnings);

// Returns nothing unless the file is only a picture. Throws Error if the picture is damaged or too large.
std::optional<Picture> read_plain_picture(std::string_view bytes);

// Returns whether importable files usually have this extension, given in lower case with its dot.
bool is_foreign_extension(std::string_view extension);

}  // namespace scree
