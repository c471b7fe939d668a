#pragma once

#include <cstdint>
#include <vector>

#include "scree/geometry.hpp"
#include "scree/material.hpp"

namespace scree {

class Sandbox;

enum class View : std::uint8_t {
    Normal,
    Flat,  // Each material has one exact colour, unlit.
    Heat,
    Speed,
    State,
    Pressure,
    Wind,
    Gravity,
};

struct Picture {
    Size size;
    std::vector<Colour> pixels;  // row by row from the top left, all opaque
};

// `scale` is in pixels a cell. Throws Error if the picture would be too large.
Picture draw(const Sandbox& sandbox, View view = View::Normal, int scale = 1);

}  // namespace scree
