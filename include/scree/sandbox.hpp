#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "scree/command.hpp"
#include "scree/geometry.hpp"
#include "scree/material.hpp"
#include "scree/settings.hpp"

namespace scree {

class Engine;
struct Puzzle;
class ThreadPool;
class World;

struct Credit {
    std::string title;
    std::string author;

    friend bool operator==(const Credit&, const Credit&) = default;
};

struct About {
    std::string title;
    std::string author;
    std::string description;
    std::vector<Credit> remixes{};           // the world's source, that one's source, and so on
    std::shared_ptr<const Puzzle> puzzle{};  // the rules, if the world is a puzzle
    // These rules are still being made, so they may be incomplete, and they bind nobody.
    std::shared_ptr<const Puzzle> puzzle_draft{};

    friend bool operator==(const About&, const About&) = default;
};

// Describes a living person or animal.
struct ActorInfo {
    std::string kind;
    double x = 0;  // Its feet are here, in cells.
    double y = 0;
    double health = 1;  // from 0 to 1

    friend bool operator==(const ActorInfo&, const ActorInfo&) = default;
};

// A sandbox holds a world and the commands that wait to run in it. A call that throws Error has changed
// nothing.
class Sandbox {
public:
    explicit Sandbox(Size size, const Catalogue& materials, std::uint64_t seed = 0);
    Sandbox(Sandbox&& other) noexcept;
    Sandbox& operator=(Sandbox&& other) noexcept;
    ~Sandbox();

    // Runs a command now.
    void apply(const Command& command);
    // Queues commands, keeping the order of those that share a tick, and runs the ones that are due.
    void schedule(std::vector<TimedCommand> commands);
    // Takes one tick, then runs the commands that have become due.
    void step();
    void tune(const Tuning& tuning);

    [[nodiscard]] Size size() const;
    [[nodiscard]] std::uint64_t tick() const;
    [[nodiscard]] std::uint64_t seed() const;
    [[nodiscard]] const Settings& settings() const;
    [[nodiscard]] const Catalogue& materials() const;
    [[nodiscard]] const Material& material_at(Point at) const;
    // Returns degrees Celsius.
    [[nodiscard]] double temperature_at(Point at) const;
    // Returns the pressure relative to the open air.
    [[nodiscard]] double pressure_at(Point at) const;
    [[nodiscard]] bool is_charged(Point at) const;
    // Counts cells by material name, leaving out `empty` and materials that have none.
    [[nodiscard]] std::map<std::string, std::int64_t> counts() const;
    // Counts the rigid bodies.
    [[nodiscard]] int bodies() const;
    [[nodiscard]] std::vector<ActorInfo> actors() const;
    // Returns the messages for the player since the last call, such as that a body was too large. Each comes
    // once.
    std::vector<std::string> take_notices();
    // Covers the tick, and all state and definitions that decide the future, but not pending commands.
    [[nodiscard]] std::uint64_t hash() const;
    // Returns the share of the world, from 0 to 1, that the last tick worked on.
    [[nodiscard]] double awake() const;
    [[nodiscard]] const std::vector<Sign>& signs() const;
    // Copies the cells, signs and pressure between two corners, both included. Throws Error if none of those
    // cells is in the world.
    [[nodiscard]] Stamp copy(Point from, Point to) const;
    [[nodiscard]] std::vector<TimedCommand> pending() const;
    [[nodiscard]] About& about();
    [[nodiscard]] const About& about() const;

    // The rest is for Scree's own layers: World is not part of the public API.
    explicit Sandbox(World&& world);
    // Takes another world, with commands that were checked for it and are not yet due.
    void restore(World&& world, std::span<const TimedCommand> pending);
    // Ends a tick whose passes the caller has run on the engine.
    void end_tick();
    [[nodiscard]] Engine& engine();
    [[nodiscard]] ThreadPool& threads();
    [[nodiscard]] World& world();
    [[nodiscard]] const World& world() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace scree
