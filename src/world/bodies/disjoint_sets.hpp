#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace scree {

// Implements union-find with path halving over the numbers below a count. A set is known by its least member.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    std::size_t first_with(std::size_t index) {
        while (parents_[index] != index) index = parents_[index] = parents_[parents_[index]];
        return index;
    }
    void unite(std::size_t a, std::size_t b) {
        const auto [first, second] = std::minmax({first_with(a), first_with(b)});
        parents_[second] = first;
    }

private:
    std::vector<std::size_t> parents_;
};

}  // namespace scree
