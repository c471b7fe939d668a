#include "rule_pass.hpp"

#include <bit>
#include <functional>

#include "cell_maker.hpp"
#include "scans.hpp"

namespace scree {
namespace {

constexpr std::size_t quarters = 4;

constexpr Point step_to(std::size_t cell) {
    return {static_cast<int>(cell % 3) - 1, static_cast<int>(cell / 3) - 1};
}

// For each view, where each cell of a picture lies in the world.
constexpr auto views = [] {
    std::array<std::array<std::size_t, picture_cells>, 2 * quarters> all{};
    for (std::size_t view = 0; view < all.size(); ++view) {
        for (std::size_t cell = 0; cell < picture_cells; ++cell) {
            Point step = step_to(cell);
            if (view >= quarters) step.x = -step.x;
            for (std::size_t turn = 0; turn < view % quarters; ++turn) step = {-step.y, step.x};
            all[view][cell] = static_cast<std::size_t>(3 * step.y + step.x + 4);
        }
    }
    return all;
}();

class Matcher {
public:
    explicit Matcher(World& world)
        : world_(world),
          book_(world.materials().rules()),
          cells_(world.grid.cells()),
          dice_(world.dice(Purpose::Rules)),
          any_outreach_(world.present.meets(book_.outreaching())) {
        while (step_to(views[upright_][7]) != world.frame().down) ++upright_;
    }

    void scan(Tile tile, std::vector<RulePass::Match>& matches) {
        could_act_ = false;
        centres_in(tile).for_each([&](Point at) {
            if (const auto match = match_at(at)) matches.push_back(*match);
        });
        if (could_act_) world_.activity.keep_simmering(tile.cells().first());
    }

private:
    [[nodiscard]] TileCells centres_in(Tile tile) const {
        TileCells centres = cells_among(world_, tile, book_.ruled());
        const Rect area = tile.cells().clipped(Rect::of(world_.size()));
        if (!any_outreach_) return centres;
        const TileCells reaching = cells_among(world_, tile, book_.outreaching());
        const auto reaches = [&](int x, int y) {
            return book_.outreaching().contains(*cells_.at({area.left + x, area.top + y})) ? Lanes{1} : 0;
        };
        for (int y = -1; y <= area.height(); ++y) {
            const bool is_own = y >= 0 && y < area.height();
            Lanes row = is_own ? reaching.rows[static_cast<std::size_t>(y)] : 0;
            for (int x = 0; x < tile_width && !is_own; ++x) row |= reaches(x, y) << x;
            row |= row << 1U | row >> 1U | reaches(-1, y) | reaches(tile_width, y) << (tile_width - 1);
            for (int near = std::max(y - 1, 0); near <= std::min(y + 1, area.height() - 1); ++near)
                centres.rows[static_cast<std::size_t>(near)] |=
                    row & ~Lanes{0} >> (tile_width - area.width());
        }
        return centres;
    }

