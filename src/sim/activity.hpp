#pragma once

#include <utility>

#include "tiles.hpp"

namespace scree {

// Which tiles have work to do. A tile sleeps only when nothing in it could happen, whatever the dice say.
class Activity {
public:
    explicit Activity(Size world)
        : awake_(world), stirred_(world), busy_(world), simmering_(world), undrawn_(world) {
        stirred_.fill();
    }

    // How far a cell looks, across and along, to learn whether it can act.
    void set_margin(Point margin) { margin_ = margin; }
    // Every write to cells is reported here.
    void stir(Rect cells) { stirred_.insert(cells.grown(margin_)); }
    // For a cell that could have acted and did not.
    void keep_awake(Point cell) { stirred_.insert(Tile::of(cell)); }

    // The same two for heat and reactions alone: what changes a cell without letting anything move.
    void simmer(Rect cells) { simmering_.insert(cells.grown(1)); }
    void keep_simmering(Point cell) { simmering_.insert(Tile::of(cell)); }

    void begin_tick(bool sleep) {
        std::swap(awake_, stirred_);
        std::swap(busy_, simmering_);
        stirred_.clear();
        simmering_.clear();
        busy_.insert(awake_);
        undrawn_.insert(busy_);
        if (sleep) return;
        awake_.fill();
        busy_.fill();
    }
    // Between passes, and at the end of the tick.
    void catch_up() {
        awake_.insert(stirred_);
        busy_.insert(stirred_);
        busy_.insert(simmering_);
    }

    // A tile stirred during a tick takes part in the rest of it: a column loses its support all at once.
    [[nodiscard]] bool is_due(Tile tile) const { return awake_.contains(tile) || stirred_.contains(tile); }
    [[nodiscard]] std::uint64_t due_rows_from(Tile first) const {
        return awake_.rows_from(first) | stirred_.rows_from(first);
    }

    [[nodiscard]] bool is_busy(Tile tile) const {
        return busy_.contains(tile) || stirred_.contains(tile) || simmering_.contains(tile);
    }

    // The tiles that motion works on, and those that any pass does.
    [[nodiscard]] const TileSet& awake() const { return awake_; }
    [[nodiscard]] const TileSet& busy() const { return busy_; }
    // The tiles stirred since this tick, or the last one, began.
    [[nodiscard]] const TileSet& stirred() const { return stirred_; }

    // Adds to `changed` the tiles that may look different since the last call.
    void collect_changes(TileSet& changed) {
        changed.insert(undrawn_);
        changed.insert(stirred_);
        changed.insert(simmering_);
        undrawn_.clear();
    }

private:
    Point margin_{1, 1};
    TileSet awake_;
    TileSet stirred_;
    TileSet busy_;
    TileSet simmering_;
    TileSet undrawn_;
};

}  // namespace scree
