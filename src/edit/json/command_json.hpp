#pragma once

#include "json/json_reader.hpp"
#include "material_table.hpp"
#include "scree/command.hpp"

namespace scree {

SettingsChange read_settings(JsonValue object);
nlohmann::ordered_json write_settings(const SettingsChange& change);

TimedCommand read_command(JsonValue object, const MaterialIndex& materials);
std::vector<TimedCommand> read_commands(JsonValue list, const MaterialIndex& materials);
nlohmann::ordered_json write_commands(const std::vector<TimedCommand>& commands);

Entry read_material(JsonValue name, const MaterialIndex& materials);

}  // namespace scree
