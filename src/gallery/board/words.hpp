#pragma once

#include <set>
#include <string>
#include <string_view>

namespace scree::gallery {

// Splits a text into runs of letters and digits, without case or accents. Each wide character, as of Chinese,
// is a word. With `beginnings`, a word is also listed by its first three letters, its first four, and so on.
std::set<std::string> words_of(std::string_view text, bool beginnings = false);

}  // namespace scree::gallery
