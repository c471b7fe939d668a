#include "multigrid_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "flow/multigrid_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, MultigridLevel::group> floats;
using Spans = MultigridKernels::Spans;
using Floats = hn::Vec<decltype(floats)>;

HWY_INLINE Floats load(const float* from) {
    return hn::LoadU(floats, from);
}

// Calls visit(node, redness) for each vector of nodes. Redness is 1 in the red lanes, and 0 in the black.
template <class Visit>
HWY_INLINE void for_each_vector(const MultigridLevel& level, Spans spans, Visit visit) {
    static constexpr std::array<float, MultigridLevel::group + 2> stripes{1, 0, 1, 0, 1, 0, 1, 0, 1, 0};
    const auto lanes = static_cast<int>(hn::Lanes(floats));
    for (const auto [first, last] : spans) {
        const int row = first / level.layout.stride;
        for (int node = first; node < last; node += lanes)
            visit(node, load(stripes.data() + ((node + row) & 1)));
    }
}

// Sums the values of a node's neighbours, each times its link.
struct Stencil {
    explicit Stencil(const MultigridLevel& level)
        : left(&level.links[0][0]), top(&level.links[1][0]), stride(level.layout.stride) {}

    HWY_INLINE Floats operator()(const float* values, int node) const {
        const float* const at = values + node;
        return (load(left + node) * load(at - 1) + load(left + node + 1) * load(at + 1)) +
               (load(top + node) * load(at - stride) + load(top + node + stride) * load(at + stride));
    }

    const float* left;
    const float* top;
    int stride;
};

void find_diagonal(MultigridLevel& level, Spans spans) {
    const Stencil links(level);
    for_each_vector(level, spans, [&](int node, Floats) HWY_ATTR {
        const Floats sum = load(&level.pins[node]) + (load(links.left + node) + load(links.left + node + 1)) +
                           (load(links.top + node) + load(links.top + node + links.stride));
        hn::StoreU(sum, floats, &level.diagonal[node]);
        const Floats least = hn::Set(floats, 1e-12F);
        hn::StoreU(hn::IfThenElseZero(least < sum, hn::Set(floats, 1) / hn::Max(sum, least)), floats,
                   &level.inverse[node]);
    });
}

// Each sweep is made for both colours, into another plane, and the half that is not wanted is ignored.
struct Planes {
    explicit Planes(MultigridLevel& level)
        : around(level),
          residual(&level.residual[0]),
          inverse(&level.inverse[0]),
          correction(&level.correction[0]),
          spare(&level.spare[0]) {}

    [[nodiscard]] HWY_INLINE Floats relaxed(const float* values, int node) const {
        return (load(residual + node) + around(values, node)) * load(inverse + node);
    }

    Stencil around;
    const float* residual;
    const float* inverse;
    float* correction;
    float* spare;
};

void start_from_zero(MultigridLevel& level, Spans spans) {
    for_each_vector(level, spans, [in = Planes(level)](int node, Floats) HWY_ATTR {
        hn::StoreU(load(in.residual + node) * load(in.inverse + node), floats, in.spare + node);
    });
}

void relax_all(MultigridLevel& level, Spans spans) {
    for_each_vector(level, spans, [in = Planes(level)](int node, Floats) HWY_ATTR {
        hn::StoreU(in.relaxed(in.correction, node), floats, in.spare + node);
    });
}

// Takes the other colour from `spare` as it is.
template <bool Red>
void relax_one_colour(MultigridLevel& level, Spans spans) {
    for_each_vector(level, spans, [in = Planes(level)](int node, Floats red) HWY_ATTR {
        hn::StoreU(hn::IfThenElse(red == hn::Set(floats, Red ? 1 : 0), in.relaxed(in.spare, node),
                                  load(in.spare + node)),
                   floats, in.correction + node);
    });
}

void find_red_residual(MultigridLevel& level, Spans spans) {
    for_each_vector(level, spans, [in = Planes(level)](int node, Floats red) HWY_ATTR {
        hn::StoreU(red * in.around(in.correction, node), floats, in.spare + node);
    });
}

void multiply(const MultigridLevel& level, Spans spans, const float* values, float* image) {
    const Stencil around(level);
    const float* const diagonal = &level.diagonal[0];
    for_each_vector(level, spans, [=](int node, Floats) HWY_ATTR {
        hn::StoreU(load(diagonal + node) * load(values + node) - around(values, node), floats, image + node);
    });
}

// There are always eight running sums, however wide the vectors are.
float dot(Spans spans, const float* a, const float* b) {
    std::array<float, MultigridLevel::group> sums{};
    for (std::size_t lane = 0; lane < sums.size(); lane += hn::Lanes(floats)) {
        Floats sum = hn::Zero(floats);
        for (const auto [first, last] : spans) {
            for (int node = first; node < last; node += MultigridLevel::group)
                sum = sum + load(a + node + lane) * load(b + node + lane);
        }
        hn::StoreU(sum, floats, sums.data() + lane);
    }
    float total = 0;
    for (const float sum : sums) total += sum;
    return total;
}

void add_scaled(Spans spans, const float* a, float scale, const float* b, float* out) {
    for (const auto [first, last] : spans) {
        for (int node = first; node < last; node += static_cast<int>(hn::Lanes(floats)))
            hn::StoreU(load(a + node) + hn::Set(floats, scale) * load(b + node), floats, out + node);
    }
}

const MultigridKernels& kernels() {
    static constexpr MultigridKernels all{find_diagonal,
                                          {start_from_zero, relax_one_colour<false>, find_red_residual},
                                          {relax_all, relax_one_colour<true>},
                                          multiply,
                                          dot,
                                          add_scaled};
    return all;
}

}  // namespace
}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(kernels);

const MultigridKernels& multigrid_kernels() {
    return HWY_DYNAMIC_DISPATCH(kernels)();
}

}  // namespace scree
#endif
