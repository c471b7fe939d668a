#pragma once

#include <span>
#include <vector>

#include "marks.hpp"
#include "world.hpp"

namespace scree {

// The world as circuits and machines see it. Unlike reactions they act at any distance, on one thread.
class Board {
public:
    Board(World& whole, Marks::View cleared_marks, TileSet& charged)
        : world(whole),
          cells(whole.grid.cells()),
          wiring(whole.materials().wiring()),
          marks_(cleared_marks),
          charged_(charged) {}

    [[nodiscard]] bool has(Point at) const { return world.size().contains(at); }
    [[nodiscard]] MaterialId id(Point at) const { return *cells.at(at); }
    [[nodiscard]] Behaviour behaviour(Point at) const { return world.materials()[id(at)].behaviour; }
    [[nodiscard]] Role role(Point at) const { return has(at) ? wiring.roles[id(at)] : Role::None; }
    [[nodiscard]] std::uint8_t& charge(Point at) const { return cells.charge(cells.at(at)); }
    [[nodiscard]] std::uint8_t& part(Point at) const { return cells.part(cells.at(at)); }
    [[nodiscard]] Point facing(Point at) const { return wiring.kinds[id(at)].step_of(part(at)); }
    [[nodiscard]] double dial(Point at) const {
        return wiring.kinds[id(at)].dial->read(*cells.in(LifePlane, cells.at(at)));
    }
    [[nodiscard]] bool conducts(Point at) const { return has(at) && wiring.conducts(id(at), part(at)); }
    // For a part that may be wired.
    [[nodiscard]] bool has_power(Point at) const {
        return (part(at) & part_bits::wired) == 0 || charge(at) != 0;
    }

    void set_charge(Point at, std::uint8_t value) const {
        charge(at) = value;
        note_charge(Tile::of(at));
    }
    void note_charge(Tile tile) const { charged_.insert(tile); }
    // The next cell that way, past any crossings.
    [[nodiscard]] Point next(Point from, Point step) const {
        do {
            from = from + step;
        } while (role(from) == Role::Crossing);
        return from;
    }

    // Adds to `found` all the cells joined to those in it that `belongs` accepts, nearest first, until
    // `enough`.
    template <class Belongs, class Enough>
    void flood(std::vector<Point>& found, Belongs belongs, Enough enough) const {
        mark_joined(found, belongs, enough);
        unmark(found);
    }
    // Cells that touch, and are of one material and facing, are one machine.
    [[nodiscard]] bool is_same_machine(Point a, Point b) const {
        return has(b) && id(a) == id(b) && facing(a) == facing(b) &&
               ((part(a) ^ part(b)) & part_bits::arm) == 0;
    }
    [[nodiscard]] std::vector<std::vector<Point>> machines_among(std::span<const Point> places) const;

    World& world;
    const Cells cells;
    const Wiring& wiring;

private:
    template <class Belongs, class Enough>
    void mark_joined(std::vector<Point>& found, Belongs belongs, Enough enough) const {
        for (const Point at : found) marks_.set(at);
        for (std::size_t index = 0; index < found.size() && !enough(found[index]); ++index) {
            for (const Point step : straight_steps) {
                const Point at = found[index] + step;
                if (!has(at) || marks_.has(at) || !belongs(found[index], at)) continue;
                marks_.set(at);
                found.push_back(at);
            }
        }
    }
    void unmark(std::span<const Point> places) const {
        for (const Point at : places) marks_.lanes(at) = 0;
    }

    Marks::View marks_;
    TileSet& charged_;
};

// Runs pulses along conductors, a moment at a time, each from the state of the moment before.
class Pulses {
public:
    // Ages the charge of those tiles by a tick, and runs on the pulses that it finds.
    void advance(const Board& board, const TileSet& tiles);
    // Starts one as the tick ends, if the cell can take it.
    void start(const Board& board, Point at) { fire(board, at, charge::moments_a_tick, 0); }
    // The same for one that leaves a part going that way.
    void send(const Board& board, Point from, Point step);

private:
    static constexpr int earliest = -2;

    void age(const Board& board, Point at);
    void spread(const Board& board, Point from, bool corners, int moment);
    void fire(const Board& board, Point at, int moment, int tiredness);
    std::vector<Point>& fired_at(int moment) { return fired_[static_cast<std::size_t>(moment - earliest)]; }

    std::array<std::vector<Point>, charge::moments_a_tick - earliest + 1> fired_;
};

// Each takes the cells of its kind.
void run_sources(const Board& board, std::span<const Point> places, Pulses& pulses);
void run_gates(const Board& board, std::span<const Point> places, Pulses& pulses);
void run_lightning(const Board& board, std::span<const Point> places, Pulses& pulses);
void run_pistons(const Board& board, std::span<const Point> places);
void run_pumps(const Board& board, std::span<const Point> places);
void run_lasers(const Board& board, std::span<const Point> places);
void run_attractors(const Board& board, std::span<const Point> places);

}  // namespace scree
