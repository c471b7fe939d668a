#pragma once

#include "code_text.hpp"
#include "messages.hpp"
#include "scree/files.hpp"

// A world as one word.
namespace scree {

std::string write_share_code(const Sandbox& sandbox, Shared what);
// Takes the first code in the text.
Sandbox read_share_code(std::string_view text, const LoadOptions& options, Warnings& warnings);

}  // namespace scree
