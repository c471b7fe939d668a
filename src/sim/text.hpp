#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace scree {

// The form in which names are compared: ASCII lower case, without outer spaces, `_` and `-` as spaces.
std::string folded(std::string_view name);

// One line of valid UTF-8, with control characters escaped.
std::string printable(std::string_view text);
// Printable, and cut short with "..." after `most` code points.
std::string shortened(std::string_view text, std::size_t most);
// Shortened and in quotes: how a message shows a user's text.
std::string in_quotes(std::string_view text);
// Printable, with a capital first letter.
std::string capitalised(std::string_view name);
std::string in_capitals(std::string_view text);

std::size_t code_points(std::string_view text);

// The candidate that takes the fewest typing corrections to reach. There must be one.
std::string_view nearest(std::string_view name, std::span<const std::string_view> candidates);

}  // namespace scree
