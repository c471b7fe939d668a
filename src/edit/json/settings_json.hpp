#pragma once

#include "json/json_reader.hpp"
#include "json/json_writer.hpp"
#include "scree/command.hpp"

// Reads and writes a scene's `settings`, which are also what a `set` command holds.
namespace scree {

SettingsChange read_settings(JsonValue object);
JsonOut write_settings(const SettingsChange& change);

}  // namespace scree
