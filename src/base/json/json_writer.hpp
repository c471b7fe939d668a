#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace scree {

using JsonOut = nlohmann::ordered_json;

// Lays out an object for people to read: a line for each member, and for each item of a member that is a
// list.
// Throws Error if the reader would refuse the result.
std::string to_text(const JsonOut& object);

}  // namespace scree
