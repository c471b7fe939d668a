#pragma once

#include <string>
#include <string_view>

namespace scree {

// Returns the form in which a search compares texts. Unlike `folded`, which decides what a stored name means
// and so cannot change, it also lowers the case of accented Latin, Greek and Cyrillic letters.
std::string search_form(std::string_view text);

// Says whether a word of the text begins with `start`. Both must be in search form.
bool has_word_starting(std::string_view text, std::string_view start);
// Says whether the text has the whole word, or its plural. Both must be in search form.
bool has_whole_word(std::string_view text, std::string_view word);
// Says whether `typed` is `word` with one slip of the fingers.
bool is_mistyped(std::string_view typed, std::string_view word);

}  // namespace scree
