#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "names.hpp"
#include "rect.hpp"
#include "scree/picture.hpp"
#include "world.hpp"

namespace scree {

inline constexpr Names<View, 3> view_names{{"normal", "flat", "heat"}};

// The heat view's scale.
Colour heat_colour(double celsius);

// Turns cells into pixels through a lookup table, for the window and for pictures alike.
class Painter {
public:
    Painter(const MaterialTable& materials, View view);

    // `pixels` is the area's top left, and `pitch` the pixels from one row to the next.
    void paint(const World& world, Rect area, Colour* pixels, std::ptrdiff_t pitch) const;

private:
    static void paint_heat(const World& world, Rect area, Colour* pixels, std::ptrdiff_t pitch);
    void add_age_and_fire(const World& world, int y, Rect area, std::span<Colour> out, Colour backdrop) const;

    View view_;
    std::vector<Colour> lut_;  // by material, whether it is lit from above, and shade
};

// Returns the picture's size, or throws Error if it is past the limit.
Size checked_picture_size(Size world, int scale);

// A picture that fits a square of `side` pixels.
Picture thumbnail(const World& world, int side);

}  // namespace scree
