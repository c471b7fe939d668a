#pragma once

#include <array>

#include "tool.hpp"

// Each tool is defined in the file of its name.
namespace scree::tool {

extern const Tool brush, spray, line, box, ellipse, fill, pick, select, stir, grab, wind, joint, interact,
    probe, sign, pan, spawn, wire, mass, play;

// The tool strip and the menu list the tools in this order.
inline constexpr std::array all{&brush, &spray, &line,     &box,   &ellipse, &fill, &spawn,
                                &play,  &pick,  &select,   &stir,  &grab,    &wind, &mass,
                                &joint, &wire,  &interact, &probe, &sign,    &pan};

}  // namespace scree::tool
