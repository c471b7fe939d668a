#pragma once

#include "toml_keys.hpp"

namespace scree {

// The codec of a movement rule.
struct RuleTable {
    static MoveRule read(const toml::node& node, Mentions& mentions);
    static toml::table write(const MoveRule& rule);
};

}  // namespace scree
