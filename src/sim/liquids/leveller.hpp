#pragma once

#include <span>
#include <vector>

#include "border.hpp"
#include "sources.hpp"

namespace scree {

// Moves the highest cells of a pool to its openings, as fast as the head over each and the way to it allow.
class Leveller {
public:
    void level(World& world, const MovingPools& moving, Pools& pools, std::span<Run> pool);

private:
    // An opening is where a pool can grow: beside the end of a run, or over a part of one.
    struct Opening {
        Point spot;
        int side;  // the way that new cells are laid
        int room;  // over a run, the most that there is space for; beside one, 0
        const Run* run;
        int head = 0;  // how far it lies below the top of the pool
    };

    void find_openings(const Liquid& liquid, const Run& run);
    bool add_opening(const Liquid& liquid, Opening opening);
    [[nodiscard]] std::int64_t wanted_flow(const Liquid& liquid, const Opening& opening, int speed) const;
    int feed_shaft(Liquid& liquid, const Opening& opening, int width, int count, int speed);
    int feed(Liquid& liquid, const Opening& opening, int count, int speed, bool crowning);

    Dice dice_{0, 0, Purpose::Liquids};
    Sources sources_;
    Border border_;
    std::vector<Opening> openings_;
};

}  // namespace scree
