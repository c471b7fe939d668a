#pragma once

#include <cstdint>

#include "activity.hpp"
#include "dice.hpp"
#include "grid.hpp"
#include "material_table.hpp"
#include "scree/settings.hpp"

namespace scree {

// Raised whenever the same file and commands can give a different future.
inline constexpr int engine_version = 1;

// What decides every roll of the dice.
struct Counters {
    std::uint64_t seed = 0;
    std::uint64_t tick = 0;
    std::uint64_t paintings = 0;  // paint commands run, so that each draws afresh
};

// All the state of a simulation.
class World {
public:
    World(Size size, MaterialTable materials, Counters start);

    [[nodiscard]] Size size() const { return grid.size(); }
    [[nodiscard]] const MaterialTable& materials() const { return materials_; }
    [[nodiscard]] MaterialId material_at(Point at) const { return grid.row(MaterialPlane, at.y)[at.x]; }
    [[nodiscard]] Dice dice(Purpose purpose) const { return {counters.seed, counters.tick, purpose}; }

    [[nodiscard]] const Settings& settings() const { return settings_; }
    // Wakes everything.
    void change(const SettingsChange& change);

    Grid grid;
    Activity activity;
    Counters counters;

private:
    MaterialTable materials_;
    Settings settings_;
};

// The change that sets every key.
SettingsChange all_of(const Settings& settings);

}  // namespace scree
