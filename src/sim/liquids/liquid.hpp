#pragma once

#include <optional>

#include "flow_gate.hpp"

namespace scree {

// A load is the stack of lighter liquids that stands on a cell.
struct Load {
    int cells = 0;
    int depth = 0;  // of the pool's own liquid that would weigh as much
};

// Gives one pool its view of the world. In a spot, x is the place across gravity and y is the line.
class Liquid {
public:
    Liquid(World& world, const MovingPools& moving, MaterialId material)
        : frame(world.frame()),
          id(material),
          favoured(favoured_side(world)),
          materials(world.materials()),
          gate(world, moving, material),
          world_(world),
          cells_(world.grid.cells()),
          across_(cells_.offset(frame.across)),
          line_stride_(cells_.offset(frame.down) * frame.sign()),
          down_speed_(frame.down_plane() * cells_.plane_stride),
          sign_(frame.sign()) {}
    Liquid(const Liquid&) = delete;
    Liquid& operator=(const Liquid&) = delete;
    ~Liquid() {
        for (Rect& area : touched_) report(area);
    }

    [[nodiscard]] Point below(Point spot, int lines = 1) const { return {spot.x, spot.y + lines * sign_}; }
    [[nodiscard]] Point above(Point spot, int lines = 1) const { return below(spot, -lines); }
    [[nodiscard]] int depth(Point spot) const { return depth_of(frame, spot.x, spot.y); }
    [[nodiscard]] MaterialId at(Point spot) const { return *cell(spot); }
    [[nodiscard]] bool is_open(Point spot) const { return at(spot) < materials.first_heavy(); }
    [[nodiscard]] bool is_calm(Point spot) const { return at(spot) == id && cell(spot)[down_speed_] == 0; }
    [[nodiscard]] bool is_still(Point spot) const {
        return is_calm(spot) && *cells_.in(frame.across_plane(), cell(spot)) == 0;
    }
    [[nodiscard]] bool is_falling(Point spot) const {
        return at(spot) == id && static_cast<std::int8_t>(cell(spot)[down_speed_]) * sign_ > 0;
    }
    [[nodiscard]] bool is_inside(Point spot) const {
        return world_.size().contains(frame.cell(spot.x, spot.y));
    }

    [[nodiscard]] bool is_lighter_liquid(Point spot) const {
        const MaterialId other = at(spot);
        return other != empty_id && other < materials.physics(id).lighter_below &&
               materials.liquids().contains(other) && cell(spot)[down_speed_] == 0;
    }

    // Returns the load of the lighter liquids from `spot` upward.
    [[nodiscard]] Load load_from(Point spot) const {
        Load load;
        while (is_lighter_liquid(spot)) {
            const MaterialId layer = at(spot);
            int thickness = 0;
            for (; at(spot) == layer && cell(spot)[down_speed_] == 0; spot = above(spot)) ++thickness;
            load.cells += thickness;
            load.depth +=
                static_cast<int>(thickness * Frame::unit * materials[layer].density / materials[id].density);
        }
        return load;
    }
    // Returns the load that a new cell at `spot` would lift, or nothing if there is no room for one.
    [[nodiscard]] std::optional<Load> room_at(Point spot) const {
        if (at(spot) == empty_id) return Load{};
        const Load load = load_from(spot);
        const Point free = above(spot, load.cells);
        return at(free) == empty_id && is_inside(free) ? std::optional(load) : std::nullopt;
    }

    // Moves a cell. Each load rises or drops by one, which takes only a swap between its foot and its top.
    void carry(Point from, Load load, Point to, Load lifted) {
        if (lifted.cells > 0) trade(above(to, lifted.cells), to);
        trade(from, to);
        if (load.cells > 0) trade(from, above(from, load.cells));
    }
    void set_speed(Point spot, Point speed) {
        *cells_.in(frame.across_plane(), cell(spot)) = static_cast<std::uint8_t>(speed.x);
        cell(spot)[down_speed_] = static_cast<std::uint8_t>(speed.y * sign_);
        touch(touched_[1], spot);
    }
    void erase(Point spot) { cells_.put(cell(spot), blank_cell); }
    void keep_awake(Point spot) { world_.activity.keep_awake(frame.cell(spot.x, spot.y)); }

    const Frame frame;
    const MaterialId id;
    const int favoured;
    const MaterialTable& materials;
    FlowGate gate;

private:
    [[nodiscard]] std::uint8_t* cell(Point spot) const {
        return cells_.origin + spot.x * across_ + spot.y * line_stride_;
    }

    void trade(Point from, Point to) {
        cells_.swap(cell(from), cell(to));
        touch(touched_[0], from);
        touch(touched_[1], to);
    }
    // Cells are taken, and laid, one after another along a line: each such stretch is woken once.
    void touch(Rect& stretch, Point spot) {
        if (spot.y != stretch.top || spot.x < stretch.left - 1 || spot.x > stretch.right || stretch.empty()) {
            report(stretch);
            stretch = Rect::of(spot);
        }
        stretch.left = std::min(stretch.left, spot.x);
        stretch.right = std::max(stretch.right, spot.x + 1);
    }
    void report(Rect stretch) {
        if (!stretch.empty()) world_.activity.wake_motion(frame.turned(stretch));
    }

    World& world_;
    const Cells cells_;
    const std::ptrdiff_t across_;
    const std::ptrdiff_t line_stride_;
    const std::ptrdiff_t down_speed_;
    const int sign_;
    std::array<Rect, 2> touched_{};
};

}  // namespace scree
