#pragma once

#include <cmath>
#include <cstdlib>

#include "grid/planes.hpp"
#include "rect.hpp"
#include "scree/settings.hpp"

namespace scree {

// A resting cell looks this many cells to either side for a way down.
inline constexpr int look_ahead = 8;

// A frame is gravity as the rules see it: one of the grid's four directions, and a tilt of up to 45 degrees
// from that. A line is a row, or a column when gravity points sideways.
struct Frame {
    static constexpr int unit = 1024;

    Point across{1, 0};  // along a line: always toward greater x or y
    Point down{0, 1};
    int strength = unit;  // the pull along `down`; `unit` is normal gravity
    int tilt = 0;         // the pull along `across`, where `unit` is as strong as that along `down`

    Frame() = default;
    explicit Frame(Gravity gravity) {
        const bool upright = std::abs(gravity.y) >= std::abs(gravity.x);
        const double main = upright ? gravity.y : gravity.x;
        strength = static_cast<int>(std::lround(std::abs(main) * unit));
        if (strength == 0) return;
        across = upright ? Point{1, 0} : Point{0, 1};
        down = Point{across.y, across.x} * (main < 0 ? -1 : 1);
        tilt = static_cast<int>(std::lround((upright ? gravity.x : gravity.y) / std::abs(main) * unit));
    }

    // Points `across` to the right of one who stands in the frame. Lines and places then mean nothing.
    [[nodiscard]] Frame right_handed() const {
        Frame turned = *this;
        turned.across = {down.y, -down.x};
        if (turned.across != across) turned.tilt = -tilt;
        return turned;
    }
    [[nodiscard]] bool has_rows() const { return across.x == 1; }
    // Returns 1 if lines with greater numbers are lower, else -1.
    [[nodiscard]] int sign() const { return down.x + down.y; }
    // Gives the step across, 0 or downhill, that goes with one step down. On average they follow gravity.
    [[nodiscard]] int drift(std::uint64_t roll) const {
        return static_cast<int>(roll % unit) >= std::abs(tilt) ? 0 : tilt < 0 ? -1 : 1;
    }
    // Turns a vector that is reckoned across and along gravity into one across and along `down`.
    [[nodiscard]] Point tilted(Point vector) const {
        if (tilt == 0) return vector;
        const double length = std::sqrt(unit * unit + tilt * tilt);
        return {static_cast<int>(std::lround((vector.x * unit + vector.y * tilt) / length)),
                static_cast<int>(std::lround((vector.y * unit - vector.x * tilt) / length))};
    }
    [[nodiscard]] Point cell(int place, int line) const {
        return has_rows() ? Point{place, line} : Point{line, place};
    }
    [[nodiscard]] int place_of(Point at) const { return has_rows() ? at.x : at.y; }
    [[nodiscard]] int line_of(Point at) const { return has_rows() ? at.y : at.x; }
    // Converts an area from (x, y) to (place, line), or back.
    [[nodiscard]] Rect turned(Rect area) const {
        return has_rows() ? area : Rect{area.top, area.left, area.bottom, area.right};
    }
    [[nodiscard]] Plane across_plane() const { return has_rows() ? VelocityXPlane : VelocityYPlane; }
    [[nodiscard]] Plane down_plane() const { return has_rows() ? VelocityYPlane : VelocityXPlane; }
};

}  // namespace scree
