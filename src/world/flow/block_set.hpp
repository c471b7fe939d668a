#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "air/air.hpp"

namespace scree {

// Numbers the blocks of a world row by row, with a margin that spares the flow its bounds checks.
struct BlockLayout {
    static constexpr int margin = 8;  // blocks

    explicit BlockLayout(Size world) : BlockLayout(blocks_of(Rect::of(world))) {}
    // Rows are padded to whole tiles, and further so that a level of half the size can read whole vectors.
    explicit BlockLayout(Rect whole)
        : blocks(whole),
          stride((whole.right + 15) / 16 * 16 + 2 * margin),
          count(stride * (whole.bottom + 2 * margin)) {}

    [[nodiscard]] int index(Point block) const { return (block.y + margin) * stride + block.x + margin; }
    [[nodiscard]] Point place(int index) const { return {index % stride - margin, index / stride - margin}; }
    // Axis 0 is x, and axis 1 is y.
    [[nodiscard]] int step(std::size_t axis) const { return axis == 0 ? 1 : stride; }

    Rect blocks;
    int stride;
    int count;
};

// A run is a stretch of one row of blocks.
struct BlockRun {
    int first = 0;
    int last = 0;  // This block is past the end.
};

// Holds a bit for each block, and lists them in the order of their numbers.
class BlockSet {
public:
    explicit BlockSet(const BlockLayout& layout) : words_(static_cast<std::size_t>(layout.count) / 64 + 1) {}

    [[nodiscard]] bool contains(int block) const { return (words_[word(block)] & bit(block)) != 0; }
    void insert(int block) { words_[word(block)] |= bit(block); }
    void erase(int block) { words_[word(block)] &= ~bit(block); }
    void clear() { std::ranges::fill(words_, 0); }

    template <class Visit>
    void for_each(Visit visit) const {
        for (std::size_t index = 0; index < words_.size(); ++index) {
            for (std::uint64_t bits = words_[index]; bits != 0; bits &= bits - 1)
                visit(static_cast<int>(index * 64) + std::countr_zero(bits));
        }
    }

private:
    static std::size_t word(int block) { return static_cast<std::size_t>(block) / 64; }
    static std::uint64_t bit(int block) { return std::uint64_t{1} << (block & 63); }

    std::vector<std::uint64_t> words_;
};

}  // namespace scree
