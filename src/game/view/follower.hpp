#pragma once

#include "camera.hpp"
#include "world.hpp"

namespace scree {

// Keeps a body in the middle of the view. Bodies have no names, so it looks for the likeliest on each tick.
class Follower {
public:
    // Takes the body nearest to the cell, and returns false if there is none.
    bool start(const World& world, Point cell);
    void stop() { last_.reset(); }
    [[nodiscard]] bool is_following() const { return last_.has_value(); }
    void follow(const World& world, Camera& camera);

private:
    struct Sighting {
        Vec middle;
        std::size_t cells;
    };

    std::optional<Sighting> last_;
};

}  // namespace scree
