#pragma once

#include <string>
#include <string_view>

#include "messages.hpp"
#include "scree/files.hpp"
#include "threads/job.hpp"

// Reads and writes the `.scree` container. docs/developers/saves.md gives its layout.
namespace scree {

inline constexpr int thumbnail_side = 320;  // pixels

struct Preview {
    About about;
    Picture thumbnail;
};
// Reads the preview without unpacking the cells.
Preview preview_of_save(std::string_view bytes);

struct SaveParts {
    std::string_view document;
    std::vector<std::string_view> attachments;  // The thumbnail comes first.
};
SaveParts split_save(std::string_view bytes);
std::string join_save(const SaveParts& parts);

bool looks_like_save(std::string_view bytes);

Sandbox read_save(std::string_view bytes, const LoadOptions& options, Warnings& warnings);
std::string write_save(const Sandbox& sandbox);
// Writes a save in slices, as a job. Both arguments must outlive the job.
Job write_save_into(std::string& bytes, const Sandbox& sandbox);

}  // namespace scree
