#pragma once

#include <array>

#include "tool.hpp"

// Each tool is defined in the file of its name.
namespace scree::tool {

extern const Tool brush, spray, line, box, ellipse, fill, pick, select, stir, grab, wind, joint, interact,
    probe, sign, pan;

// They are in the order of the tool strip and the menu.
inline constexpr std::array all{&brush, &spray, &line, &box,   &ellipse,  &fill,  &pick, &select,
                                &stir,  &grab,  &wind, &joint, &interact, &probe, &sign, &pan};

}  // namespace scree::tool
