#pragma once

#include <span>
#include <vector>

#include "body_set.hpp"

namespace scree {

// A stretch is the cells of one row from `left` up to, but not including, `right`.
struct RowStretch {
    int y;
    int left;
    int right;

    [[nodiscard]] int length() const { return right - left; }
};

// Run-length encodes the members, in their order and the body's frame. With `labels`, a run has one label.
inline std::vector<RowStretch> stretches_of(std::span<const Member> members,
                                            std::span<const int> labels = {}) {
    std::vector<RowStretch> stretches;
    for (std::size_t index = 0; index < members.size();) {
        const Point first = members[index].own;
        Point next{first.x + 1, first.y};
        while (++index < members.size() && members[index].own == next &&
               (labels.empty() || labels[index] == labels[index - 1]))
            ++next.x;
        stretches.push_back({first.y, first.x, next.x});
    }
    return stretches;
}

// Calls visit(upper, lower) with the indices of each two stretches in successive rows that touch, if only at
// a corner.
template <class Visit>
void for_each_touching(std::span<const RowStretch> stretches, Visit visit) {
    for (std::size_t lower = 0, first = 0; lower < stretches.size(); ++lower) {
        const RowStretch here = stretches[lower];
        while (comes_before({stretches[first].right, stretches[first].y}, {here.left, here.y - 1})) ++first;
        for (std::size_t upper = first; stretches[upper].y < here.y && stretches[upper].left <= here.right;
             ++upper)
            visit(upper, lower);
    }
}

}  // namespace scree
