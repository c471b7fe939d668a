#pragma once

#include <optional>
#include <vector>

#include "json/json_reader.hpp"
#include "world.hpp"

// A text scene draws its cells with `legend` and `rows`.
namespace scree {

// Returns the size of the smallest world that holds the rows.
Size extent_of(JsonValue rows);

// Makes every cell hold the material that the rows show. One that already does keeps the rest of its state.
void read_rows(JsonValue rows, const std::optional<JsonValue>& legend, World& world);

void write_rows(const World& world, nlohmann::ordered_json& scene);

}  // namespace scree
