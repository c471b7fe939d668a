#pragma once

#include "marks.hpp"
#include "tick.hpp"

namespace scree {

// Moves the air, and lets it blow cells about and break walls. docs/air.md gives the rules.
class AirPass {
public:
    explicit AirPass(Size world) : marks_(world), stormy_(world) {}

    void run(const Tick& tick);

private:
    Marks marks_;
    TileSet stormy_;  // where a shock wave showed on the last tick
};

// A wind weaker than this moves nothing, and one stronger than that can be seen.
inline constexpr int least_felt_flow = flow_of_unit_wind / 5;
inline constexpr int least_seen_flow = 6 * flow_of_unit_wind;

// Brings the rooms of those tiles up to date, and adds to `changed` those in which air may now go another
// way.
void survey_rooms(World& world, const TileSet& tiles, TileSet& changed);
void blow_cells(World& world, const TileSet& tiles, Marks::View marks, ThreadPool& pool);
void break_walls(World& world);

}  // namespace scree
