#include "rule_pass.hpp"

#include <functional>

#include "cell_maker.hpp"

namespace scree {
namespace {

class RuleApplier {
public:
    RuleApplier(World& world, Marks::View claimed)
        : world_(world),
          cells_(world.grid.cells()),
          maker_(world),
          dice_(world.dice(Purpose::Rules)),
          claimed_(claimed) {}

    // Does nothing if an earlier match has changed one of its cells.
    void carry_out(const RuleMatch& match) {
        const BoundRule& rule = *match.rule;
        if (rule.lacking != 0) return world_.wait_for(rule.lacking, match.at);
        const auto place_of = [&](std::size_t cell) { return match.at + view_steps[match.view][cell]; };
        for (const BoundRule::Change& change : rule.changes) {
            if (claimed_.has(place_of(change.cell))) return;
        }
        for (const BoundRule::Change& change : rule.changes) {
            const Point at = place_of(change.cell);
            Cell& cell = after_[change.cell] =
                change.from ? cells_.get(cells_.at(place_of(*change.from)))
                            : maker_.make(change.made, at, static_cast<std::uint8_t>(dice_.roll(at)));
            if (rule.symmetry == Symmetry::Heading && change.from == picture_centre) {
                const std::size_t heading = (match.view + static_cast<std::size_t>(rule.turn)) % quarters;
                cell.part = with_facing(cell.part, static_cast<Facing>(2 * heading));
            }
        }
        for (const BoundRule::Change& change : rule.changes) {
            const Point at = place_of(change.cell);
            if (!world_.size().contains(at)) continue;
            cells_.put(cells_.at(at), after_[change.cell]);
            if (!change.from) world_.present.insert(change.made.id);
            claimed_.set(at);
        }
    }

    // Wakes what has changed in the tile, and clears its claims.
    void finish(Tile tile) const {
        for (Point first = tile.cells().first(); first.y < tile.cells().bottom; ++first.y) {
            const Lanes changed = std::exchange(claimed_.lanes(first), 0);
            if (changed == 0) continue;
            world_.activity.wake_motion({first.x + std::countr_zero(changed), first.y,
                                         first.x + tile_width - std::countl_zero(changed), first.y + 1});
        }
    }

private:
    World& world_;
    const Cells cells_;
    const CellMaker maker_;
    const Dice dice_;
    const Marks::View claimed_;
    std::array<Cell, picture_cells> after_;
};

}  // namespace

void RulePass::run(const Tick& tick) {
    World& world = tick.world;
    ThreadPool& pool = tick.pool;
    constexpr int tiles_worth_sharing = 8;
    const RuleBook& book = world.materials().rules();
    if (!world.present.meets(book.ruled())) return;
    world.grid.use(world.present.meets(book.headed()) ? PartPlane : HeatPlane);
    world.activity.catch_up();
    const TileSet& busy = world.activity.busy();
    matches_.resize(static_cast<std::size_t>(busy.rows()));
    const auto scan_row = [&](int row) {
        std::optional<RuleMatcher> matcher;
        for (Tile tile{0, row}; tile.column < busy.columns(); ++tile.column) {
            if (!busy.contains(tile)) continue;
            if (!matcher) matcher.emplace(world);
            matcher->scan(tile, matches_[static_cast<std::size_t>(row)]);
        }
    };
    pool.run(busy.rows(), std::ref(scan_row), busy.count() >= tiles_worth_sharing);

    // Of two matches that want one cell, the first gets it. The order changes, so that no side is favoured.
    const bool backward = (world.dice(Purpose::Rules).turn(0).roll({}) & 1U) != 0;
    if (backward) std::ranges::reverse(matches_);
    RuleApplier applier(world, claimed_.view());
    for (std::vector<RuleMatch>& row : matches_) {
        if (backward) std::ranges::reverse(row);
        for (const RuleMatch& match : row) applier.carry_out(match);
        row.clear();
    }
    busy.grown({1, 1}).for_each([&](Tile tile) { applier.finish(tile); });
}

}  // namespace scree
