#include "material_text.hpp"

#include <toml++/toml.h>

#include <algorithm>

#include "messages.hpp"
#include "text.hpp"
#include "toml/material_toml.hpp"

namespace scree {
namespace {

bool is_blank_or_comment(const std::string& line) {
    const std::size_t first = line.find_first_not_of(" \t");
    return first == std::string::npos || line[first] == '#';
}

// Takes a material to be the lines from its heading to the next one's.
std::string spliced(std::string_view text, std::size_t index, const Catalogue& replacement) {
    const std::vector<std::string> lines = lines_of(text);
    const std::vector<std::size_t> starts = material_lines(text);
    const std::size_t first = starts[index] - 1;
    std::size_t end = index + 1 < starts.size() ? starts[index + 1] - 1 : lines.size();
    // The comments before a heading belong to it.
    while (end > first && is_blank_or_comment(lines[end - 1])) --end;

    std::string written = write_materials(replacement);
    while (written.ends_with("\n\n")) written.pop_back();
    std::string result;
    for (std::size_t line = 0; line < lines.size(); ++line) {
        if (line == first) result += written;
        if (line < first || line >= end) result += lines[line] + '\n';
    }
    return result;
}

bool reads_as(std::string_view text, const Catalogue& materials) {
    try {
        return read_materials(text) == materials;
    } catch (const Error&) {
        return false;
    }
}

}  // namespace

std::vector<std::size_t> material_lines(std::string_view text) {
    std::vector<std::size_t> lines;
    for (const auto& entry : toml::parse(with_line_feeds(text)))
        lines.push_back(entry.first.source().begin.line);
    std::ranges::sort(lines);
    return lines;
}

std::string with_material_replaced(std::string_view text, std::string_view name,
                                   const Catalogue& replacement) {
    Catalogue materials = read_materials(text);
    const auto old = std::ranges::find(materials, name, &Material::name);
    if (old == materials.end()) throw Error(fmt::format("it no longer holds {}", in_quotes(name)));
    const std::string result = spliced(text, static_cast<std::size_t>(old - materials.begin()), replacement);
    materials.insert(materials.erase(old), replacement.begin(), replacement.end());
    // TOML lets a table's parts lie scattered. Such a file keeps its materials, but not its layout.
    return reads_as(result, materials) ? result : write_materials(materials);
}

}  // namespace scree
