#pragma once

#include <utility>

#include "tiles.hpp"

namespace scree {

// Which tiles have work to do. A tile sleeps only when nothing in it could happen, whatever the dice say.
class Activity {
public:
    explicit Activity(Size world) : awake_(world), stirred_(world), undrawn_(world) { stirred_.fill(); }

    // Every write to cells is reported here, and so is every cell that could have moved and did not.
    // Whether a cell can act depends on its eight neighbours alone, hence the margin of one.
    void stir(Rect cells) { stirred_.insert(cells.grown(1)); }

    void begin_tick(bool sleep) {
        undrawn_.insert(stirred_);
        std::swap(awake_, stirred_);
        stirred_.clear();
        if (!sleep) awake_.fill();
    }
    void end_tick() { awake_.insert(stirred_); }

    // A tile stirred during a tick takes part in the rest of it: a column loses its support all at once.
    [[nodiscard]] bool is_due(Tile tile) const { return awake_.contains(tile) || stirred_.contains(tile); }
    [[nodiscard]] int last_due_row(int column, int up_to) const {
        return std::max(awake_.last_up_to(column, up_to), stirred_.last_up_to(column, up_to));
    }

    // The tiles that the last tick worked on.
    [[nodiscard]] const TileSet& awake() const { return awake_; }
    // The tiles stirred since this tick, or the last one, began.
    [[nodiscard]] const TileSet& stirred() const { return stirred_; }

    // Adds to `changed` the tiles that may look different since the last call.
    void collect_changes(TileSet& changed) {
        changed.insert(undrawn_);
        changed.insert(stirred_);
        undrawn_.clear();
    }

private:
    TileSet awake_;
    TileSet stirred_;
    TileSet undrawn_;
};

}  // namespace scree
