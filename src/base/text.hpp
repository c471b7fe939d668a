#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace scree {

// Returns the form in which names are compared: ASCII lower case, trimmed, with `_` and `-` as spaces.
std::string folded(std::string_view name);

// Returns the text as one line of valid UTF-8, with control characters escaped.
std::string printable(std::string_view text);
// Makes the text printable, and cuts it short with "..." after `most` code points.
std::string shortened(std::string_view text, std::size_t most);
// Shortens and quotes a user's text for a message.
std::string in_quotes(std::string_view text);
// Makes the name printable, with a capital first letter.
std::string capitalised(std::string_view name);
std::string in_capitals(std::string_view text);

// Turns each line end, be it CR LF or a lone CR, into a line feed.
std::string with_line_feeds(std::string_view text);
// Splits the text at line ends of any kind. A last line end begins no new line.
std::vector<std::string> lines_of(std::string_view text);

std::size_t code_points(std::string_view text);

// Returns the optimal string alignment distance: Levenshtein's, but two swapped letters count as one edit.
std::size_t edit_distance(std::string_view from, std::string_view to);
// Returns the candidate with the least edit distance from `name`. `candidates` must not be empty.
std::string_view nearest(std::string_view name, std::span<const std::string_view> candidates);

}  // namespace scree
