#pragma once

#include <memory>

#include "crowd.hpp"
#include "habitat.hpp"
#include "tick.hpp"

namespace scree {

// Gives each person and animal its turn, in the order of the world's list.
class ActorPass {
public:
    void run(const Tick& tick);

private:
    std::shared_ptr<const MaterialTable> materials_;
    std::optional<Habitat> habitat_;  // of that table
    Crowd crowd_;
};

}  // namespace scree
