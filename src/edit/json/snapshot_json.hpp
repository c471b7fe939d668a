#pragma once

#include "json/json_reader.hpp"
#include "json/point_json.hpp"
#include "snapshot.hpp"

// Reads and writes a block of cells in a document: a scene's `state`, or what a paste carries.
namespace scree {

// Attachments are the parts that a document refers to by number. Whoever writes them compresses each.
using RawAttachments = std::vector<std::vector<std::uint8_t>>;

// Returns the message for a document whose pastes are past their limit.
std::string too_many_pasted();

// Takes the size, materials and planes. `attachments` are the parts of a save, for planes that are given by
// number. Throws Error, before anything is unpacked, if there are more than `most_cells`.
Snapshot read_cells(JsonFields& fields, const std::vector<std::string_view>* attachments,
                    std::int64_t most_cells);
nlohmann::ordered_json write_cells(const Snapshot& snapshot, RawAttachments* attachments);

}  // namespace scree
