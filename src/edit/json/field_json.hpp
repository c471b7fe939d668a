#pragma once

#include "json/json_reader.hpp"
#include "limits.hpp"
#include "material_index.hpp"

// Reads the kinds of value that commands, settings and scenes share.
namespace scree {

const std::string& read_name(JsonValue name);
double read_number(JsonValue value, limits::Range range);
// Takes only a material's own name, and so not one such as "molten iron".
Entry read_material(JsonValue name, const MaterialIndex& materials);

}  // namespace scree