    // The rules of the cell's own material come first, and then those of its neighbours'.
    std::optional<RulePass::Match> match_at(Point at) {
        for (std::size_t cell = 0; cell < picture_cells; ++cell) ids_[cell] = *cells_.at(at + step_to(cell));
        edge_ = 0;
        if (world_.settings().edges == Edges::Solid && !Rect::of(world_.size()).grown(-1).contains(at)) {
            for (std::size_t cell = 0; cell < picture_cells; ++cell)
                edge_ |= world_.size().contains(at + step_to(cell)) ? 0 : 1U << cell;
        }
        std::array<MaterialId, picture_cells> tried{};
        std::uint64_t turn = 0;
        for (std::size_t index = 0; index < picture_cells; ++index) {
            const std::size_t cell = (picture_centre + index) % picture_cells;
            const MaterialId owner = ids_[cell];
            if (is_edge(cell) || !(index == 0 ? book_.ruled() : book_.outreaching()).contains(owner) ||
                std::ranges::count(tried, owner) > 0)
                continue;
            tried[index] = owner;
            for (const BoundRule& rule : book_[owner]) {
                const unsigned fitting = views_that_fit(rule, owner, at);
                if (fitting == 0) continue;
                could_act_ = true;
                const std::uint64_t roll = dice_.turn(++turn).roll(at);
                if (static_cast<std::uint32_t>(roll) >= rule.odds) continue;
                unsigned rest = fitting;
                for (auto skipped = (roll >> 32U) % static_cast<unsigned>(std::popcount(fitting));
                     skipped > 0; --skipped)
                    rest &= rest - 1;
                return RulePass::Match{at, &rule, static_cast<std::size_t>(std::countr_zero(rest))};
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] bool is_edge(std::size_t cell) const { return (edge_ >> cell & 1U) != 0; }
    [[nodiscard]] bool passes(const BoundRule::Test& test, std::size_t cell) const {
        return is_edge(cell) ? test.accepts_edge : test.accepts.contains(ids_[cell]);
    }

    // These two give a bit for each view.
    [[nodiscard]] unsigned views_allowed(Symmetry symmetry, Point at) const {
        if (symmetry == Symmetry::Heading) {
            const unsigned facing = cells_.part(cells_.at(at)) & part_bits::facing;
            if (facing != 0) return 1U << (facing - 1) / 2 % quarters;
        }
        if (symmetry == Symmetry::Turns || symmetry == Symmetry::Heading) return 0x0f;
        return symmetry == Symmetry::All ? 0xff : (symmetry == Symmetry::Mirror ? 0x11U : 1U) << upright_;
    }
    [[nodiscard]] unsigned views_that_fit(const BoundRule& rule, MaterialId owner, Point at) const {
        if (!rule.centre.accepts.contains(ids_[picture_centre])) return 0;
        unsigned fitting = 0;
        for (unsigned rest = views_allowed(rule.symmetry, at); rest != 0; rest &= rest - 1) {
            const auto& view = views[static_cast<std::size_t>(std::countr_zero(rest))];
            const auto is_met = [&](const BoundRule::Test& test) { return passes(test, view[test.cell]); };
            const auto is_barred = [&](const BoundRule::Change& change) {
                const std::size_t cell = view[change.cell];
                return is_edge(cell) || (ids_[cell] != owner && book_.unbreakable().contains(ids_[cell]));
            };
            if ((rule.symmetry == Symmetry::Shuffled ? fits_in_any_order(rule)
                                                     : std::ranges::all_of(rule.neighbours, is_met)) &&
                std::ranges::none_of(rule.changes, is_barred))
                fitting |= rest & -rest;
        }
        return fitting;
    }

    // By Hall's theorem, each test can have neighbours of its own if every group of tests has enough.
    [[nodiscard]] bool fits_in_any_order(const BoundRule& rule) const {
        std::array<unsigned, picture_cells> passing{};
        for (std::size_t index = 0; index < rule.neighbours.size(); ++index) {
            for (std::size_t cell = 0; cell < picture_cells; ++cell)
                passing[index] |= passes(rule.neighbours[index], cell) ? 1U << cell : 0;
        }
        for (unsigned group = 1; group < 1U << rule.neighbours.size(); ++group) {
            unsigned found = 0;
            int wanted = 0;
            for (unsigned rest = group; rest != 0; rest &= rest - 1) {
                const auto index = static_cast<std::size_t>(std::countr_zero(rest));
                found |= passing[index];
                wanted += rule.neighbours[index].count;
            }
            if (std::popcount(found & ~(1U << picture_centre)) < wanted) return false;
        }
        return true;
    }

    World& world_;
    const RuleBook& book_;
    const Cells cells_;
    const Dice dice_;
    const bool any_outreach_;
    std::size_t upright_ = 0;  // the view whose bottom is where gravity pulls

    std::array<MaterialId, picture_cells> ids_{};
    unsigned edge_ = 0;  // a bit for each cell that is beyond a solid edge
    bool could_act_ = false;
};

}  // namespace

void RulePass::run(World& world, ThreadPool& pool) {
    constexpr int tiles_worth_sharing = 8;
    const RuleBook& book = world.materials().rules();
    if (!world.present.meets(book.ruled())) return;
    world.grid.use(world.present.meets(book.headed()) ? PartPlane : HeatPlane);
    world.activity.catch_up();
    const TileSet& busy = world.activity.busy();
    matches_.resize(static_cast<std::size_t>(busy.rows()));
    const auto scan_row = [&](int row) {
        Matcher matcher(world);
        for (Tile tile{0, row}; tile.column < busy.columns(); ++tile.column) {
            if (busy.contains(tile)) matcher.scan(tile, matches_[static_cast<std::size_t>(row)]);
        }
    };
    pool.run(busy.rows(), std::ref(scan_row), busy.count() >= tiles_worth_sharing);

    // Of two that want one cell, the first has it. The order changes, so that no side is favoured.
    const bool backward = (world.dice(Purpose::Rules).turn(0).roll({}) & 1U) != 0;
    if (backward) std::ranges::reverse(matches_);
    for (std::vector<Match>& row : matches_) {
        if (backward) std::ranges::reverse(row);
        for (const Match& match : row) carry_out(world, match);
        row.clear();
    }
    for (const Point at : claims_) claimed_.erase(at);
    claims_.clear();
}

void RulePass::carry_out(World& world, const Match& match) {
    const BoundRule& rule = *match.rule;
    const auto place_of = [&](std::size_t cell) { return match.at + step_to(views[match.view][cell]); };
    if (std::ranges::any_of(rule.changes, [&](const BoundRule::Change& change) {
            return world.size().contains(place_of(change.cell)) && claimed_.contains(place_of(change.cell));
        }))
        return;
    const Cells cells = world.grid.cells();
    const CellMaker maker(world);
    std::array<Cell, picture_cells> after;
    for (const BoundRule::Change& change : rule.changes) {
        const Point at = place_of(change.cell);
        Cell& cell = after[change.cell] =
            change.from
                ? cells.get(cells.at(place_of(*change.from)))
                : maker.make(change.made, at, static_cast<std::uint8_t>(world.dice(Purpose::Rules).roll(at)));
        if (rule.symmetry == Symmetry::Heading && change.from == picture_centre) {
            const std::size_t heading = (match.view + static_cast<std::size_t>(rule.turn)) % quarters;
            cell.part = with_facing(cell.part, static_cast<Facing>(2 * heading));
        }
    }
    for (const BoundRule::Change& change : rule.changes) {
        const Point at = place_of(change.cell);
        if (!world.size().contains(at)) continue;
        cells.put(cells.at(at), after[change.cell]);
        world.present.insert(after[change.cell].bytes[MaterialPlane]);
        world.activity.stir(Rect::of(at));
        claimed_.insert(claims_.emplace_back(at));
    }
}

}  // namespace scree
