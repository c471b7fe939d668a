#include "limits.hpp"

#include <fmt/core.h>

#include "scree/error.hpp"

namespace scree::limits {

Size checked_world_size(Size size) {
    if (size.width < 1 || size.height < 1 || size.width > world_side || size.height > world_side) {
        throw Error(fmt::format("a world of {}x{} is out of range: each side is 1 to {} cells", size.width,
                                size.height, world_side));
    }
    if (size.area() > world_cells) {
        throw Error(fmt::format("a world of {}x{} is too large: the limit is {} cells in all", size.width,
                                size.height, world_cells));
    }
    return size;
}

void check_spin(double turns_a_second) {
    if (!spin.holds(turns_a_second))
        throw Error(fmt::format("a spin is within ±{} turns a second", spin.most));
}

void check_temperature(double degrees) {
    if (!temperature.holds(degrees))
        throw Error(fmt::format("a temperature is {} to {}", temperature.least, temperature.most));
}

}  // namespace scree::limits
