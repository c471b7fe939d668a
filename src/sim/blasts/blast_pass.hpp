#pragma once

#include "rays.hpp"
#include "tick.hpp"

namespace scree {

// Sets off the charges that the reactions have asked for. docs/blasts.md gives the rules.
class BlastPass {
public:
    explicit BlastPass(Size world) : finder_(world), rays_(world) {}

    void run(const Tick& tick);

private:
    ChargeFinder finder_;
    BlastRays rays_;
};

}  // namespace scree
