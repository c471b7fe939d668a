#pragma once

#include <utility>

#include "tiles.hpp"

namespace scree {

// Which tiles have work to do. A tile sleeps only when nothing in it could happen, whatever the dice say.
class Activity {
public:
    explicit Activity(Size world) : awake_(world), stirred_(world), undrawn_(world) { stirred_.fill(); }

    // How far a cell looks, across and along, to learn whether it can act.
    void set_margin(Point margin) { margin_ = margin; }
    // Every write to cells is reported here.
    void stir(Rect cells) { stirred_.insert(cells.grown(margin_)); }
    // For a cell that could have acted and did not.
    void keep_awake(Point cell) { stirred_.insert(Tile::of(cell)); }

    void begin_tick(bool sleep) {
        undrawn_.insert(stirred_);
        std::swap(awake_, stirred_);
        stirred_.clear();
        if (!sleep) awake_.fill();
    }
    void end_tick() { awake_.insert(stirred_); }

    // A tile stirred during a tick takes part in the rest of it: a column loses its support all at once.
    [[nodiscard]] bool is_due(Tile tile) const { return awake_.contains(tile) || stirred_.contains(tile); }
    [[nodiscard]] std::uint64_t due_rows_from(Tile first) const {
        return awake_.rows_from(first) | stirred_.rows_from(first);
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
    Point margin_{1, 1};
    TileSet awake_;
    TileSet stirred_;
    TileSet undrawn_;
};

}  // namespace scree
