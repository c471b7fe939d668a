#pragma once

#include "world.hpp"

namespace scree {

// Reads and writes cells within a pass, and wakes what it writes. It touches their extras only in tiles that
// may have any, which spares most of the memory, and the next search for extras too.
class LeanCells {
public:
    explicit LeanCells(World& world) : world_(world), all_(world.grid.cells()), plain_(all_) {
        plain_.planes = motion_planes;
    }

    [[nodiscard]] bool is_plain(Rect area) const {
        return !all_.has(HeatPlane) ||
               (!world_.with_extras.meets(area) && !world_.activity.written().meets(area));
    }
    [[nodiscard]] bool is_plain(Point at) const {
        return !all_.has(HeatPlane) ||
               (!world_.with_extras.holds_cell(at) && !world_.activity.written().holds_cell(at));
    }
    // Returns the planes that matter in the area. The caller wakes what it writes there.
    [[nodiscard]] Cells in(Rect area) const { return is_plain(area) ? plain_ : all_; }

    [[nodiscard]] Cell get(Point at) const {
        const Cells& cells = is_plain(at) ? plain_ : all_;
        std::uint8_t* const cell = cells.at(at);
        Cell value;
        for (std::size_t plane = 0; plane < (cells.has(HeatPlane) ? byte_planes : motion_planes); ++plane)
            value.bytes[plane] = *cells.in(plane, cell);
        if (cells.has(HeatPlane)) value.energy = cells.energy(cell);
        if (cells.has(PartPlane)) value.part = cells.part(cell);
        if (cells.has(ColourPlane)) value.colour = cells.colour(cell);
        return value;
    }
    [[nodiscard]] Substance substance_at(Point at) const {
        return {*all_.at(at), is_plain(at) ? empty_id : *all_.in(OfPlane, all_.at(at))};
    }

    void put(Point at, const Cell& value) const {
        const bool stays_plain = value.last_plane() < motion_planes && is_plain(at);
        (stays_plain ? plain_ : all_).put(all_.at(at), value);
        wake(Rect::of(at), stays_plain);
    }
    void trade(Point a, Point b) const {
        const bool stays_plain = is_plain(a) && is_plain(b);
        (stays_plain ? plain_ : all_).swap(all_.at(a), all_.at(b));
        for (const Point at : {a, b}) wake(Rect::of(at), stays_plain);
    }

    // Reports a write, which may have brought extras unless `stays_plain`. Under sideways gravity, motion
    // keeps a copy of the cells, and so must hear of every one.
    void wake(Rect area, bool stays_plain) const {
        stays_plain&& world_.frame().has_rows() ? world_.activity.wake_moved(area)
                                                : world_.activity.wake_motion(area);
    }

private:
    World& world_;
    Cells all_;
    Cells plain_;
};

}  // namespace scree
