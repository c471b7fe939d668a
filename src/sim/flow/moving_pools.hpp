#pragma once

#include <optional>
#include <unordered_map>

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
    // These two move a cell of a pool into its store, and fill an empty cell from there with a copy of
    // another.
    void cover(World& world, Point cell);
    void bare(World& world, Point cell, Point like);

private:
    void carry_all(Rect area);
    void carry(const FlowContext& context, int block);
    void add_to_store(World& world, int pool, Point cell, int cells) const;
    static std::int64_t key_of(Point cell) { return std::int64_t{cell.y} * 2 * limits::world_side + cell.x; }

    const BlockMap* map_ = nullptr;
    const Band* band_ = nullptr;
    std::optional<CellSet> carried_;
    std::unordered_map<std::int64_t, int> bared_;  // These cells were walls when the map was made.
};

}  // namespace scree
