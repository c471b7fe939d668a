#include "script_reference.hpp"

#include <fmt/core.h>

#include <sstream>
#include <utility>

#include "assets.hpp"
#include "text.hpp"

namespace scree {
namespace {

// Returns the nth word of a line, counting from 0.
std::string annotation_word(const std::string& line, int index) {
    std::istringstream words(line);
    std::string word;
    for (; index >= 0; --index) words >> word;
    return word;
}

std::vector<ScriptEntry> read_script_entries() {
    constexpr std::string_view opening = "function ";
    constexpr std::string_view closing = " end";
    std::vector<ScriptEntry> entries;
    std::string meaning;
    std::string fields;
    const auto say = [&](const std::string& sentence) { meaning += (meaning.empty() ? "" : " ") + sentence; };
    for (const std::string& line : lines_of(assets::script_reference().front().bytes)) {
        if (line.starts_with("---@return ")) {
            say(fmt::format("Returns {}.", annotation_word(line, 1)));
        } else if (line.starts_with("---@field ")) {
            fields += (fields.empty() ? "" : ", ") + annotation_word(line, 1);
        } else if (line.starts_with("---")) {
            if (!line.starts_with("---@")) say(line.substr(3));
        } else {
            std::erase(meaning, '`');
            if (!fields.empty()) say(fmt::format("It has {}.", std::exchange(fields, {})));
            if (line.starts_with(opening) && line.ends_with(closing)) {
                entries.push_back(
                    {line.substr(opening.size(), line.size() - opening.size() - closing.size()), meaning});
            } else if (line.ends_with(" = {}") && !meaning.empty()) {
                entries.push_back({annotation_word(line, 0), meaning});
            }
            meaning.clear();
        }
    }
    return entries;
}

}  // namespace

const std::vector<ScriptEntry>& script_entries() {
    static const std::vector<ScriptEntry> entries = read_script_entries();
    return entries;
}

}  // namespace scree
