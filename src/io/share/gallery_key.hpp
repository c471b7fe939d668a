#pragma once

#include <algorithm>
#include <cctype>
#include <string_view>

namespace scree {

// The game and the gallery's server both refuse a faulty key in these words.
inline constexpr std::string_view gallery_key_rule = "32 to 128 letters and digits";

inline bool is_gallery_key(std::string_view key) {
    return key.size() >= 32 && key.size() <= 128 &&
           std::ranges::all_of(key, [](unsigned char letter) { return std::isalnum(letter) != 0; });
}

}  // namespace scree
