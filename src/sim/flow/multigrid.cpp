#include "multigrid.hpp"

#include <algorithm>

#include "multigrid_kernels.hpp"

namespace scree {
namespace {

constexpr int group = MultigridLevel::group;
static_assert(BlockLayout::margin % group == 0);

// Nodes must come in the order of their first.
void add_nodes(std::vector<BlockRun>& spans, int first, int last) {
    const BlockRun whole{first / group * group, (last + group - 1) / group * group};
    if (spans.empty() || spans.back().last < whole.first) return spans.push_back(whole);
    spans.back().last = std::max(spans.back().last, whole.last);
}

void clear_spans(const MultigridLevel& level, Zeroed<float>& plane) {
    for (const auto [first, last] : level.spans) std::fill(&plane[first], &plane[last], 0.F);
}

// Calls visit(node, child) for each coarse node. The child is the top left of its four fine nodes.
template <class Visit>
void for_each_parent(const MultigridLevel& coarse, const MultigridLevel& fine, Visit visit) {
    for (const auto [first, last] : coarse.spans) {
        const int child = fine.layout.index(coarse.layout.place(first) * 2);
        for (int index = 0; index < last - first; ++index) visit(first + index, child + 2 * index);
    }
}

}  // namespace

MultigridLevel::MultigridLevel(Rect nodes)
    : layout(nodes),
      links{Zeroed<float>(layout.count), Zeroed<float>(layout.count)},
      pins(layout.count),
      diagonal(layout.count),
      inverse(layout.count),
      residual(layout.count),
      correction(layout.count),
      spare(layout.count) {}

Multigrid::Multigrid(Size world) : direction_(BlockLayout(world).count), image_(BlockLayout(world).count) {
    Rect nodes = blocks_of(Rect::of(world));
    for (levels_.emplace_back(nodes); std::max(nodes.right, nodes.bottom) > 2; levels_.emplace_back(nodes))
        nodes = {0, 0, (nodes.right + 1) / 2, (nodes.bottom + 1) / 2};
}

MultigridLevel& Multigrid::begin(std::span<const BlockRun> blocks) {
    MultigridLevel& finest = levels_.front();
    clear_spans(finest, direction_);
    for (MultigridLevel& level : levels_) {
        for (Zeroed<float>* plane : {&level.links.front(), &level.links.back(), &level.pins, &level.residual,
                                     &level.correction, &level.spare})
            clear_spans(level, *plane);
        level.spans.clear();
    }
    for (const auto [first, last] : blocks) add_nodes(finest.spans, first, last);
    return finest;
}

// A coarse node sums the links and pins of four fine ones, so it needs no geometry.
void Multigrid::coarsen(std::size_t fine_index) {
    // Plain sums would be about twice too stiff.
    constexpr float softening = 0.55F;
    MultigridLevel& fine = levels_[fine_index];
    multigrid_kernels().find_diagonal(fine);
    if (fine_index + 1 == levels_.size()) return;
    MultigridLevel& coarse = levels_[fine_index + 1];
    std::vector<BlockRun> halves;
    for (const auto [first, last] : fine.spans) {
        const Point place = fine.layout.place(first);
        const int start = coarse.layout.index({place.x / 2, place.y / 2});
        halves.push_back({start, start + (last - first) / 2});
    }
    std::ranges::sort(halves, {}, &BlockRun::first);
    for (const auto [first, last] : halves) add_nodes(coarse.spans, first, last);
    const int below = fine.layout.stride;
    for_each_parent(coarse, fine, [&](int node, int child) {
        coarse.pins[node] = softening * ((fine.pins[child] + fine.pins[child + 1]) +
                                         (fine.pins[child + below] + fine.pins[child + below + 1]));
        coarse.links[0][node] = softening * (fine.links[0][child] + fine.links[0][child + below]);
        coarse.links[1][node] = softening * (fine.links[1][child] + fine.links[1][child + 1]);
    });
    coarsen(fine_index + 1);
}

void Multigrid::cycle(std::size_t fine_index) {
    MultigridLevel& fine = levels_[fine_index];
    multigrid_kernels().smooth_down(fine);
    if (fine_index + 1 < levels_.size()) {
        MultigridLevel& coarse = levels_[fine_index + 1];
        // The red children are those on the diagonal.
        const int diagonal = fine.layout.stride + 1;
        for_each_parent(coarse, fine, [&](int node, int child) {
            coarse.residual[node] = fine.spare[child] + fine.spare[child + diagonal];
        });
        cycle(fine_index + 1);
        for (const auto [first, last] : fine.spans) {
            const Point place = fine.layout.place(first);
            const float* const parents = &coarse.correction[coarse.layout.index({place.x / 2, place.y / 2})];
            float* const reds = &fine.correction[first + place.y % 2];
            for (std::ptrdiff_t index = 0; index < (last - first) / 2; ++index)
                reds[2 * index] += parents[index];
        }
    }
    multigrid_kernels().smooth_up(fine);
}

void Multigrid::solve(float* pressure, int most_rounds, const Coupling& coupling) {
    constexpr float tolerance = 0.002F;
    const MultigridKernels& kernels = multigrid_kernels();
    MultigridLevel& level = levels_.front();
    coarsen(0);
    float* const residual = &level.residual[0];
    float* const direction = &direction_[0];
    float* const image = &image_[0];
    const auto multiply = [&](const float* values) {
        kernels.multiply(level, values, image);
        coupling(values, image);
    };
    multiply(pressure);
    kernels.add_scaled(level, residual, -1, image, residual);
    float good_enough = 0;
    for (const auto [first, last] : level.spans)
        good_enough += tolerance * tolerance * static_cast<float>(last - first);
    float error = 0;
    for (int round = 0; round < most_rounds && (round == 0 || error > good_enough); ++round) {
        cycle(0);
        const float before = std::exchange(error, kernels.dot(level, residual, &level.correction[0]));
        kernels.add_scaled(level, &level.correction[0], round == 0 ? 0 : error / before, direction,
                           direction);
        multiply(direction);
        const float curvature = kernels.dot(level, direction, image);
        // This also stops a sum that has overflowed from reaching the pressure.
        if (!(curvature > 1e-12F && curvature < 1e30F && error < 1e30F)) break;
        kernels.add_scaled(level, pressure, error / curvature, direction, pressure);
        kernels.add_scaled(level, residual, -error / curvature, image, residual);
    }
}

}  // namespace scree
