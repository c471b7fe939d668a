#pragma once

#include "json/json_reader.hpp"
#include "json/json_writer.hpp"
#include "material_index.hpp"
#include "scree/command.hpp"

// Reads and writes the keys of a paint command: its shape and its ink.
namespace scree {

// `fields` are those of `object`, which gets any warning.
Paint read_paint(JsonValue object, JsonFields& fields, const MaterialIndex& materials);
void write_paint(const Paint& paint, JsonOut& out);

}  // namespace scree
