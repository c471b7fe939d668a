#pragma once

#include "grid/marks.hpp"
#include "tick.hpp"
#include "vessels.hpp"

namespace scree {

// Moves the air, and lets it blow cells about and break walls. docs/air.md gives the rules.
class AirPass {
public:
    explicit AirPass(Size world) : marks_(world), stormy_(world), vessels_(world) {}

    void run(const Tick& tick);

private:
    Marks marks_;
    TileSet stormy_;  // tiles where a shock wave showed on the last tick
    Vessels vessels_;
};

// Wind below `least_felt_flow` moves nothing. Wind from `least_seen_flow` up is drawn.
inline constexpr int least_felt_flow = flow_of_unit_wind / 5;
inline constexpr int least_seen_flow = 3 * flow_of_unit_wind;

// Updates the rooms of `tiles`, and adds to `changed` the tiles in which the air's paths may have changed.
void survey_rooms(World& world, const TileSet& tiles, TileSet& changed, ThreadPool& pool);
void blow_cells(World& world, const TileSet& tiles, Marks::View marks, ThreadPool& pool);
void break_walls(World& world, ThreadPool& pool);

}  // namespace scree
