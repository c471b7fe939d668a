#pragma once

#include <string>
#include <string_view>

#include "job.hpp"
#include "messages.hpp"
#include "scree/files.hpp"

// The `.scree` container; docs/saves.md gives its layout.
namespace scree {

inline constexpr int thumbnail_side = 320;  // pixels

struct Preview {
    About about;
    Picture thumbnail;
};
// Without unpacking the cells.
Preview preview_of_save(std::string_view bytes);

// Also true of a save that was cut off within its magic number.
struct SaveParts {
    std::string_view document;
    std::vector<std::string_view> attachments;  // the thumbnail first
};
SaveParts split_save(std::string_view bytes);
std::string join_save(const SaveParts& parts);

bool looks_like_save(std::string_view bytes);

Sandbox read_save(std::string_view bytes, const LoadOptions& options, Warnings& warnings);
std::string write_save(const Sandbox& sandbox);
// This does the same in slices. Both arguments must outlive the job.
Job write_save_into(std::string& bytes, const Sandbox& sandbox);

}  // namespace scree
