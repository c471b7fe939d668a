#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "actor.hpp"
#include "air/air.hpp"
#include "bodies/body_set.hpp"
#include "cuts.hpp"
#include "dice.hpp"
#include "eruption.hpp"
#include "events.hpp"
#include "flow/flow.hpp"
#include "frame.hpp"
#include "gravity_field.hpp"
#include "grid/activity.hpp"
#include "grid/cell_set.hpp"
#include "grid/grid.hpp"
#include "grid/shade_bits.hpp"
#include "material_table.hpp"
#include "particle.hpp"
#include "player.hpp"
#include "scree/settings.hpp"
#include "scree/sign.hpp"
#include "script_state.hpp"
#include "shared_list.hpp"
#include "sightings.hpp"

namespace scree {

class ThreadPool;

// Raise the version whenever the same file and commands can give a different future.
inline constexpr int engine_version = 13;

// Counters are state that is not in cells.
struct Counters {
    std::uint64_t seed = 0;
    std::uint64_t tick = 0;
    std::uint64_t paintings = 0;    // counts paint commands, so that each rolls fresh dice
    std::uint64_t neck_credit = 0;  // gains the neck's grains each tick; a grain costs its ticks

    void count_a_painting() { paintings = (paintings + 1) & limits::counter; }
};

// Holds the last Input, with its keys as a bit for each of `key_words`.
struct HeldInput {
    static HeldInput of(const Input& input);
    [[nodiscard]] Input command() const;
    [[nodiscard]] bool is_down(int key) const { return (keys >> key & 1U) != 0; }
    friend bool operator==(const HeldInput&, const HeldInput&) = default;

    Input others{};  // Its list of keys is empty.
    std::uint64_t keys = 0;
};

// A world holds all the state of a simulation.
class World {
public:
    World(Size size, std::shared_ptr<const MaterialTable> materials, Counters start,
          const Settings& settings = {})
        : World(Grid(size), std::move(materials), start, settings) {}
    // Takes over a grid whose ids belong to `materials`. The caller fills in `present`.
    World(Grid cells, std::shared_ptr<const MaterialTable> materials, Counters start,
          const Settings& settings);

    [[nodiscard]] Size size() const { return grid.size(); }
    [[nodiscard]] const MaterialTable& materials() const { return *materials_; }
    [[nodiscard]] const std::shared_ptr<const MaterialTable>& shared_materials() const { return materials_; }
    [[nodiscard]] const MaterialIndex& index() const { return materials_->index(); }
    // Gives every cell its id in another table of the same index, which must hold all that is present.
    void renumber(std::shared_ptr<const MaterialTable> materials);
    [[nodiscard]] MaterialId material_at(Point at) const { return grid.row(MaterialPlane, at.y)[at.x]; }
    // Returns degrees Celsius.
    [[nodiscard]] double temperature_at(Point at) const;
    // Returns how far pressure has moved the boiling point there, in degrees. Call it only between ticks.
    [[nodiscard]] float boiling_shift_at(Point at) const;
    [[nodiscard]] bool is_live(Point at) const {
        return materials_->wiring().is_live(material_at(at), grid.row(ChargePlane, at.y)[at.x],
                                            grid.row(PartPlane, at.y)[at.x]);
    }
    // Adds the energy that would warm the cell by `degrees`, unless it keeps its temperature or takes no
    // heat.
    void add_heat(Point at, double degrees);
    // Makes two cells trade places, and wakes both.
    void trade(Point a, Point b) {
        grid.cells().swap(grid.cells().at(a), grid.cells().at(b));
        activity.wake_motion(Rect::of(a));
        activity.wake_motion(Rect::of(b));
    }
    // Call this before a cell is replaced by another material. If terrain is lost, it notes the cut. It
    // returns the bits that the new cell's shade must have; `sets` says that a loose cell is hardening.
    std::uint8_t note_replacement(Point at, MaterialId by, bool sets);
    // Call this before a cell is dug away. Unlike a reaction, digging also undermines what stands on powder.
    void note_digging(Point at);

