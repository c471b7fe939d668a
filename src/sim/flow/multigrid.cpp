#include "multigrid.hpp"

#include <algorithm>

#include "multigrid_kernels.hpp"

namespace scree {
namespace {

constexpr int group = MultigridLevel::group;
static_assert(BlockLayout::margin % group == 0);

// Nodes must come in the order of their first.
void add_nodes(MultigridLevel& level, int first, int last) {
    first = first / group * group;
    last = (last + group - 1) / group * group;
    if (level.spans.empty() || level.spans.back().last < first) level.spans.push_back({first, first});
    int& end = level.spans.back().last;
    level.size += std::max(last - end, 0);
    end = std::max(end, last);
}

using Spans = MultigridKernels::Spans;

// Calls visit(node, child) for each node of a coarse span. The child is the top left of its four fine nodes.
template <class Visit>
void for_each_parent(const MultigridLevel& coarse, const MultigridLevel& fine, BlockRun span, Visit visit) {
    const int child = fine.layout.index(coarse.layout.place(span.first) * 2);
    for (int index = 0; index < span.size(); ++index) visit(span.first + index, child + 2 * index);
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

Slices<const BlockRun> Multigrid::slices_of(const MultigridLevel& level) const {
    constexpr int nodes_a_slice = 10'000;
    return {*pool_, level.spans, static_cast<std::size_t>(level.size / nodes_a_slice)};
}

MultigridLevel& Multigrid::begin(std::span<const BlockRun> blocks, ThreadPool& pool) {
    pool_ = &pool;
    MultigridLevel& finest = levels_.front();
    for (MultigridLevel& level : levels_) {
        slices_of(level).for_each([&](BlockRun span) {
            for (Zeroed<float>* plane : {&level.links.front(), &level.links.back(), &level.pins,
                                         &level.residual, &level.correction, &level.spare})
                std::fill_n(&(*plane)[span.first], span.size(), 0.F);
            if (&level == &finest) std::fill_n(&direction_[span.first], span.size(), 0.F);
        });
        level.spans.clear();
        level.size = 0;
    }
    for (const auto [first, last] : blocks) add_nodes(finest, first, last);
    return finest;
}

// A coarse node sums the links and pins of four fine ones, so it needs no geometry.
void Multigrid::coarsen(std::size_t fine_index) {
    // Plain sums would be about twice too stiff.
    constexpr float softening = 0.55F;
    MultigridLevel& fine = levels_[fine_index];
    slices_of(fine).for_each_slice([&](Spans spans) { multigrid_kernels().find_diagonal(fine, spans); });
    if (fine_index + 1 == levels_.size()) return;
    MultigridLevel& coarse = levels_[fine_index + 1];
    std::vector<BlockRun> halves;
    for (const auto [first, last] : fine.spans) {
        const Point place = fine.layout.place(first);
        const int start = coarse.layout.index({place.x / 2, place.y / 2});
        halves.push_back({start, start + (last - first) / 2});
    }
    std::ranges::sort(halves, {}, &BlockRun::first);
    for (const auto [first, last] : halves) add_nodes(coarse, first, last);
    const int below = fine.layout.stride;
    slices_of(coarse).for_each([&](BlockRun span) {
        for_each_parent(coarse, fine, span, [&](int node, int child) {
            coarse.pins[node] = softening * ((fine.pins[child] + fine.pins[child + 1]) +
                                             (fine.pins[child + below] + fine.pins[child + below + 1]));
            coarse.links[0][node] = softening * (fine.links[0][child] + fine.links[0][child + below]);
            coarse.links[1][node] = softening * (fine.links[1][child] + fine.links[1][child + 1]);
        });
    });
    coarsen(fine_index + 1);
}

void Multigrid::cycle(std::size_t fine_index) {
    const MultigridKernels& kernels = multigrid_kernels();
    MultigridLevel& fine = levels_[fine_index];
    const auto sweep = [&](MultigridKernels::Sweep kernel) {
        slices_of(fine).for_each_slice([&](Spans spans) { kernel(fine, spans); });
    };
    std::ranges::for_each(kernels.smooth_down, sweep);
    if (fine_index + 1 < levels_.size()) {
        MultigridLevel& coarse = levels_[fine_index + 1];
        // The red children are those on the diagonal.
        const int diagonal = fine.layout.stride + 1;
        slices_of(coarse).for_each([&](BlockRun span) {
            for_each_parent(coarse, fine, span, [&](int node, int child) {
                coarse.residual[node] = fine.spare[child] + fine.spare[child + diagonal];
            });
        });
        cycle(fine_index + 1);
        slices_of(fine).for_each([&](BlockRun span) {
            const Point place = fine.layout.place(span.first);
            const float* const parents = &coarse.correction[coarse.layout.index({place.x / 2, place.y / 2})];
            float* const reds = &fine.correction[span.first + place.y % 2];
            for (std::ptrdiff_t index = 0; index < span.size() / 2; ++index)
                reds[2 * index] += parents[index];
        });
    }
    std::ranges::for_each(kernels.smooth_up, sweep);
}

void Multigrid::solve(float* pressure, int most_rounds, const Coupling& coupling) {
    constexpr float tolerance = 0.002F;
    const MultigridKernels& kernels = multigrid_kernels();
    MultigridLevel& level = levels_.front();
    coarsen(0);
    const Slices slices = slices_of(level);
    float* const residual = &level.residual[0];
    float* const direction = &direction_[0];
    float* const image = &image_[0];
    const auto multiply = [&](const float* values) {
        slices.for_each_slice([&](Spans spans) { kernels.multiply(level, spans, values, image); });
        coupling(values, image);
    };
    const auto add_scaled = [&](const float* a, float scale, const float* b, float* out) {
        slices.for_each_slice([&](Spans spans) { kernels.add_scaled(spans, a, scale, b, out); });
    };
    const auto dot = [&](const float* a, const float* b) {
        float total = 0;
        for (const float sum : slices.map([&](Spans spans) { return kernels.dot(spans, a, b); }))
            total += sum;
        return total;
    };
    multiply(pressure);
    add_scaled(residual, -1, image, residual);
    const float good_enough = tolerance * tolerance * static_cast<float>(level.size);
    float error = 0;
    for (int round = 0; round < most_rounds && (round == 0 || error > good_enough); ++round) {
        cycle(0);
        const float before = std::exchange(error, dot(residual, &level.correction[0]));
        add_scaled(&level.correction[0], round == 0 ? 0 : error / before, direction, direction);
        multiply(direction);
        const float curvature = dot(direction, image);
        // This also stops a sum that has overflowed from reaching the pressure.
        if (!(curvature > 1e-12F && curvature < 1e30F && error < 1e30F)) break;
        add_scaled(pressure, error / curvature, direction, pressure);
        add_scaled(residual, -error / curvature, image, residual);
    }
}

}  // namespace scree
