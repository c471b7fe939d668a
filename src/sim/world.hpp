#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "activity.hpp"
#include "air/air.hpp"
#include "bodies/rig.hpp"
#include "cell_set.hpp"
#include "dice.hpp"
#include "frame.hpp"
#include "grid.hpp"
#include "material_table.hpp"
#include "scree/settings.hpp"
#include "scree/sign.hpp"

namespace scree {

// Raised whenever the same file and commands can give a different future.
inline constexpr int engine_version = 6;

// The state that is not in cells.
struct Counters {
    std::uint64_t seed = 0;
    std::uint64_t tick = 0;
    std::uint64_t paintings = 0;    // paint commands run, so that each draws afresh
    std::uint64_t neck_credit = 0;  // gains the neck's grains each tick; a grain costs its ticks
};

// All the state of a simulation.
class World {
public:
    World(Size size, std::shared_ptr<const MaterialTable> materials, Counters start,
          const Settings& settings = {})
        : World(Grid(size), std::move(materials), start, settings) {}
    // This takes over cells that are of those materials. The caller says which are `present`.
    World(Grid cells, std::shared_ptr<const MaterialTable> materials, Counters start,
          const Settings& settings);

    [[nodiscard]] Size size() const { return grid.size(); }
    [[nodiscard]] const MaterialTable& materials() const { return *materials_; }
    [[nodiscard]] const std::shared_ptr<const MaterialTable>& shared_materials() const { return materials_; }
    [[nodiscard]] MaterialId material_at(Point at) const { return grid.row(MaterialPlane, at.y)[at.x]; }
    // In degrees Celsius.
    [[nodiscard]] double temperature_at(Point at) const;
    // How far pressure has moved the boiling point there, in degrees. Between ticks only.
    [[nodiscard]] float boiling_shift_at(Point at) const;
    [[nodiscard]] bool is_live(Point at) const {
        return materials_->wiring().is_live(material_at(at), grid.row(ChargePlane, at.y)[at.x],
                                            grid.row(PartPlane, at.y)[at.x]);
    }
    // As much as would warm the cell by so many degrees, unless it keeps its temperature or takes no heat.
    void add_heat(Point at, double degrees);
    // Makes two cells trade places, and wakes both.
    void trade(Point a, Point b) {
        grid.cells().swap(grid.cells().at(a), grid.cells().at(b));
        activity.stir(Rect::of(a));
        activity.stir(Rect::of(b));
    }
    // Starts a pulse, if the cell conducts and can take one. The part plane must be in use.
    void spark(Point at);
    // For a cell that has become live: wakes whatever that may set off.
    void wake_for_spark(Point at);
    [[nodiscard]] Dice dice(Purpose purpose) const { return {counters.seed, counters.tick, purpose}; }

    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const Frame& frame() const { return frame_; }
    // Wakes everything. The change must have passed `check_settings`.
    void change(const SettingsChange& change);

    // From the top down, then from the left.
    [[nodiscard]] const std::vector<Sign>& signs() const { return signs_; }
    // Replaces any sign at that cell; one without text only removes it. One outside the world, or past the
    // limit on their number, is left out.
    void put_sign(const Sign& sign);
    void remove_signs(Rect area);

    void notify(std::string notice);
    // Brings `with_extras` up to date with what has been written.
    void find_extras();

    Grid grid;
    Air air;
    Activity activity;
    // A cell's extras are its planes past those of motion. Outside these tiles they are all blank, so passes
    // need neither read nor move them there. This holds after `find_extras`, and motion keeps it true.
    TileSet with_extras;
    Counters counters;
    // Every material in the world, and perhaps some that have gone. A pass with nothing to find is skipped.
    IdSet present;
    Rig rig;
    CellSet body_cells;                // where the members of its bodies are
    std::vector<std::string> notices;  // for the player, and no part of the state

private:
    std::shared_ptr<const MaterialTable> materials_;
    std::vector<Sign> signs_;
    Settings settings_;
    Frame frame_;
};

// Throws Error if a value is out of range.
void check_settings(const SettingsChange& change);
// Throws Error if its text is too long.
void check_sign(const Sign& sign);

// The change that sets every key.
SettingsChange all_of(const Settings& settings);

}  // namespace scree
