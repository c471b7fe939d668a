#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "byte_parts.hpp"
#include "messages.hpp"
#include "scree/files.hpp"

// The scene document: a whole `.json` file, or the first part of a save.
namespace scree {

// Raised whenever an older Scree would misread a file.
inline constexpr int format_version = 2;

// Throws Error if this Scree is too old for the format.
void check_format(std::uint64_t format);

// `attachments` are the parts of a save that its document refers to by number.
Sandbox read_scene(std::string_view text, const LoadOptions& options, Warnings& warnings,
                   const std::vector<std::string_view>* attachments = nullptr);

// The title, author and description alone.
About read_about(std::string_view text);

// With `attachments`, the cells are appended to them, and the document has no rows.
std::string write_scene(const Sandbox& sandbox, const std::vector<TimedCommand>& commands,
                        RawAttachments* attachments = nullptr);

}  // namespace scree
