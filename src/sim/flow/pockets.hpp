#pragma once

#include <span>

#include "flow_context.hpp"

namespace scree {

// A pocket is a connected group of dry blocks. A sealed one keeps its air, and so has a pressure.
struct Pocket {
    bool is_open = false;
    float air = 0;     // cells at normal pressure
    float volume = 0;  // cells
    float pressure = 0;
    // Its blocks are these of the pockets' list. The wet ones along its shore come last.
    std::size_t first = 0;
    std::size_t last = 0;
    std::vector<int> shore{};
};

// Finds the pockets that the moving pools touch. Each block holds a share of its pocket's air, so pockets
// split and merge without rules of their own.
class Pockets {
public:
    explicit Pockets(Size world) : labels_(BlockLayout(world).count) {}

    // Also gives the dry blocks of the band their pressure.
    void find(const FlowContext& context);
    // Cells of gas cannot be packed closer. A pocket that has had to refuse a cell of liquid presses back as
    // if it had been squeezed by that much.
    void refuse_a_cell(std::size_t index) { pockets_[index].air += 0.5F; }
    // Shares each pocket's air among its blocks, once the surfaces have moved.
    void share_air(const FlowContext& context) const;

    // The first pocket is the open air, which also stands for blocks in none.
    [[nodiscard]] const std::vector<Pocket>& all() const { return pockets_; }
    [[nodiscard]] std::size_t index_of(int block) const {
        return static_cast<std::size_t>(std::max(labels_[block] - 1, 0));
    }
    // Returns the index of the pocket that a block of the band is in or near.
    [[nodiscard]] std::size_t beside(const FlowContext& context, int block) const;
    [[nodiscard]] std::span<const int> dry_blocks_of(const Pocket& pocket) const {
        return std::span(blocks_).subspan(pocket.first, pocket.last - pocket.first);
    }

private:
    void flood(const FlowContext& context, int seed);
    void open_the_shore(const FlowContext& context, std::size_t first);
    [[nodiscard]] bool is_curtain(const FlowContext& context, int block, int step) const;
    void weigh(const FlowContext& context, Pocket& pocket) const;

    Zeroed<int> labels_;  // one more than the pocket's index
    std::vector<Pocket> pockets_;
    std::vector<int> blocks_;
    std::vector<int> stack_;
};

// Returns the cells of the block that its pool does not claim.
inline float space_in(const FlowContext& context, int block) {
    const BlockCounts counts = context.map.counts[block];
    return static_cast<float>(counts.room() - counts.still) - context.credit[block];
}

}  // namespace scree
