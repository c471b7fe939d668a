#pragma once

#include <atomic>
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

    [[nodiscard]] int size() const { return last - first; }
};

// Holds a bit for each block, and lists them in the order of their numbers. Threads may insert, erase and
// look up blocks at once.
class BlockSet {
public:
    explicit BlockSet(const BlockLayout& layout)
        : stride_(layout.stride), words_(static_cast<std::size_t>(layout.count) / 64 + 1) {}

    [[nodiscard]] bool contains(int block) const { return (word(block).load(relaxed) & bit(block)) != 0; }
    void insert(int block) { add(block, bit(block)); }
    void insert(BlockRun run) {
        for (int first = run.first; first < run.last; first = (first | 63) + 1)
            add(first, ~std::uint64_t{0} >> (64 - std::min(run.last - first, 64)) << (first & 63));
    }
    // Inserts the blocks that are within so many of the middle one, across and down.
    void insert_around(int middle, Point furthest) {
        for (int row = middle - furthest.y * stride_; row <= middle + furthest.y * stride_; row += stride_)
            insert(BlockRun{row - furthest.x, row + furthest.x + 1});
    }
    void erase(int block) {
        if (contains(block)) word(block).fetch_and(~bit(block), relaxed);
    }
    void clear() { std::ranges::fill(words_, 0); }

    template <class Visit>
    void for_each(Visit visit) const {
        for (std::size_t index = 0; index < words_.size(); ++index) visit_bits(index, words_[index], visit);
    }
    template <class Visit>
    void for_each_except(const BlockSet& others, Visit visit) const {
        for (std::size_t index = 0; index < words_.size(); ++index)
            visit_bits(index, words_[index] & ~others.words_[index], visit);
    }
    // A run that is visited may go on in the next.
    template <class Visit>
    void for_each_run(Visit visit) const {
        for (std::size_t index = 0; index < words_.size(); ++index) {
            // The sum carries through the lowest run of ones, and so clears it.
            for (std::uint64_t bits = words_[index]; bits != 0; bits &= bits + (bits & (0 - bits))) {
                const int skipped = std::countr_zero(bits);
                const int first = static_cast<int>(index * 64) + skipped;
                visit(BlockRun{first, first + std::countr_one(bits >> skipped)});
            }
        }
    }

private:
    static constexpr auto relaxed = std::memory_order_relaxed;

    template <class Visit>
    static void visit_bits(std::size_t index, std::uint64_t bits, Visit& visit) {
        for (; bits != 0; bits &= bits - 1) visit(static_cast<int>(index * 64) + std::countr_zero(bits));
    }
    [[nodiscard]] std::atomic_ref<std::uint64_t> word(int block) const {
        return std::atomic_ref(words_[static_cast<std::size_t>(block) / 64]);
    }
    static std::uint64_t bit(int block) { return std::uint64_t{1} << (block & 63); }
    void add(int block, std::uint64_t bits) {
        if ((word(block).load(relaxed) & bits) != bits) word(block).fetch_or(bits, relaxed);
    }

    int stride_;
    mutable std::vector<std::uint64_t> words_;
};

}  // namespace scree
