#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

// Packs a share code, spells it, and finds it in a text. docs/developers/saves.md gives its layout.
namespace scree {

inline constexpr const char* damaged_code = "the code is damaged: some of it is changed or missing";

// Pasting a code opens a scene, but puts a selection in the player's hand.
enum class Shared : std::uint8_t { Scene, Selection };

struct CodeContents {
    Shared what;
    std::string document;  // The document is a series of length-prefixed parts.
    std::string cells;
};

std::string seal_code(const CodeContents& contents);

// Ignores leading spaces, quotes and the like.
bool starts_with_share_code(std::string_view text);
// Returns whether the argument is a share code, rather than the name of an existing file.
bool is_share_code(const std::filesystem::path& name);
bool holds_share_code(std::string_view text);

// These functions read the first code in the text.
Shared kind_of_share_code(std::string_view text);
CodeContents unseal_code(std::string_view text);

}  // namespace scree
