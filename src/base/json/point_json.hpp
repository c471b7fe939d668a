#pragma once

#include "json_reader.hpp"
#include "scree/geometry.hpp"

namespace scree {

Point read_point(JsonValue pair);
nlohmann::ordered_json write_point(Point at);

}  // namespace scree
