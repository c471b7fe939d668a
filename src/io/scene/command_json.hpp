#pragma once

#include "json/json_reader.hpp"
#include "material_table.hpp"
#include "scree/command.hpp"

namespace scree {

SettingsChange read_settings(JsonValue object);
nlohmann::ordered_json write_settings(const SettingsChange& change);

std::vector<TimedCommand> read_commands(JsonValue list, const MaterialTable& materials);
nlohmann::ordered_json write_commands(const std::vector<TimedCommand>& commands);

MaterialId read_material(JsonValue name, const MaterialTable& materials);

}  // namespace scree
