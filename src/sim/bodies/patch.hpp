#pragma once

#include <cstdint>
#include <vector>

#include "rect.hpp"

namespace scree {

// Flags for the cells of a rectangle around one body.
class Patch {
public:
    void reset(Rect area) {
        area_ = area;
        flags_.assign(static_cast<std::size_t>(area.size().area()), 0);
    }

    [[nodiscard]] Rect area() const { return area_; }
    [[nodiscard]] std::ptrdiff_t offset(Point step) const { return std::ptrdiff_t{step.y} * area_.width() + step.x; }
    std::uint8_t& operator[](Point cell) { return flags_[static_cast<std::size_t>(offset(cell - area_.first()))]; }
    // None outside the rectangle.
    [[nodiscard]] std::uint8_t flags_at(Point cell) const {
        return area_.contains(cell) ? flags_[static_cast<std::size_t>(offset(cell - area_.first()))] : 0;
    }

private:
    Rect area_;
    std::vector<std::uint8_t> flags_;
};

}  // namespace scree
