#include "operators.hpp"

#include <algorithm>

namespace scree::lua {
namespace {

// Returns the length of the long string, such as [==[text]==], that the text begins with, or else 0.
std::size_t length_of_long_bracket(std::string_view text) {
    const std::size_t second = text.find_first_not_of('=', 1);
    if (!text.starts_with('[') || second == std::string_view::npos || text[second] != '[') return 0;
    const std::string closing = ']' + std::string(second - 1, '=') + ']';
    return std::min(text.find(closing, second), text.size()) + closing.size();
}

// Returns the length of the comment or the string that the text begins with, or else 1. It may run past the
// end.
std::size_t length_to_copy(std::string_view text) {
    if (text.starts_with("--")) {
        const std::size_t bracket = length_of_long_bracket(text.substr(2));
        return bracket > 0 ? 2 + bracket : text.find('\n');
    }
    if (text.front() != '"' && text.front() != '\'')
        return std::max<std::size_t>(length_of_long_bracket(text), 1);
    std::size_t end = 1;
    while (end < text.size() && text[end] != text.front()) end += text[end] == '\\' ? 2U : 1U;
    return end + 1;
}

}  // namespace

std::string with_exact_operators(std::string_view source) {
    std::string exact;
    while (!source.empty()) {
        const std::string_view piece = source.substr(0, length_to_copy(source));
        exact += piece == "^" ? "^true^" : piece == "#" ? " false^" : piece;
        source.remove_prefix(piece.size());
    }
    return exact;
}

}  // namespace scree::lua
