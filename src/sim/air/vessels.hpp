#pragma once

#include "world.hpp"

namespace scree {

// Makes the gas in a sealed vessel press harder as it warms, and less hard as it cools. In the open the
// pressure would blow away at once, so only vessels are reckoned with.
class Vessels {
public:
    explicit Vessels(Size world) : unseen_(world), warm_(world) { unseen_.fill(); }

    void run(World& world);

private:
    struct Survey;

    TileSet unseen_;  // Their heat may have changed since they were looked at.
    TileSet warm_;
};

}  // namespace scree
