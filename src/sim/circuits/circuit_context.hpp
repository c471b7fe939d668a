#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "grid/marks.hpp"
#include "world.hpp"

namespace scree {

// Lists the cells of several machines. Touching cells of one material and facing are one machine.
class Machines {
public:
    [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
    [[nodiscard]] std::span<const Point> operator[](std::size_t index) const {
        return std::span(cells_).subspan(starts_[index], starts_[index + 1] - starts_[index]);
    }

private:
    friend class CircuitContext;

    std::vector<Point> cells_;
    std::vector<std::size_t> starts_{0};
};

// Lists the cells of each wireless channel. A channel is heard once in each round of a search, however many
// of its cells send.
class Channels {
public:
    void clear() { channels_.clear(); }
    void add(int channel, Point at) { channels_[channel].cells.push_back(at); }
    void begin_round() { ++round_; }
    // Returns no cells if the channel has been heard in this round.
    std::span<const Point> hear(int number) {
        Channel& channel = channels_[number];
        return std::exchange(channel.round, round_) == round_ ? std::span<const Point>() : channel.cells;
    }

private:
    struct Channel {
        std::vector<Point> cells;
        std::uint64_t round = 0;
    };

    std::unordered_map<int, Channel> channels_;
    std::uint64_t round_ = 1;
};

// Gives circuits and machines their view of the world. Unlike reactions, they act at any distance, on one
// thread.
class CircuitContext {
public:
    // Both sets of marks are clear, and whoever uses one clears it again.
    CircuitContext(World& whole, Marks::View flood_marks, Marks::View other_marks, TileSet& charged,
                   Channels& wireless)
        : world(whole),
          cells(whole.grid.cells()),
          wiring(whole.materials().wiring()),
          visited(flood_marks),
          chosen(other_marks),
          channels(wireless),
          size_(whole.size()),
          charged_(charged) {}

    [[nodiscard]] bool has(Point at) const { return size_.contains(at); }
    [[nodiscard]] MaterialId id(Point at) const { return *cells.at(at); }
    [[nodiscard]] Behaviour behaviour(Point at) const { return world.materials()[id(at)].behaviour; }
    [[nodiscard]] Role role(Point at) const { return has(at) ? wiring.roles[id(at)] : Role::None; }
    [[nodiscard]] std::uint8_t& charge(Point at) const { return cells.charge(cells.at(at)); }
    [[nodiscard]] std::uint8_t& lease(Point at) const { return cells.lease(cells.at(at)); }
    [[nodiscard]] std::uint8_t& part(Point at) const { return cells.part(cells.at(at)); }
    [[nodiscard]] std::uint8_t life(Point at) const { return *cells.in(LifePlane, cells.at(at)); }
    [[nodiscard]] Point facing(Point at) const { return wiring.kinds[id(at)].step_of(part(at)); }
    [[nodiscard]] double dial(Point at) const { return wiring.kinds[id(at)].dial->read(life(at), part(at)); }
    [[nodiscard]] bool conducts(Point at) const { return has(at) && wiring.conducts(id(at), part(at)); }
    // A part that may be wired has power if it is unwired, or else while it is charged.
    [[nodiscard]] bool has_power(Point at) const {
        return (part(at) & part_bits::wired) == 0 || charge(at) != 0;
    }

    void set_charge(Point at, std::uint8_t value) const {
        charge(at) = value;
        note_charge(Tile::of(at));
    }
    [[nodiscard]] MaterialId of(Point at) const { return *cells.in(OfPlane, cells.at(at)); }
    [[nodiscard]] bool is_on(Point at) const { return (part(at) & part_bits::on) != 0; }
    void set_bit(Point at, std::uint8_t bit, bool set) const {
        if (((part(at) & bit) != 0) == set) return;
        part(at) ^= bit;
        note_charge(Tile::of(at));
    }
    [[nodiscard]] bool is_open(Point at) const { return has(at) && id(at) < world.materials().first_heavy(); }
    [[nodiscard]] bool is_loose(Point at) const {
        return has(at) && id(at) != empty_id && id(at) < world.materials().first_solid();
    }
    void note_charge(Tile tile) const { charged_.insert(tile); }
    [[nodiscard]] const TileSet& charged() const { return charged_; }
    // Returns the next cell in direction `step`, past any crossings.
    [[nodiscard]] Point next(Point from, Point step) const {
        do {
            from = from + step;
        } while (role(from) == Role::Crossing);
        return from;
    }

    // Extends `found` by breadth-first search through the cells that `belongs` accepts, until `enough`
    // returns true.
    template <class Belongs, class Enough>
    void flood(std::vector<Point>& found, Belongs belongs, Enough enough) const {
        mark_joined(found, 0, belongs, enough);
        unmark(visited, found);
    }
    [[nodiscard]] bool is_same_machine(Point a, Point b) const {
        return id(a) == id(b) && has(b) &&
               (part(a) == part(b) ||
                (facing(a) == facing(b) && ((part(a) ^ part(b)) & part_bits::arm) == 0));
    }
    [[nodiscard]] Machines machines_among(std::span<const Point> places) const;
    // Groups the places by `joins`, which is asked about two cells that touch.
    template <class Joins>
    [[nodiscard]] Machines groups_among(std::span<const Point> places, Joins joins) const {
        Machines groups;
        groups.cells_.reserve(places.size());
        for (const Point start : places) {
            if (visited.has(start)) continue;
            groups.cells_.push_back(start);
            mark_joined(groups.cells_, groups.starts_.back(), joins, [](Point /*at*/) { return false; });
            groups.starts_.push_back(groups.cells_.size());
        }
        unmark(visited, groups.cells_);
        return groups;
    }

    // Offers each machine a turn, in which it returns how many cells it looked at, until this tick's work is
    // used up. The first is picked by chance, so that none waits for ever.
    template <class Turn>
    void take_turns(const Machines& machines, Turn turn) const {
        const std::uint64_t first = world.dice(Purpose::Machine).turn(2).roll({}) >> 32U;
        std::int64_t work = 0;
        for (std::size_t taken = 0; taken < machines.size() && work < work_limit(); ++taken)
            work += turn(machines[static_cast<std::size_t>((first + taken) % machines.size())]);
    }
    // This many cells may be looked at in a tick by pumps, as many by beams, and as many by pistons.
    [[nodiscard]] std::int64_t work_limit() const {
        return std::max<std::int64_t>(limits::machine_work, size_.area() / 8);
    }

    static void unmark(Marks::View marks, std::span<const Point> places) {
        for (const Point at : places) marks.lanes(at) = 0;
    }

    World& world;
    const Cells cells;
    const Wiring& wiring;
    const Marks::View visited;  // Floods use these marks.
    const Marks::View chosen;   // These are free for the caller of a flood.
    Channels& channels;

private:
    template <class Belongs, class Enough>
    void mark_joined(std::vector<Point>& found, std::size_t first, Belongs belongs, Enough enough) const {
        for (const Point at : std::span(found).subspan(first)) visited.set(at);
        for (std::size_t index = first; index < found.size() && !enough(found[index]); ++index) {
            const Point from = found[index];
            for (const Point step : straight_steps) {
                const Point at = from + step;
                if (visited.has(at) || !has(at) || !belongs(from, at)) continue;
                visited.set(at);
                found.push_back(at);
            }
        }
    }

    Size size_;
    TileSet& charged_;
};

}  // namespace scree
