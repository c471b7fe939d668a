#include "text.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <numeric>
#include <sstream>
#include <utility>
#include <vector>

#include "limits.hpp"

namespace scree {
namespace {

bool is_control(char32_t code) {
    const bool line_or_direction = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || line_or_direction;
}

}  // namespace

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> costs(to.size() + 1);
    std::iota(costs.begin(), costs.end(), std::size_t{0});
    std::vector<std::size_t> previous = costs;
    std::vector<std::size_t> earlier = costs;
    for (std::size_t row = 0; row < from.size(); ++row) {
        earlier.swap(previous);
        previous.swap(costs);
        costs[0] = row + 1;
        for (std::size_t i = 0; i < to.size(); ++i) {
            costs[i + 1] =
                std::min({previous[i] + (from[row] == to[i] ? 0 : 1), costs[i] + 1, previous[i + 1] + 1});
            if (row > 0 && i > 0 && from[row] == to[i - 1] && from[row - 1] == to[i]) {
                costs[i + 1] = std::min(costs[i + 1], earlier[i - 1] + 1);
            }
        }
    }
    return costs.back();
}

std::string folded(std::string_view name) {
    constexpr std::string_view spaces = " \t\r\n";
    name.remove_prefix(std::min(name.find_first_not_of(spaces), name.size()));
    std::string result(name.substr(0, name.find_last_not_of(spaces) + 1));
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
        if (letter == '_' || letter == '-') letter = ' ';
    }
    return result;
}

std::string with_line_feeds(std::string_view text) {
    std::string fed;
    for (char before = 0; const char letter : text) {
        if (letter != '\n' || before != '\r') fed += letter == '\r' ? '\n' : letter;
        before = letter;
    }
    return fed;
}

std::vector<std::string> lines_of(std::string_view text) {
    std::vector<std::string> lines;
    std::istringstream stream(with_line_feeds(text));
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

std::string printable(std::string_view text) {
    return shortened(text, text.size());
}

std::string shortened(std::string_view text, std::size_t most) {
    constexpr std::size_t longest_code_point = 4;  // bytes
    const std::string valid = utf8::replace_invalid(text.substr(0, (most + 1) * longest_code_point));
    std::string result;
    for (auto next = valid.begin(); next != valid.end();) {
        if (most-- == 0) return result + "...";
        const char32_t code = utf8::unchecked::next(next);
        if (is_control(code)) {
            result += fmt::format("\\u{:04x}", std::uint32_t{code});
        } else {
            utf8::append(code, result);
        }
    }
    return result;
}

std::string in_quotes(std::string_view text) {
    return '"' + shortened(text, limits::name_length) + '"';
}

std::string capitalised(std::string_view name) {
    std::string result = printable(name);
    if (!result.empty() && result[0] >= 'a' && result[0] <= 'z')
        result[0] = static_cast<char>(result[0] - 'a' + 'A');
    return result;
}

std::string in_capitals(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
    }
    return result;
}

std::size_t code_points(std::string_view text) {
    return static_cast<std::size_t>(
        std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; }));
}

std::string_view nearest(std::string_view name, std::span<const std::string_view> candidates) {
    const std::string wanted = folded(name.substr(0, limits::name_length));
    return *std::ranges::min_element(candidates, {},
                                     [&](std::string_view known) { return edit_distance(wanted, known); });
}

}  // namespace scree
