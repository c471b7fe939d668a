#pragma once

#include "toml_keys.hpp"

namespace scree {

// Reads and writes a movement rule, as a codec for toml_keys.hpp.
struct RuleTable {
    static MoveRule read(const toml::node& node, Mentions& mentions);
    static toml::table write(const MoveRule& rule);
};

}  // namespace scree
