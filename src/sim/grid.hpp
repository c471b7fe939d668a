#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "planes.hpp"
#include "rect.hpp"

namespace scree {

// No rule reads or writes further than this from its cell. Padding and strips are sized by it.
inline constexpr int reach = 18;

// Unchecked access to the planes. Inner loops keep a copy in registers.
struct Cells {
    std::uint8_t* origin = nullptr;  // cell (0, 0) of the first plane
    std::ptrdiff_t row_stride = 0;
    std::ptrdiff_t plane_stride = 0;

    [[nodiscard]] std::ptrdiff_t offset(Point step) const { return step.y * row_stride + step.x; }
    // A cell is addressed by its byte in the material plane.
    [[nodiscard]] std::uint8_t* at(Point cell) const { return origin + offset(cell); }
    [[nodiscard]] std::uint8_t* in(std::size_t plane, std::uint8_t* cell) const {
        return cell + static_cast<std::ptrdiff_t>(plane) * plane_stride;
    }

    void put(std::uint8_t* cell, const Cell& value) const {
        for (std::size_t plane = 0; plane < plane_count; ++plane) *in(plane, cell) = value[plane];
    }
    void swap(std::uint8_t* a, std::uint8_t* b) const {
        // A copy, because a byte that is written might be this very field for all the compiler knows.
        const Cells cells = *this;
        for_travelling_planes(
            [&](std::size_t plane) { std::swap(*cells.in(plane, a), *cells.in(plane, b)); });
    }
};

// The flat, row-major planes of a world, inside a border of padding that spares rules their bounds checks.
class Grid {
public:
    explicit Grid(Size size);
    Grid(Grid&&) = default;
    Grid& operator=(Grid&&) = default;

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] Cells cells() { return cells_; }
    [[nodiscard]] const std::uint8_t* row(std::size_t plane, int y) const {
        return cells_.in(plane, cells_.at({0, y}));
    }

    // Sets those cells of `area` that are padding.
    void fill_padding(Rect area, const Cell& value);
    void fill_padding(const Cell& value) { fill_padding(padded_, value); }

private:
    void fill(Rect area, const Cell& value);

    Size size_;
    Rect padded_;
    std::vector<std::uint8_t> storage_;
    Cells cells_;
};

}  // namespace scree
