#pragma once

#include <array>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "rect.hpp"
#include "scree/sandbox.hpp"

namespace scree {

// A puzzle is the rules of a scene to be solved: build before time starts, and then meet every goal at once.
struct Puzzle {
    static constexpr std::size_t longest_list = 16;

    struct Supply {
        std::string material;
        int cells;

        friend bool operator==(const Supply&, const Supply&) = default;
    };
    struct Goal {
        static constexpr int any_number = std::numeric_limits<int>::max();

        std::string text;
        std::string material;
        Rect area;
        int least = 1;  // cells
        int most = any_number;
        bool live = false;        // If set, only live cells count.
        std::uint64_t after = 0;  // the first tick at which it can be met

        friend bool operator==(const Goal&, const Goal&) = default;
    };

    std::vector<Supply> palette;
    std::vector<Rect> areas;  // where the player may build
    std::vector<Goal> goals;
    std::string hint{};
    std::vector<Paint> solution{};
    std::string chapter{};
    std::optional<std::array<int, 2>> stars{};  // Two stars, and three, are for so many cells at most.

    friend bool operator==(const Puzzle&, const Puzzle&) = default;
};

// Returns how much of a supply is unused. Any of its material in the areas counts as placed by the player.
int cells_left(const Puzzle& puzzle, const Puzzle::Supply& supply, const World& world);

int cells_used(const Puzzle& puzzle, const World& world);
// Returns 1 to 3 for a solution of so many cells, or 0 if the puzzle gives none.
int stars_for(const Puzzle& puzzle, int cells);

// Returns as much of a stroke as the rules allow: it may fill empty cells in the areas while the supply
// lasts, or erase the player's own.
std::vector<Paint> allowed_part(const Puzzle& puzzle, const Paint& stroke, const World& world);

int cells_counted(const Puzzle::Goal& goal, const World& world);
bool is_met(const Puzzle::Goal& goal, const World& world);
bool is_solved(const Puzzle& puzzle, const World& world);

// Returns strokes that would build again what the player has built.
std::vector<Paint> what_was_built(const Puzzle& puzzle, const World& world);

// Takes away what the player has built, and builds the solution, by handing each step to `apply`.
void build_solution(const Puzzle& puzzle, const World& world, const std::function<void(const Paint&)>& apply);

}  // namespace scree
