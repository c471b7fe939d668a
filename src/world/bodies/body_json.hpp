#pragma once

#include <functional>

#include "body_set.hpp"
#include "json/json_reader.hpp"

// These functions read and write the bodies and joints of a block of cells as JSON.
namespace scree {

// `unpack` returns the given number of bytes from a packed value, and `pack` is its reverse.
BodySet read_bodies(JsonValue object, Size cells,
                    const std::function<std::vector<std::uint8_t>(JsonValue, std::int64_t)>& unpack);
nlohmann::ordered_json write_bodies(
    const BodySet& body_set,
    const std::function<nlohmann::ordered_json(const std::vector<std::uint8_t>&)>& pack);

}  // namespace scree
