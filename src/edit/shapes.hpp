#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scree/command.hpp"
#include "world.hpp"

namespace scree {

// A span is the cells of row y from `left` up to, but not including, `right`.
struct Span {
    int y;
    int left;
    int right;

    [[nodiscard]] Rect cells() const { return {left, y, right, y + 1}; }
};

Rect bounds_of(std::span<const Span> spans);

// Returns the point, or throws Error if it is past the limit.
Point checked(Point at);

// Returns the world's cells that a shape picks, each once.
std::vector<Span> spans_of(const Shape& shape, const World& world);
// A fill depends on the cells, so it picks none here.
std::vector<Span> spans_of(const Shape& shape, Size world);

// Returns an upper bound on the cells that drawing a shape visits, without drawing it. A fill counts as the
// whole world. Throws Error if the shape's numbers are out of range.
std::int64_t drawing_cost(const Shape& shape, Size world);

// Returns how many cells a tip reaches to either side, `rise` rows from its centre.
int half_width(Tip tip, int radius, int rise);

}  // namespace scree
