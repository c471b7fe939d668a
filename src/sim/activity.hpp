#pragma once

#include <array>
#include <utility>

#include "tiles.hpp"

namespace scree {

// Those who ask which tiles have changed, each since it last asked.
enum class Watcher : std::uint8_t { Painter, Recorder, AirPainter };

// Which tiles have work to do. A tile sleeps only when nothing in it could happen, whatever the dice say.
class Activity {
public:
    explicit Activity(Size world)
        : awake_(world),
          stirred_(world),
          busy_(world),
          simmering_(world),
          next_awake_(world),
          next_busy_(world),
          worked_(world),
          written_(world),
          unseen_{TileSet(world), TileSet(world), TileSet(world)} {
        stirred_.fill();
        written_.fill();
    }

    // How far a cell looks, across and along, to learn whether it can act.
    void set_margin(Point margin) { margin_ = margin; }
    // Every write to cells is reported here.
    void stir(Rect cells) {
        stir_moved(cells);
        written_.insert(cells);
    }
    // The motion pass reports its writes here instead, since it keeps track of the extras that it moves.
    void stir_moved(Rect cells) { stirred_.insert(cells.grown(margin_)); }
    // For a cell that could have acted and did not.
    void keep_awake(Point cell) { stirred_.insert(Tile::of(cell)); }

    // The same two for heat and reactions alone: what changes a cell without letting anything move.
    void simmer(Rect cells) {
        simmering_.insert(cells.grown(1));
        written_.insert(cells);
    }
    void keep_simmering(Point cell) {
        simmering_.insert(Tile::of(cell));
        written_.insert(Tile::of(cell));
    }

    // For changes that give motion, heat and reactions nothing to do: those that show, and those of the air.
    void redraw(const TileSet& tiles) {
        unseen_by(Watcher::Painter).insert(tiles);
        note_unseen(tiles);
    }
    void note_air(const TileSet& tiles) {
        unseen_by(Watcher::AirPainter).insert(tiles);
        unseen_by(Watcher::Recorder).insert(tiles);
    }
    // This is for a change that no picture shows.
    void note_unseen(const TileSet& tiles) {
        unseen_by(Watcher::Recorder).insert(tiles);
        written_.insert(tiles);
    }
    void note_work(const TileSet& tiles) { worked_.insert(tiles); }

    void begin_tick(bool sleep) {
        bank_changes();
        std::swap(awake_, next_awake_);
        std::swap(busy_, next_busy_);
        next_awake_.clear();
        next_busy_.clear();
        worked_.clear();
        busy_.insert(awake_);
        if (sleep) return;
        awake_.fill();
        busy_.fill();
    }
    // This is for a scratch copy of the cells, in which just those tiles are to be awake.
    void begin_with(const TileSet& awake) {
        awake_ = awake;
        stirred_.clear();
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

    // The tiles that motion works on, those that heat and reactions do, and once the tick has ended, those
    // that any pass did.
    [[nodiscard]] const TileSet& awake() const { return awake_; }
    [[nodiscard]] const TileSet& busy() const { return busy_; }
    [[nodiscard]] const TileSet& worked() const { return worked_; }
    // The tiles stirred since this tick began.
    [[nodiscard]] const TileSet& stirred() const { return stirred_; }

    // These are the tiles that anything but motion has written to, since their owner last cleared them.
    [[nodiscard]] TileSet& written() { return written_; }

    // Adds to `changed` the tiles that may differ from when this watcher last asked. Between ticks only.
    void collect_changes(Watcher watcher, TileSet& changed) {
        bank_changes();
        TileSet& unseen = unseen_by(watcher);
        changed.insert(unseen);
        unseen.clear();
    }

private:
    TileSet& unseen_by(Watcher watcher) { return unseen_[static_cast<std::size_t>(watcher)]; }
    void bank_changes() {
        next_awake_.insert(stirred_);
        next_busy_.insert(simmering_);
        simmering_.insert(stirred_);
        unseen_by(Watcher::Painter).insert(simmering_);
        unseen_by(Watcher::Recorder).insert(simmering_);
        stirred_.clear();
        simmering_.clear();
    }

    Point margin_{1, 1};
    TileSet awake_;
    TileSet stirred_;
    TileSet busy_;
    TileSet simmering_;
    TileSet next_awake_;
    TileSet next_busy_;
    TileSet worked_;
    TileSet written_;
    std::array<TileSet, 3> unseen_;
};

}  // namespace scree
