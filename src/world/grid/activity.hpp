#pragma once

#include <array>
#include <utility>

#include "tiles.hpp"

namespace scree {

// A watcher asks which tiles have changed since it last asked.
enum class Watcher : std::uint8_t { Painter, Recorder, AirPainter };

// Tracks which tiles have work to do. A tile sleeps only when nothing in it could happen, whatever the dice
// say.
class Activity {
public:
    explicit Activity(Size world)
        : awake_(world),
          woken_(world),
          busy_(world),
          reacting_(world),
          next_awake_(world),
          next_busy_(world),
          worked_(world),
          written_(world),
          uncopied_(world),
          unseen_{TileSet(world), TileSet(world), TileSet(world)} {
        woken_.fill();
        written_.fill();
    }

    // Sets how far a cell looks, in x and y, to learn whether it can act.
    void set_margin(Point margin) { margin_ = margin; }
    // Every write to cells is reported here.
    void wake_motion(Rect cells) {
        wake_moved(cells);
        written_.insert(cells.grown(margin_));
    }
    // The motion pass reports its writes here instead, since it keeps track of the extras that it moves.
    void wake_moved(Rect cells) { woken_.insert(cells.grown(margin_)); }
    // Keeps the tile awake for a cell that could have acted and did not.
    void keep_awake(Point cell) { woken_.insert(Tile::of(cell)); }

    // These two match `wake_motion` and `keep_awake`, but wake only heat and reactions. They are for changes
    // that let nothing move.
    void wake_reactions(Rect cells) {
        reacting_.insert(cells.grown(1));
        written_.insert(cells.grown(1));
    }
    void keep_reacting(Point cell) {
        reacting_.insert(Tile::of(cell));
        written_.insert(Tile::of(cell));
    }

    // This is `keep_reacting` for one who has written nothing.
    void keep_busy(Point cell) { reacting_.insert(Tile::of(cell)); }
    // Reports, between ticks, tiles whose ids have changed, though no cell looks or acts any different.
    void note_renumbering(const TileSet& tiles) {
        uncopied_.fill();
        unseen_by(Watcher::Recorder).insert(tiles);
    }

    // These two report changes that give motion, heat and reactions nothing to do: `redraw` those that show,
    // and `note_air` those of the air.
    void redraw(const TileSet& tiles) {
        unseen_by(Watcher::Painter).insert(tiles);
        note_unseen(tiles);
    }
    void note_air(const TileSet& tiles) {
        unseen_by(Watcher::AirPainter).insert(tiles);
        unseen_by(Watcher::Recorder).insert(tiles);
    }
    // These two report changes of the flow, which keyframes copy whole: `repaint` those that always show, and
    // `note_flow` those that show in a view of speed or pressure.
    void repaint(const TileSet& tiles) { unseen_by(Watcher::Painter).insert(tiles); }
    void note_flow(const TileSet& tiles) { unseen_by(Watcher::AirPainter).insert(tiles); }
    // Reports a change that no picture shows.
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
    // Starts a scratch copy of the cells with only these tiles awake.
    void begin_with(const TileSet& awake) {
        awake_ = awake;
        woken_.clear();
    }
    // Takes in the tiles woken so far. It runs between passes and at the end of the tick.
    void catch_up() {
        awake_.insert(woken_);
        busy_.insert(woken_);
        busy_.insert(reacting_);
    }

    // A tile woken during a tick takes part in the rest of it: a column loses its support all at once.
    [[nodiscard]] bool is_due(Tile tile) const { return awake_.contains(tile) || woken_.contains(tile); }
    [[nodiscard]] std::uint64_t due_rows_from(Tile first) const {
        return awake_.rows_from(first) | woken_.rows_from(first);
    }

    [[nodiscard]] bool is_busy(Tile tile) const {
        return busy_.contains(tile) || woken_.contains(tile) || reacting_.contains(tile);
    }

    // Motion works on the awake tiles, and heat and reactions on the busy ones. Once the tick has ended,
    // `worked` has the tiles that any pass worked on.
    [[nodiscard]] const TileSet& awake() const { return awake_; }
    [[nodiscard]] const TileSet& busy() const { return busy_; }
    [[nodiscard]] const TileSet& worked() const { return worked_; }
    // Returns the tiles woken since this tick began.
    [[nodiscard]] const TileSet& woken() const { return woken_; }

    // Returns the tiles that anything but motion has written to since the world last cleared this set.
    [[nodiscard]] const TileSet& written() const { return written_; }
    [[nodiscard]] TileSet& written() { return written_; }
    // Those tiles pass on to this set, for whoever keeps a copy of the cells.
    [[nodiscard]] TileSet& uncopied() { return uncopied_; }

    // Adds to `changed` the tiles that may differ from when this watcher last asked. Call it only between
    // ticks.
    void collect_changes(Watcher watcher, TileSet& changed) {
        bank_changes();
        TileSet& unseen = unseen_by(watcher);
        changed.insert(unseen);
        unseen.clear();
    }

private:
    TileSet& unseen_by(Watcher watcher) { return unseen_[static_cast<std::size_t>(watcher)]; }
    void bank_changes() {
        next_awake_.insert(woken_);
        next_busy_.insert(reacting_);
        reacting_.insert(woken_);
        unseen_by(Watcher::Painter).insert(reacting_);
        unseen_by(Watcher::Recorder).insert(reacting_);
        woken_.clear();
        reacting_.clear();
    }

    Point margin_{1, 1};
    TileSet awake_;
    TileSet woken_;
    TileSet busy_;
    TileSet reacting_;
    TileSet next_awake_;
    TileSet next_busy_;
    TileSet worked_;
    TileSet written_;
    TileSet uncopied_;
    std::array<TileSet, 3> unseen_;
};

}  // namespace scree
