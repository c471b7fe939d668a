#pragma once

#include <cstdint>

#include "world.hpp"

namespace scree {

// Makes new cells, each with a shade that it keeps wherever it goes.
class CellMaker {
public:
    explicit CellMaker(const World& world);

    // `noise` is a random byte for this cell.
    [[nodiscard]] Cell make(MaterialId material, Point at, std::uint8_t noise) const;

private:
    [[nodiscard]] int shade(Grain grain, Point at, int noise) const;
    [[nodiscard]] int smooth_noise(Point at, int log_width, int log_height) const;

    const MaterialTable& materials_;
    Dice texture_;  // the same on every tick, so that separate strokes of a solid join up
    int drift_;
};

}  // namespace scree
