#pragma once

#include <span>
#include <vector>

#include "liquid.hpp"

namespace scree {

// A cell moves only to a place this much deeper, so a pool ends at rest.
inline constexpr int least_drop = Frame::unit / 2;

// Keeps the ends of a pool's runs in a priority queue, so that they give up their cells from the highest
// down.
class Sources {
public:
    // Returns whether there are any.
    bool find(const Liquid& liquid, std::span<Run> pool);
    [[nodiscard]] Point summit() const { return ends_.front().spot(); }
    // Returns the depth of the highest end, less its load. It is valid only until cells are drawn.
    [[nodiscard]] int top() const { return ends_.front().rank; }
    // Moves the highest cell to `to` if that is a move down, and returns whether it did.
    bool draw_into(Liquid& liquid, Point to, Load lifted);

private:
    struct End {
        int rank;  // the least goes first
        int tie_break;
        int side;
        Run* run;
        int given = 0;

        [[nodiscard]] Point spot() const { return {side < 0 ? run->first : run->last - 1, run->line}; }
        // The order is reversed because a heap puts the greatest in front.
        bool operator<(const End& other) const {
            return std::tie(rank, tie_break, run) > std::tie(other.rank, other.tie_break, other.run);
        }
    };

    std::vector<End> ends_;
};

// Drops that came to rest on a level pool join its top line's longest run, which leaves one clean edge.
void gather_top(Liquid& liquid, std::span<Run> pool);

}  // namespace scree
