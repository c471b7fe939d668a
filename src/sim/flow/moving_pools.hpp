#pragma once

#include <optional>

#include "flow_context.hpp"

namespace scree {

// Tells the later passes of a tick what the flow has taken charge of.
class MovingPools {
public:
    // Says that no pool moves.
    void clear() { band_ = nullptr; }
    // The map and the band must last for the rest of the tick.
    void publish(const FlowContext& context);

    [[nodiscard]] bool any() const { return band_ != nullptr; }
    // Returns the cells that motion must leave alone, by place and line in gravity's frame, or null.
    [[nodiscard]] const CellSet* carried() const { return any() ? &*carried_ : nullptr; }
    // Returns the index of the moving pool whose flow reaches the cell, or 0. None reaches the end of a pipe
    // that the blocks cannot follow.
    [[nodiscard]] int near(Point cell) const {
        const int owner = any() ? map_->owner_of(cell) : 0;
        return owner != 0 && band_->openness(owner) >= 1 ? band_->label(owner) : 0;
    }

    // Returns the index of the moving pool that the cell's liquid is part of, or 0.
    [[nodiscard]] int holding(const World& world, Point cell) const;
    // Returns the size of a pool, in cells.
    [[nodiscard]] int size_of(int pool) const {
        return band_->pools[static_cast<std::size_t>(pool)].blocks * block_side * block_side;
    }
    [[nodiscard]] bool is_near_surface(Point cell) const {
        const int block = map_->layout.index(block_of(cell));
        return band_->has(block) && !band_->is_buried(block);
    }
    // These two take a cell out of a pool, and return a copy of another of its cells to fill an empty one.
    // They note that in `store`. Threads may call them at once in different tiles.
    void cover(const LeanCells& cells, int pool, Point cell, std::vector<StoredLiquid>& store) const;
    Cell bare(const LeanCells& cells, int pool, Point cell, Point like, std::vector<StoredLiquid>& store);

private:
    void carry_all(Rect area);
    void carry(const FlowContext& context, int block);
    [[nodiscard]] StoredLiquid entry_for(int pool, Substance liquid, int cells) const;

    // Says which pool has filled cells of a block that were walls when the map was made.
    struct Bared {
        std::uint64_t publication;
        int pool;
    };

    const BlockMap* map_ = nullptr;
    const Band* band_ = nullptr;
    std::optional<CellSet> carried_;
    std::uint64_t publications_ = 0;
    Zeroed<Bared> bared_;
};

}  // namespace scree
