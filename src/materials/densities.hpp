#pragma once

namespace scree {

inline constexpr float density_of_water = 1000;  // kg/m^3

}  // namespace scree
