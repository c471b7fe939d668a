#pragma once

#include <vector>

#include "grid/scans.hpp"

namespace scree {

inline constexpr std::size_t quarters = 4;

// A view is how a rule's pictures lie: a number of quarter turns, plus 4 if they are mirrored. For each view,
// this gives the step to each cell of a picture.
inline constexpr auto view_steps = [] {
    std::array<std::array<Point, picture_cells>, 2 * quarters> all{};
    for (std::size_t view = 0; view < all.size(); ++view) {
        for (std::size_t cell = 0; cell < picture_cells; ++cell) {
            Point& step = all[view][cell] = step_to(cell);
            if (view >= quarters) step.x = -step.x;
            for (std::size_t turn = 0; turn < view % quarters; ++turn) step = {-step.y, step.x};
        }
    }
    return all;
}();

struct RuleMatch {
    Point at;
    const BoundRule* rule;
    std::size_t view;
};

// Finds where movement rules apply. It tests a whole row of a tile at once, with a bit for each cell.
class RuleMatcher {
public:
    explicit RuleMatcher(World& world);

    // Adds the tile's matches, row by row.
    void scan(Tile tile, std::vector<RuleMatch>& matches);

private:
    using Rows = std::array<Lanes, tile_height>;
    // A layer marks the cells, in and around the tile, that one entry of RuleBook::accepted() matches.
    struct Layer {
        // The three copies are shifted to describe the cell to the left, the cell itself and the one to the
        // right.
        std::array<std::array<Lanes, tile_height + 2>, 3> rows;
        // A bit-sliced counter holds how many of each cell's neighbours match, one binary digit an entry.
        std::array<Rows, 4> count;
        bool has_rows = false;
        bool has_count = false;
    };

    Layer& layer(std::size_t accepts);
    void keep_accepted(Rows& rows, std::size_t accepts, Point step);
    void keep_enough(Rows& rows, BoundRule::Quota quota);
    [[nodiscard]] unsigned views_allowed(Symmetry symmetry) const;
    void find_headings();
    void try_rule(const BoundRule& rule, const Rows& among);

    World& world_;
    const RuleBook& book_;
    const Dice dice_;
    std::size_t upright_ = 0;  // The bottom of this view is where gravity pulls.
    std::vector<MaterialId> owners_;
    std::vector<Layer> layers_;

    // The remaining fields describe the tile being scanned.
    Tile tile_;
    std::array<Rows, quarters> headings_{};
    Rows matched_{};
    std::vector<RuleMatch> by_cell_;
    bool could_act_ = false;
};

}  // namespace scree
