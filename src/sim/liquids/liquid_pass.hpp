#pragma once

#include <vector>

#include "leveller.hpp"
#include "tick.hpp"

namespace scree {

// Lets liquid find its level: pressure crosses a whole pool in one tick, where motion reaches a few cells.
class LiquidPass {
public:
    void run(const Tick& tick);

private:
    void level(const Tick& tick);
    void survey_due_blocks(World& world, Kernel kernel, ThreadPool& pool);
    void follow_liquid();
    void gather_wet(int sign);
    void list(Tile block);
    [[nodiscard]] std::size_t index_of(Tile block) const {
        return static_cast<std::size_t>(block.row * extent_.width + block.column);
    }

    Size extent_;  // in blocks
    // Blocks are kept from tick to tick, since the survey of a sleeping block still holds.
    std::vector<Block> blocks_;
    std::vector<Tile> listed_;
    std::vector<std::uint8_t> is_listed_;  // by block; all 0 between ticks
    std::vector<const Block*> wet_;
    Pools pools_;
    Leveller leveller_;
};

}  // namespace scree
