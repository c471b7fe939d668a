#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

// How a share code is packed, spelt and found in a text; docs/sharing.md gives its layout.
namespace scree {

inline constexpr const char* damaged_code = "the code is damaged: some of it is changed or missing";

// What pasting a code does with it: opens it, or puts it in the hand.
enum class Shared : std::uint8_t { Scene, Selection };

struct CodeContents {
    Shared what;
    std::string document;  // parts, each after its length
    std::string cells;
};

std::string seal_code(const CodeContents& contents);

// Leaving aside spaces, quotes and the like.
bool starts_with_share_code(std::string_view text);
// Rather than the name of a file that is there.
bool is_share_code(const std::filesystem::path& name);
bool holds_share_code(std::string_view text);

// These take the first code in the text.
Shared kind_of_share_code(std::string_view text);
CodeContents unseal_code(std::string_view text);

}  // namespace scree
