#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "scree/geometry.hpp"
#include "scree/material.hpp"

// Parses what Sandboxels keeps inside strings.
namespace scree::sandboxels {

// Turns a packed `pixelMap` back into JSON. Throws Error if that would be longer than the grid can need.
std::string unpacked(std::string_view packed, int version, Size grid);

// Reads "rgb(200,0,0)", "rgba(200,0,0,0.5)" or "#c80000". The result is always opaque.
std::optional<Colour> colour_from(std::string_view text);

}  // namespace scree::sandboxels
