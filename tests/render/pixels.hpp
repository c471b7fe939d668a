#pragma once

#include "scree/picture.hpp"

namespace scree::test {

inline Colour pixel_at(const Picture& picture, Point at) {
    const int index = at.y * picture.size.width + at.x;
    return picture.pixels[static_cast<std::size_t>(index)];
}

}  // namespace scree::test
