#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace scree {

struct StandIn {
    std::string element;   // printable
    std::string material;  // "empty" for what was left out
    std::int64_t cells = 0;

    friend bool operator==(const StandIn&, const StandIn&) = default;
};

// One way in which some cells of an element will act otherwise than they did in the other game.
struct Difference {
    std::string element;  // printable, as is the next
    std::string how;
    std::int64_t cells = 0;

    friend bool operator==(const Difference&, const Difference&) = default;
};

// How a world differs from the other game's save that it was made from.
struct ImportReport {
    // A few lines, to serve as warnings.
    [[nodiscard]] std::vector<std::string> lines() const;

    std::string game;
    std::vector<std::string> notes;       // printable
    std::vector<StandIn> stand_ins;       // the commonest first
    std::vector<Difference> differences;  // likewise
};

// Such as "1 cell" and "2 cells".
std::string counted(std::int64_t count, std::string_view noun);

}  // namespace scree
