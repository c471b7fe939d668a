#pragma once

#include <vector>

#include "scree/picture.hpp"
#include "world.hpp"

namespace scree {

// Draws the hourglass's world as a lit object, turned on a fixed grid of pixels so that they stay square.
class HourglassPainter {
public:
    static constexpr Size size{426, 240};
    // The hourglass turns about this pixel.
    static constexpr Point pivot{150, 116};

    explicit HourglassPainter(const World& world);

    // `angle` is clockwise, in radians.
    const Picture& paint(const World& world, double angle);

private:
    enum class Part : std::uint8_t { None, Hollow, Glass, Wood };
    // Says what a cell of the empty glass or its frame is, and which way its surface faces.
    struct Surface {
        Part part = Part::None;
        float right = 0;
        float down = 0;
    };

    void paint_room(double angle);
    void paint_digits(std::string_view text, Colour colour);
    [[nodiscard]] Colour& pixel(Point at) {
        return picture_.pixels[static_cast<std::size_t>(at.y * size.width + at.x)];
    }

    std::vector<Surface> surfaces_;
    std::vector<Colour> room_;
    Picture picture_;
};

}  // namespace scree
