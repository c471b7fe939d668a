#pragma once

#include <memory>
#include <vector>

#include "font_face.hpp"
#include "rect.hpp"
#include "scree/picture.hpp"
#include "scree/sign.hpp"

namespace scree {

class Typeface;

// Letters signs onto pictures as the window shows them, and keeps the lettering while nothing changes.
class SignLayer {
public:
    struct Placing {
        friend bool operator==(const Placing&, const Placing&) = default;

        Rect cells;             // Signs that point outside these cells are left out.
        Rect pixels;            // The picture shows those cells here.
        float line_height = 0;  // in pixels
        FaceFinder find_faces = nullptr;
    };

    // Returns a line height that is legible in a small picture, and in proportion in a large one.
    static float line_height_for(Size picture);

    void draw(Picture& picture, const std::vector<Sign>& signs, const Placing& placing);

private:
    struct Dot {
        Point at;
        Colour colour;  // The alpha is how much of the pixel the dot covers.
    };

    std::vector<Sign> signs_;
    Placing placing_;
    std::shared_ptr<Typeface> typeface_;
    std::vector<Dot> dots_;
};

}  // namespace scree
