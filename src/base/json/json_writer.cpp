#include "json_writer.hpp"

#include <fmt/format.h>

#include <vector>

#include "file_limits.hpp"
#include "limits.hpp"
#include "scree/error.hpp"

namespace scree {
namespace {

std::size_t count_values(const JsonOut& value) {
    std::size_t count = 1;
    if (value.is_structured()) {
        for (const JsonOut& child : value) count += count_values(child);
    }
    return count;
}

std::string on_one_line(const JsonOut& value) {
    return value.dump(-1, ' ', false, JsonOut::error_handler_t::replace);
}

std::string laid_out(const JsonOut& member) {
    if (!member.is_array() || member.empty()) return on_one_line(member);
    std::vector<std::string> items;
    for (const JsonOut& item : member) items.push_back(on_one_line(item));
    return fmt::format("[\n    {}\n  ]", fmt::join(items, ",\n    "));
}

}  // namespace

std::string to_text(const JsonOut& object) {
    if (count_values(object) > limits::json_values) {
        throw Error(
            fmt::format("too many commands to write: a file holds {} values at most", limits::json_values));
    }
    std::vector<std::string> lines;
    for (auto member = object.begin(); member != object.end(); ++member) {
        lines.push_back(fmt::format("\"{}\": {}", member.key(), laid_out(*member)));
    }
    return fmt::format("{{\n  {}\n}}\n", fmt::join(lines, ",\n  "));
}

}  // namespace scree
