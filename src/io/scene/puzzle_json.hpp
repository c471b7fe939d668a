#pragma once

#include "json/json_reader.hpp"
#include "puzzle.hpp"

namespace scree {

Puzzle read_puzzle(JsonValue object, const World& world);
// A draft's lists may be empty, and it may name materials that the world lacks.
Puzzle read_puzzle_draft(JsonValue object, const World& world);
nlohmann::ordered_json write_puzzle(const Puzzle& puzzle);

}  // namespace scree
