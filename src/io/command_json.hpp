#pragma once

#include "json_reader.hpp"
#include "material_table.hpp"
#include "scree/command.hpp"

namespace scree {

SettingsChange read_settings(JsonValue object);
nlohmann::ordered_json write_settings(const SettingsChange& change);

TimedCommand read_command(JsonValue object, const MaterialTable& materials);
nlohmann::ordered_json write_command(const TimedCommand& timed);

MaterialId read_material(JsonValue name, const MaterialTable& materials);

}  // namespace scree
