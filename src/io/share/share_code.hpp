#pragma once

#include "code_text.hpp"
#include "messages.hpp"
#include "scree/files.hpp"

// A share code is a world written as one word.
namespace scree {

std::string write_share_code(const Sandbox& sandbox, Shared what);
// Reads the first code in the text.
Sandbox read_share_code(std::string_view text, const LoadOptions& options, Warnings& warnings);

}  // namespace scree
