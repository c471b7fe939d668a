#pragma once

#include <cstdint>

namespace scree {

// A cell's place: x grows to the right and y downward from the top left.
struct Point {
    int x = 0;
    int y = 0;

    friend constexpr bool operator==(Point, Point) = default;
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Point operator*(Point a, int times) { return {a.x * times, a.y * times}; }
};

struct Size {
    int width = 0;
    int height = 0;

    [[nodiscard]] constexpr std::int64_t area() const { return std::int64_t{width} * height; }
    [[nodiscard]] constexpr bool contains(Point at) const {
        return at.x >= 0 && at.y >= 0 && at.x < width && at.y < height;
    }
    friend constexpr bool operator==(Size, Size) = default;
};

}  // namespace scree
