#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "json/snapshot_json.hpp"
#include "messages.hpp"
#include "scree/files.hpp"

// A scene document is a whole `.json` file, or the first part of a save.
namespace scree {

// Raise the version whenever an older Scree would misread a file.
inline constexpr int format_version = 2;

// Throws Error if this Scree is too old for the format.
void check_format(std::uint64_t format);

// `attachments` are the parts of a save that its document refers to by number.
Sandbox read_scene(std::string_view text, const LoadOptions& options, Warnings& warnings,
                   const std::vector<std::string_view>* attachments = nullptr);

// Reads only the title, author and description.
About read_about(std::string_view text);

// With `attachments`, the cells are appended to them, and the document has no rows. `cells_to_come` names
// the materials of cells that are stored outside the document.
std::string write_scene(const Sandbox& sandbox, const std::vector<TimedCommand>& commands,
                        RawAttachments* attachments = nullptr,
                        std::span<const std::string> cells_to_come = {});

}  // namespace scree
