#pragma once

#include <string_view>

#include "scree/picture.hpp"

namespace scree {

// Says how to turn a photograph upright. A camera stores the pixels as its sensor lay, and notes the
// orientation beside them.
struct Orientation {
    // Exif data that is absent or faulty leaves the picture as it is, as it does in viewers.
    static Orientation from_exif(std::string_view exif);

    [[nodiscard]] Size upright(Size stored) const;
    [[nodiscard]] Picture upright(Picture stored) const;

    // The flips come first.
    bool flips_x = false;
    bool flips_y = false;
    bool transposes = false;
};

}  // namespace scree
