#pragma once

#include "charge.hpp"

namespace scree {

// Casts rays from a charge. Each has its sector's share of the energy, and each cell that it crosses takes
// some by its strength and by the sector's width there, so a crater's area grows with the charge.
class BlastRays {
public:
    struct Ray {
        Vec way;
        float length = 0;     // how far it digs
        float last_open = 0;  // how far out its last open cell lies
        Point last_open_cell;
        std::optional<Point> first_body_cell{};
        float heave = 0;  // from 0 to 1: how hard it lifts the cover that lies beyond its end
    };
    // A hit is a cell that a ray has reached.
    struct Hit {
        Point at;
        float distance = 0;
        std::uint32_t ray = 0;
    };

    explicit BlastRays(Size world) : seen_(world) {}

    // Changes nothing in the world. Returns the number of cells that the rays have crossed.
    std::int64_t cast(const World& world, const Charge& charge, Dice dice);

    std::vector<Ray> rays;
    std::vector<Hit> dug;   // the cells that are not open
    std::vector<Hit> open;  // the open cells within the fireball
    std::vector<Hit> rim;   // the first cells beyond the rays' ends; `distance` counts from the end
    float fireball = 0;     // its radius
    float reach = 0;        // how far a ray goes through open air
    // This is the mean direction of the rays that leave through open air. Its length is 0 for a charge that
    // is shut in, or in mid-air, and about a third for one on the ground.
    Vec vent;
    float open_share = 0;  // of the rays
    float wet_share = 0;   // of the cells that they reach

private:
    void follow(const World& world, const Charge& charge, float energy, Ray& ray);
    void note(std::vector<Hit>& list, Point at, float distance);

    CellSet seen_;
    std::array<float, 256> costs_{};
    std::int64_t crossed_ = 0;
    std::vector<Hit> cover_;
};

}  // namespace scree
