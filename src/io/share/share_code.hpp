#pragma once

#include <string>
#include <string_view>

#include "messages.hpp"
#include "scree/files.hpp"

// A world as one word; docs/sharing.md gives its layout.
namespace scree {

// What pasting a code does with it: opens it, or puts it in the hand.
enum class Shared : std::uint8_t { Scene, Selection };

std::string write_share_code(const Sandbox& sandbox, Shared what);

// Leaving aside spaces, quotes and the like.
bool starts_with_share_code(std::string_view text);
// Rather than the name of a file that is there.
bool is_share_code(const std::filesystem::path& name);
bool holds_share_code(std::string_view text);

// These take the first code in the text.
Shared kind_of_share_code(std::string_view text);
Sandbox read_share_code(std::string_view text, const LoadOptions& options, Warnings& warnings);

}  // namespace scree
