#pragma once

#include <cstdint>

#include "world.hpp"

namespace scree {

// Makes new cells, each with a shade that it keeps wherever it goes.
class CellMaker {
public:
    explicit CellMaker(World& world);

    // Makes a cell at its material's own temperature. `noise` is a random byte for this cell.
    [[nodiscard]] Cell make(Substance substance, Point at, std::uint8_t noise) const;
    // Makes a cell that replaces `before`, and keeps its velocity if it is a liquid or powder. The caller
    // sets its energy.
    [[nodiscard]] Cell make_from(std::uint8_t* before, Substance substance, Point at,
                                 std::uint8_t noise) const;
    // Turns a solid into what it is crushed to, or else into debris. Returns whether that is loose.
    bool crumble(World& world, Point at, std::uint8_t noise) const;

private:
    [[nodiscard]] Energy own_energy(Substance substance) const;
    [[nodiscard]] int shade(Grain grain, Point at, int noise) const;
    [[nodiscard]] int smooth_noise(Point at, int log_width, int log_height) const;

    const MaterialTable& materials_;
    Cells cells_;
    double ambient_;
    Dice texture_;  // These dice are the same on every tick, so that separate strokes of a solid join up.
    int drift_;
};

}  // namespace scree
