#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace scree {

// Readers of text give this error when a file holds a zero byte.
inline constexpr const char* not_text = "this is not UTF-8 text; if it is text in UTF-16, save it as UTF-8";

// Word processors, chats and web pages change text in ways that a reader can hardly see, and that a parser
// cannot name. If such a change explains a syntax error at that byte of the line, this says what to do.
std::optional<std::string> typing_slip_at(std::string_view line, std::size_t offset);

}  // namespace scree
