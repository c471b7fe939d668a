#pragma once

#include "json/json_reader.hpp"
#include "material_table.hpp"
#include "scree/command.hpp"

namespace scree {

TimedCommand read_command(JsonValue object, const MaterialIndex& materials);
std::vector<TimedCommand> read_commands(JsonValue list, const MaterialIndex& materials);
nlohmann::ordered_json write_commands(const std::vector<TimedCommand>& commands);

}  // namespace scree
