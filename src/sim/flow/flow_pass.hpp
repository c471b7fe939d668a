#pragma once

#include <memory>

#include "tick.hpp"

namespace scree {

// Moves liquid in bulk, with inertia and pressure. docs/developers/flow.md gives the method.
class FlowPass {
public:
    FlowPass();
    ~FlowPass();

    void run(const Tick& tick);

private:
    struct Stages;
    std::unique_ptr<Stages> stages_;  // A world without liquid never pays for their memory.
};

}  // namespace scree