    // Starts a pulse, if the cell conducts and can take one. The part plane must be in use.
    void spark(Point at);
    // Wakes whatever a cell that has just become live may set off.
    void wake_for_spark(Point at);
    [[nodiscard]] Dice dice(Purpose purpose) const { return {counters.seed, counters.tick, purpose}; }

    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const Frame& frame() const { return frame_; }
    // With attraction, gravity differs from place to place, and moves loose cells by rules of its own.
    [[nodiscard]] bool has_field() const { return settings_.attraction > 0; }
    [[nodiscard]] bool has_flow() const { return settings_.flow && !has_field(); }
    [[nodiscard]] const Frame& frame_at(Point at) const {
        return field.is_built() ? field.frame_at(at) : frame_;
    }
    // Gives the frame of an actor there. In a field its `across` turns with it, so that it can walk round a
    // planet.
    [[nodiscard]] Frame stance_at(Point at) const {
        return field.is_built() ? field.frame_at(at).right_handed() : frame_;
    }
    // Returns the pull in units of normal gravity.
    [[nodiscard]] Vec gravity_at(Vec place) const {
        return field.is_built() ? field.pull_at(place) : Vec::from(settings_.gravity);
    }
    // Wakes everything. The change must have passed `check_settings`.
    void change(const SettingsChange& change);

    // Signs are sorted from the top down, then from the left.
    [[nodiscard]] const std::vector<Sign>& signs() const { return signs_; }
    // Replaces any sign at that cell; one without text only removes it. One outside the world, or past the
    // limit on their number, is left out.
    void put_sign(const Sign& sign);
    void remove_signs(Rect area);

    // Notes that a change at this cell waits for a material that the table lacks. Any thread may call this.
    void wait_for(Entry material, Point at) {
        shortages.add(material);
        activity.keep_reacting(at);
    }
    void note_sighting(MaterialId id, unsigned change) { sightings.note(materials_->entry_of(id), change); }

    // Returns the living actor that the input steers, or null.
    [[nodiscard]] const Actor* character() const {
        const auto found = std::ranges::find_if(
            actors, [](const Actor& each) { return each.is_alive() && each.is_steered(); });
        return found == actors.end() ? nullptr : &*found;
    }

    void notify(std::string notice);
    // Brings `with_extras` up to date with what has been written.
    void find_extras(ThreadPool& pool);

    Grid grid;
    Air air;
    Flow flow;
    Activity activity;
    // A cell's extras are its planes past those of motion. Outside these tiles they are all blank, so passes
    // need neither read nor move them there. This holds after `find_extras`, and motion keeps it true.
    TileSet with_extras;
    Counters counters;
    // `present` has every material in the world, and perhaps some that have gone. A pass with nothing to find
    // is skipped, and the table provides for these.
    IdSet present;
    BodySet body_set;
    CellSet body_cells;  // the cells that belong to bodies
    std::vector<Particle> particles;
    std::vector<Actor> actors;
    std::vector<PointMass> masses;  // sorted in reading order
    HeldInput input;
    Player player;
    ScriptState script;
    GravityField field;  // It follows from the state, and is built only while there is attraction.
    // In a world too crowded for its table to hold all that it could make, changes have lately waited for
    // these. The latest is first.
    std::vector<Entry> awaited;

    // Passes leave these for later in the same tick, so all are empty between ticks.
    Cuts cuts;
    SharedList<Point> detonations;
    SharedList<Eruption> eruptions;
    SharedList<Entry> shortages;

    std::vector<Event> events;         // what the last tick did; not part of the state
    Sightings sightings;               // the changes that have happened; not part of the state
    std::vector<std::string> notices;  // messages for the player; not part of the state
    std::vector<std::string> printed;  // what scripts have lately printed; not part of the state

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

// Returns the change that sets every key to its value in `settings`.
SettingsChange all_of(const Settings& settings);

}  // namespace scree
