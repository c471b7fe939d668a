#pragma once

#include <span>

#include "shapes.hpp"

namespace scree {

// Applies an ink to bodies. It is told of each cell before that cell is painted.
class BodyInk {
public:
    BodyInk(const Ink& ink, World& world) : ink_(ink), world_(world) {}

    [[nodiscard]] bool has_work() const { return ink_.body == true || !world_.body_set.bodies.empty(); }
    void before_painting(Point at);
    void finish(std::span<const Span> shape);

private:
    const Ink& ink_;
    World& world_;
    std::vector<Point> loosened_;
};

}  // namespace scree
