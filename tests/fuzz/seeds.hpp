#pragma once

#include <string>
#include <vector>

#include "worlds.hpp"

// Small sound files that between them use every part of each format.
namespace scree::test::seeds {

std::vector<Sandbox> worlds();
std::vector<std::string> scenes();
std::vector<std::string> materials();
std::vector<std::string> scripts();
std::vector<std::string> script_states();
// The body of the BSON, after a byte each for the version and the blocks across and down.
std::vector<std::string> powder_toy();
std::vector<std::string> sandboxels();
std::vector<std::string> pictures();

}  // namespace scree::test::seeds
