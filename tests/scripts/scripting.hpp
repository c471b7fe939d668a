#pragma once

#include <nlohmann/json.hpp>

#include "scripts/scripts.hpp"
#include "testing.hpp"

namespace scree::test {

inline Sandbox scripted(std::string source, Size size = {64, 48}, std::uint64_t seed = 0) {
    Sandbox world = blank(size, seed);
    world.apply(Script{std::move(source)});
    return world;
}

inline nlohmann::json state_of(const Sandbox& world) {
    return state_as_json(world.world().script);
}

inline const std::string& error_of(const Sandbox& world) {
    return world.world().script.error;
}

}  // namespace scree::test
