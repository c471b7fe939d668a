#pragma once

#include "grid/marks.hpp"
#include "tick.hpp"
#include "transposed_copy.hpp"

namespace scree {

// Moves powders, liquids and gases by one tick.
class MotionPass {
public:
    explicit MotionPass(Size size) : marks_(size) {}

    void run(const Tick& tick);

private:
    Marks marks_;
    std::optional<TransposedCopy> transposed_;  // It is made when gravity first points sideways.
};

}  // namespace scree
