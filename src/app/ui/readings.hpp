#pragma once

#include "game.hpp"
#include "shapes.hpp"

namespace scree {

// Holds all that the panels show of the cells. Readings are taken between ticks, since a frame may be drawn
// in the middle of one.
struct Readings {
    using Rows = std::vector<std::pair<std::string, std::string>>;
    struct Gate {
        Rect cells;
        std::string name;
        std::string_view symbol;  // It stands for the name where that does not fit.
    };

    // `pointing` says whether the pointer is on the world.
    static Readings of(const Game& game, bool pointing);

    std::string cell_text;  // This and the next describe the cell under the pointer.
    Rows inspected;
    std::vector<Sign> signs;  // Their readouts are filled in.
    std::vector<PointMass> masses;
    std::vector<Sign> idle_motors;                   // Each says what would make its motor turn.
    std::vector<Span> net;                           // These cells are joined to the wire under the pointer.
    std::vector<Gate> gates;                         // Only the gates in sight are listed.
    std::vector<std::vector<Span>> fills;            // A press would flood these regions.
    std::vector<std::string_view> present;           // These name the materials that may be in the world.
    std::shared_ptr<const MaterialIndex> materials;  // The names are kept here.
    TileSet worked{Size{1, 1}};
};

}  // namespace scree
