#include "field_json.hpp"

#include <fmt/core.h>

#include "text.hpp"

namespace scree {

const std::string& read_name(JsonValue name) {
    const std::string& text = name.text();
    if (code_points(text) > limits::name_length) {
        name.fail(fmt::format("a name is {} characters at most", limits::name_length));
    }
    return text;
}

double read_number(JsonValue value, limits::Range range) {
    return value.number(range.least, range.most);
}

Entry read_material(JsonValue name, const MaterialIndex& materials) {
    const std::string& text = read_name(name);
    const Entry id = name.blamed([&] { return materials.substance_of(text).id; });
    if (materials[id].name != folded(text))
        name.fail(
            fmt::format("only an ink can say what a melt is of; write {}", in_quotes(materials[id].name)));
    return id;
}

}  // namespace scree
