#pragma once

#include <functional>

#include "bodies/rig.hpp"
#include "json_reader.hpp"

// The bodies and joints of a block of cells in a document.
namespace scree {

// `unpack` gives so many bytes of a packed value, and `pack` is its reverse.
Rig read_rig(JsonValue object, Size cells,
             const std::function<std::vector<std::uint8_t>(JsonValue, std::int64_t)>& unpack);
nlohmann::ordered_json write_rig(
    const Rig& rig, const std::function<nlohmann::ordered_json(const std::vector<std::uint8_t>&)>& pack);

}  // namespace scree
