#pragma once

#include "json/json_reader.hpp"
#include "puzzle.hpp"

namespace scree {

Puzzle read_puzzle(JsonValue object, const World& world);
nlohmann::ordered_json write_puzzle(const Puzzle& puzzle);

}  // namespace scree
