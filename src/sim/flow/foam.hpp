#pragma once

#include "flow_context.hpp"

namespace scree {

// Whips up foam where the surface breaks, and lets the flow carry it while it rises and clears.
class Foam {
public:
    explicit Foam(Size world) : near_(BlockLayout(world)), tiles_(world) {}

    void run(const FlowContext& context);

private:
    BlockSet near_;
    TileSet tiles_;
    std::vector<std::pair<int, float>> next_;
};

}  // namespace scree
