#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "planes.hpp"
#include "rect.hpp"
#include "tiles.hpp"
#include "zeroed.hpp"

namespace scree {

// No rule reads or writes further than this from its cell. Padding and strips are sized by it.
inline constexpr int reach = 18;

// Gives unchecked access to the planes. Inner loops keep a copy in registers.
struct Cells {
    std::uint8_t* origin = nullptr;  // cell (0, 0) of the first plane
    std::ptrdiff_t row_stride = 0;
    std::ptrdiff_t plane_stride = 0;
    std::ptrdiff_t lead = 0;             // cells of padding before (0, 0)
    std::size_t planes = motion_planes;  // how many planes are in use; the rest are blank

    [[nodiscard]] bool has(std::size_t plane) const { return plane < planes; }
    [[nodiscard]] std::ptrdiff_t offset(Point step) const { return step.y * row_stride + step.x; }
    // A cell is addressed by its byte in the material plane.
    [[nodiscard]] std::uint8_t* at(Point cell) const { return origin + offset(cell); }
    [[nodiscard]] std::uint8_t* in(std::size_t plane, std::uint8_t* cell) const {
        return cell + static_cast<std::ptrdiff_t>(plane) * plane_stride;
    }

    // Returns the start of the cell's bytes in any plane; `in` is quicker for planes of one byte a cell.
    [[nodiscard]] std::uint8_t* bytes_in(std::size_t plane, const std::uint8_t* cell) const {
        return origin + bytes_before[plane] * plane_stride + (cell - origin) * plane_list[plane].bytes +
               (plane_list[plane].bytes - 1) * lead;
    }
    [[nodiscard]] Energy& energy(const std::uint8_t* cell) const {
        return *reinterpret_cast<Energy*>(bytes_in(HeatPlane, cell));
    }
    [[nodiscard]] std::uint8_t& charge(const std::uint8_t* cell) const {
        return *bytes_in(ChargePlane, cell);
    }
    [[nodiscard]] std::uint8_t& lease(const std::uint8_t* cell) const { return *bytes_in(LeasePlane, cell); }
    [[nodiscard]] std::uint8_t& part(const std::uint8_t* cell) const { return *bytes_in(PartPlane, cell); }
    [[nodiscard]] Colour& colour(const std::uint8_t* cell) const {
        return *reinterpret_cast<Colour*>(bytes_in(ColourPlane, cell));
    }

    // Reads a cell, except for its charge and its lease.
    [[nodiscard]] Cell get(std::uint8_t* cell) const {
        Cell value{.energy = energy(cell), .part = part(cell), .colour = colour(cell)};
        for (std::size_t plane = 0; plane < byte_planes; ++plane) value.bytes[plane] = *in(plane, cell);
        return value;
    }
    // A plane that is not in use is left alone, so its memory is never touched.
    void put(std::uint8_t* cell, const Cell& value) const {
        const Cells cells = *this;
        for (std::size_t plane = 0; plane < (cells.has(HeatPlane) ? byte_planes : motion_planes); ++plane) {
            *cells.in(plane, cell) = value.bytes[plane];
        }
        if (cells.has(HeatPlane)) cells.energy(cell) = value.energy;
        if (!cells.has(PartPlane)) return;
        cells.charge(cell) = 0;
        cells.lease(cell) = 0;
        cells.part(cell) = value.part;
        if (cells.has(ColourPlane)) cells.colour(cell) = value.colour;
    }
    void swap(std::uint8_t* a, std::uint8_t* b) const {
        // The local copy stays in registers: for all the compiler knows, a written byte might alias `*this`.
        const Cells cells = *this;
        cells.swap_motion_planes(a, b);
        if (cells.has(HeatPlane)) cells.swap_other_planes(a, b);
    }
    void swap_motion_planes(std::uint8_t* a, std::uint8_t* b) const {
        const Cells cells = *this;
        for (std::size_t plane = 0; plane < motion_planes; ++plane)
            std::swap(*cells.in(plane, a), *cells.in(plane, b));
    }
    [[nodiscard]] bool has_extras(std::uint8_t* cell) const {
        return get(cell).last_plane() >= motion_planes ||
               (has(PartPlane) && (charge(cell) | lease(cell)) != 0);
    }
    // Swaps with an empty cell `b`. That is blank but for heat and charge, so most of it need not be read.
    void swap_with_empty(std::uint8_t* a, std::uint8_t* b) const {
        const Cells cells = *this;
        if (cells.has(PartPlane) || !cells.has(HeatPlane)) return swap(a, b);
        for (std::size_t plane = 0; plane < byte_planes; ++plane) {
            const bool is_rare = plane == BurnPlane || plane == OfPlane;
            if (!is_rare || *cells.in(plane, a) != 0)
                *cells.in(plane, b) = std::exchange(*cells.in(plane, a), 0);
        }
        std::swap(cells.energy(a), cells.energy(b));
    }
    void swap_other_planes(std::uint8_t* a, std::uint8_t* b) const {
        for (std::size_t plane = motion_planes; plane < byte_planes; ++plane)
            std::swap(*in(plane, a), *in(plane, b));
        std::swap(energy(a), energy(b));
        if (!has(PartPlane)) return;
        std::swap(charge(a), charge(b));
        std::swap(lease(a), lease(b));
        std::swap(part(a), part(b));
        if (has(ColourPlane)) std::swap(colour(a), colour(b));
    }
};

// Owns the flat, row-major planes of a world. A border of padding spares the rules their bounds checks.
class Grid {
public:
    explicit Grid(Size size);
    Grid(Grid&&) = default;
    Grid& operator=(Grid&&) = default;

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] Cells cells() { return cells_; }
    [[nodiscard]] const std::uint8_t* row(std::size_t plane, int y) const {
        return cells_.bytes_in(plane, cells_.at({0, y}));
    }
    [[nodiscard]] const Energy* energies(int y) const { return &cells_.energy(cells_.at({0, y})); }
    [[nodiscard]] const Colour* colours(int y) const { return &cells_.colour(cells_.at({0, y})); }

    // Brings a plane into use. A plane past those of motion is blank and costs nothing until then. The planes
    // up to heat come into use together, and so do the next three.
    void use(std::size_t plane) {
        if (!uses(plane))
            cells_.planes = std::max<std::size_t>(plane, plane > HeatPlane ? PartPlane : HeatPlane) + 1;
    }
    [[nodiscard]] bool uses(std::size_t plane) const { return cells_.has(plane); }

    // Says whether any plane past those of motion has something in the area, which must be whole tiles.
    [[nodiscard]] bool has_extras(Rect area) const;

    // Replaces each of the world's values in a plane of bytes. `to` must leave 0 as it is.
    void remap(std::size_t plane, const std::array<std::uint8_t, 256>& to, TileSet& changed);
    // Marks the values that the world has in a plane of bytes.
    void find_values(std::size_t plane, std::array<bool, 256>& found) const;

    // Fills the padding within `area` with one material, and blanks its other planes.
    void fill_padding(Rect area, std::uint8_t material);
    void fill_padding(std::uint8_t material) { fill_padding(padded_, material); }

private:
    void fill(Rect area, std::uint8_t material);

    Size size_;
    Rect padded_;
    Zeroed<std::uint8_t> storage_;
    Cells cells_;
};

}  // namespace scree
