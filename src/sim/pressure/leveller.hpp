#pragma once

#include <optional>
#include <span>
#include <vector>

#include "pools.hpp"

namespace scree {

// Moves the highest cells of a pool to its openings. Each move goes strictly down, so a pool ends at rest.
class Leveller {
public:
    Leveller(World& world, Pools& pools);

    void level(std::span<Run> pool);

private:
    // Where a pool can grow: beside the end of a run, or over a part of one.
    struct Opening {
        int depth;
        int place;
        int line;
        int side;   // the way that new cells are laid
        int room;   // the most that there is space for
        bool over;  // rather than beside
        const Run* run;
    };
    // An end of a run, which can give up cells.
    struct Source {
        int rank;  // the least goes first
        int side;
        Run* run;
    };
    // The lighter liquids that stand on a cell.
    struct Load {
        int cells = 0;
        int depth = 0;  // of the pool's liquid that would weigh as much
    };

    [[nodiscard]] bool is_heap(std::span<const Run> pool) const;
    void find_sources(std::span<Run> pool);
    void find_openings(const Run& run, int top);
    bool add_opening(Opening opening, int top);
    [[nodiscard]] int allowance(const Opening& opening, int top, int deepest);
    int feed(const Opening& opening, int count, int speed);
    void launch(Point at, int side, int speed);
    bool draw_into(Point to, Load lifted);
    Source* best_source();
    void take(Point from, Load load, Point to, Load lifted);
    void gather_top(std::span<Run> pool);

    [[nodiscard]] Load load_from(Point lowest) const;
    // The load that a new cell here would lift, if there is room for one.
    [[nodiscard]] std::optional<Load> room_at(Point at) const;
    [[nodiscard]] bool is_lighter_liquid(const std::uint8_t* cell) const;
    [[nodiscard]] bool is_calm(Point at) const {
        return *cells_.at(at) == liquid_ && *cells_.in(frame_.down_plane(), cells_.at(at)) == 0;
    }
    [[nodiscard]] bool is_drop(Point at) const {
        const auto speed = static_cast<std::int8_t>(*cells_.in(frame_.down_plane(), cells_.at(at)));
        return *cells_.at(at) == liquid_ && speed * frame_.sign() > 0;
    }
    [[nodiscard]] int speed_under(int head) const;
    [[nodiscard]] int depth_at(Point at) const { return depth_of(frame_, frame_.place_of(at), frame_.line_of(at)); }
    [[nodiscard]] Point end_of(const Source& source) const {
        return frame_.cell(source.side < 0 ? source.run->first : source.run->last - 1, source.run->line);
    }

    World& world_;
    Pools& pools_;
    const MaterialTable& materials_;
    Cells cells_;
    Frame frame_;
    Dice dice_;
    MaterialId liquid_ = empty_id;
    bool heaped_ = false;  // nothing holds its top in, so it has just landed
    int moved_ = 0;  // cells of this pool
    std::vector<Opening> openings_;
    std::vector<Source> sources_;  // a heap
};

}  // namespace scree
