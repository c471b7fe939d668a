#pragma once

#include <functional>
#include <span>
#include <vector>

#include "flow/block_set.hpp"
#include "threads/slices.hpp"
#include "zeroed.hpp"

namespace scree {

// Holds one level of the pressure equation. All its planes are 0 outside its spans.
struct MultigridLevel {
    static constexpr int group = 8;

    explicit MultigridLevel(Rect nodes);

    BlockLayout layout;
    std::vector<BlockRun> spans;  // These are in whole groups of nodes.
    int size = 0;                 // So many nodes are in the spans.
    // A link joins a node to the one on its left or above it, and a pin ties it to a known pressure.
    std::array<Zeroed<float>, 2> links;
    Zeroed<float> pins;
    Zeroed<float> diagonal;
    Zeroed<float> inverse;
    Zeroed<float> residual;
    Zeroed<float> correction;
    Zeroed<float> spare;
};

// Solves Poisson's equation on the wet blocks, by conjugate gradients with a multigrid V-cycle as the
// preconditioner. Sums are taken in a fixed order, so every instruction set gives the same bits.
class Multigrid {
public:
    // Adds to `image` what the bodies pass from block to block, when the pressure is `pressure`.
    using Coupling = std::function<void(const float* pressure, float* image)>;

    explicit Multigrid(Size world);

    // Begins an equation for the blocks, which must be in order. The caller then fills in the finest level's
    // links and pins, and puts the right-hand side in its residual.
    MultigridLevel& begin(std::span<const BlockRun> blocks, ThreadPool& pool);
    // Improves the pressure at those blocks.
    void solve(float* pressure, int most_rounds, const Coupling& coupling);

private:
    [[nodiscard]] Slices<const BlockRun> slices_of(const MultigridLevel& level) const;
    void coarsen(std::size_t fine);
    void cycle(std::size_t fine);

    ThreadPool* pool_ = nullptr;
    std::vector<MultigridLevel> levels_;
    Zeroed<float> direction_;
    Zeroed<float> image_;
};

}  // namespace scree
