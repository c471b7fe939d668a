#pragma once

#include <cstdint>
#include <vector>

#include "rect.hpp"

namespace scree {

// Rows around a body are short, so loops read them in whole vectors of this many bytes, even past their ends.
inline constexpr int lane_count = 16;

// Holds flags for the cells of a rectangle around one body.
class Patch {
public:
    // A view is small enough for an inner loop to keep a copy in registers.
    struct View {
        std::uint8_t* flags;
        std::ptrdiff_t stride;
        std::ptrdiff_t first;

        std::uint8_t& operator[](Point cell) const { return flags[cell.y * stride + cell.x - first]; }
    };
    [[nodiscard]] View view() { return {flags_.data(), area_.width(), offset(area_.first())}; }

    void reset(Rect area) {
        area_ = area;
        flags_.assign(static_cast<std::size_t>(area.size().area() + lane_count), 0);
    }

    template <class Change>
    void change_each(Change change) {
        for (std::uint8_t& flags : flags_) flags = static_cast<std::uint8_t>(change(flags));
    }

    [[nodiscard]] Rect area() const { return area_; }
    [[nodiscard]] std::ptrdiff_t offset(Point step) const {
        return std::ptrdiff_t{step.y} * area_.width() + step.x;
    }
    std::uint8_t& operator[](Point cell) {
        return flags_[static_cast<std::size_t>(offset(cell - area_.first()))];
    }
    // Returns 0 outside the rectangle.
    [[nodiscard]] std::uint8_t flags_at(Point cell) const {
        return area_.contains(cell) ? flags_[static_cast<std::size_t>(offset(cell - area_.first()))] : 0;
    }

private:
    Rect area_;
    std::vector<std::uint8_t> flags_;
};

}  // namespace scree
