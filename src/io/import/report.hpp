#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace scree {

struct StandIn {
    std::string element;   // The name is printable.
    std::string material;  // The material is "empty" for what was left out.
    std::int64_t cells = 0;

    friend bool operator==(const StandIn&, const StandIn&) = default;
};

// Records one way in which some cells of an element will act differently than in the other game.
struct Difference {
    std::string element;  // Both texts are printable.
    std::string how;
    std::int64_t cells = 0;

    friend bool operator==(const Difference&, const Difference&) = default;
};

// Says how a world differs from the other game's save that it was made from.
struct ImportReport {
    // Sums the report up in a few lines, to serve as warnings.
    [[nodiscard]] std::vector<std::string> lines() const;

    std::string game;
    std::vector<std::string> notes;  // The notes are printable.
    std::vector<StandIn> stand_ins;  // Both lists have the commonest first.
    std::vector<Difference> differences;
};

// Returns a text such as "1 cell" or "2 cells".
std::string counted(std::int64_t count, std::string_view noun);

}  // namespace scree
