#pragma once

#include "byte_parts.hpp"
#include "json_reader.hpp"
#include "snapshot.hpp"

// A block of cells in a document: a scene's `state`, or what a paste carries.
namespace scree {

Point read_point(JsonValue pair);
nlohmann::ordered_json write_point(Point at);

// Takes the size, materials and planes. `attachments` are the parts of a save, for planes that are given by
// number. Throws Error, before anything is unpacked, if there are more than `most_cells`.
Snapshot read_cells(JsonFields& fields, const std::vector<std::string_view>* attachments,
                    std::int64_t most_cells);
nlohmann::ordered_json write_cells(const Snapshot& snapshot, RawAttachments* attachments);

Sign read_sign(JsonValue at, JsonValue text);
std::vector<Sign> read_signs(JsonValue list, Size world);
nlohmann::ordered_json write_signs(const std::vector<Sign>& signs);

}  // namespace scree
