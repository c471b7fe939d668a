#include "matcher.hpp"

#include <bit>
#include <span>

namespace scree {
namespace {

bool any_in(std::span<const Lanes> rows) {
    Lanes any = 0;
    for (const Lanes row : rows) any |= row;
    return any != 0;
}

// Keeps each of the lanes with those odds. Each lane's number is drawn a binary digit at a time, and only
// until it differs from the odds, so a row takes about eight rolls and not 64.
Lanes lucky_among(Lanes lanes, Odds odds, const Dice& dice, Point row) {
    if (odds >= odds_of(1)) return lanes;
    Lanes lucky = 0;
    for (int digit = 31; digit >= 0 && lanes != 0; --digit) {
        const Lanes ones = dice.roll({row.x + digit, row.y});
        const Lanes wanted = (odds >> digit & 1U) != 0 ? ~Lanes{0} : 0;
        lucky |= lanes & wanted & ~ones;
        lanes &= ~(ones ^ wanted);
    }
    return lucky;
}

}  // namespace

RuleMatcher::RuleMatcher(World& world)
    : world_(world),
      book_(world.materials().rules()),
      dice_(world.dice(Purpose::Rules)),
      layers_(book_.accepted().size()),
      by_cell_(std::size_t{tile_width} * tile_height) {
    while (view_steps[upright_][7] != world.frame().down) ++upright_;
    std::ranges::copy_if(book_.owners(), std::back_inserter(owners_),
                         [&](MaterialId id) { return world.present.contains(id); });
    // Of two materials that reach for one cell, neither always comes first.
    if ((dice_.turn(0).roll({}) & 2U) != 0) std::ranges::reverse(owners_);
}

RuleMatcher::Layer& RuleMatcher::layer(std::size_t accepts) {
    Layer& found = layers_[accepts];
    if (std::exchange(found.has_rows, true)) return found;
    const Accepted& accepted = book_.accepted()[accepts];
    const Point corner = tile_.cells().first();
    const Size size = world_.size();
    const bool has_edge = world_.settings().edges == Edges::Solid;
    const Lanes at_edge = accepted.edge ? ~Lanes{0} : 0;
    const Lanes inside = ~Lanes{0} >> std::max(corner.x + tile_width - size.width, 0);
    const auto lane_for = [&](Point at) {
        return has_edge && !size.contains(at)
                   ? at_edge & 1U
                   : static_cast<Lanes>(accepted.materials.contains(world_.material_at(at)));
    };
    found.rows[1] = rows_around(world_, tile_, accepted.materials);
    for (std::size_t row = 0; row < tile_height + 2; ++row) {
        const int y = corner.y + static_cast<int>(row) - 1;
        const Lanes real = !has_edge ? ~Lanes{0} : y >= 0 && y < size.height ? inside : 0;
        const Lanes own = found.rows[1][row] = (found.rows[1][row] & real) | (at_edge & ~real);
        found.rows[0][row] = own << 1U | lane_for({corner.x - 1, y});
        found.rows[2][row] = own >> 1U | lane_for({corner.x + tile_width, y}) << (tile_width - 1);
    }
    return found;
}

void RuleMatcher::keep_accepted(Rows& rows, std::size_t accepts, Point step) {
    const Lanes* const accepted =
        layer(accepts).rows[static_cast<std::size_t>(step.x + 1)].data() + step.y + 1;
    for (std::size_t row = 0; row < tile_height; ++row) rows[row] &= accepted[row];
}

void RuleMatcher::keep_enough(Rows& rows, BoundRule::Quota quota) {
    Layer& counted = layer(quota.accepts);
    if (!std::exchange(counted.has_count, true)) {
        counted.count = {};
        for (std::size_t cell = 0; cell < picture_cells; ++cell) {
            for (std::size_t row = 0; row < tile_height && cell != picture_centre; ++row) {
                Lanes carry = counted.rows[cell % 3][row + cell / 3];
                for (Rows& digit : counted.count) carry &= std::exchange(digit[row], digit[row] ^ carry);
            }
        }
    }
    for (std::size_t row = 0; row < tile_height; ++row) {
        Lanes enough = ~Lanes{0};
        for (std::size_t digit = 0; digit < counted.count.size(); ++digit) {
            const Lanes ones = counted.count[digit][row];
            enough = (quota.count >> digit & 1) != 0 ? enough & ones : enough | ones;
        }
        rows[row] &= enough;
    }
}

// Returns a bit for each view that the symmetry allows.
unsigned RuleMatcher::views_allowed(Symmetry symmetry) const {
    if (symmetry == Symmetry::Turns || symmetry == Symmetry::Heading) return 0x0f;
    return symmetry == Symmetry::All ? 0xff : (symmetry == Symmetry::Mirror ? 0x11U : 1U) << upright_;
}

// A cell that has no heading yet may take any.
void RuleMatcher::find_headings() {
    const Cells cells = world_.grid.cells();
    headings_ = {};
    cells_among(world_, tile_, book_.headed()).for_each([&](Point at) {
        const unsigned facing = cells.part(cells.at(at)) & part_bits::facing;
        for (std::size_t view = 0; view < quarters; ++view) {
            if (facing == 0 || (facing - 1) / 2 % quarters == view)
                headings_[view][static_cast<std::size_t>(at.y % tile_height)] |= Lanes{1}
                                                                                 << at.x % tile_width;
        }
    });
}

void RuleMatcher::try_rule(const BoundRule& rule, const Rows& among) {
    Rows centres;
    for (std::size_t row = 0; row < tile_height; ++row) centres[row] = among[row] & ~matched_[row];
    keep_accepted(centres, rule.centre, {});
    for (auto quota = rule.quotas.begin(); quota != rule.quotas.end() && any_in(centres); ++quota)
        keep_enough(centres, *quota);
    if (!any_in(centres)) return;

    std::array<Rows, 2 * quarters> fits;
    Rows fits_any{};
    const unsigned views = views_allowed(rule.symmetry);
    for (unsigned rest = views; rest != 0; rest &= rest - 1) {
        const auto view = static_cast<std::size_t>(std::countr_zero(rest));
        Rows& rows = fits[view] = centres;
        for (std::size_t row = 0; row < tile_height && rule.symmetry == Symmetry::Heading; ++row)
            rows[row] &= headings_[view][row];
        for (const BoundRule::Test& test : rule.neighbours)
            keep_accepted(rows, test.accepts, view_steps[view][test.cell]);
        for (std::size_t row = 0; row < tile_height; ++row) fits_any[row] |= rows[row];
    }
    if (!any_in(fits_any)) return;
    could_act_ = true;

    const Dice dice = dice_.turn(rule.salt);
    const Dice view_dice = dice.turn(0);
    Point first = tile_.cells().first();
    for (std::size_t row = 0; row < tile_height; ++row, ++first.y) {
        Lanes lucky = lucky_among(fits_any[row], rule.odds, dice, first);
        matched_[row] |= lucky;
        while (lucky != 0) {
            const int lane = take_next(lucky, true);
            const Point at{first.x + lane, first.y};
            unsigned fitting = 0;
            for (unsigned rest = views; rest != 0; rest &= rest - 1)
                fitting |= (fits[static_cast<std::size_t>(std::countr_zero(rest))][row] >> lane & 1U) != 0
                               ? rest & -rest
                               : 0;
            if (!std::has_single_bit(fitting)) {
                for (auto skipped =
                         (view_dice.roll(at) >> 32U) * static_cast<unsigned>(std::popcount(fitting)) >> 32U;
                     skipped > 0; --skipped)
                    fitting &= fitting - 1;
            }
            by_cell_[row * tile_width + static_cast<std::size_t>(lane)] = {
                at, &rule, static_cast<std::size_t>(std::countr_zero(fitting))};
        }
    }
}

void RuleMatcher::scan(Tile tile, std::vector<RuleMatch>& matches) {
    tile_ = tile;
    matched_ = {};
    could_act_ = false;
    for (Layer& each : layers_) each.has_rows = each.has_count = false;
    if (world_.present.meets(book_.headed())) find_headings();
    const Rect area = tile.cells_in(world_.size());
    // The rules of a cell's own material come first, and then those of its neighbours'.
    for (const bool own_cells : {true, false}) {
        for (const MaterialId owner : owners_) {
            if (!own_cells && !book_.outreaching().contains(owner)) continue;
            IdSet only;
            only.insert(owner);
            Rows among = cells_among(world_, tile, only).rows;
            for (std::size_t row = 0; !own_cells && row < static_cast<std::size_t>(area.height()); ++row)
                among[row] ^= ~Lanes{0} >> (tile_width - area.width());
            if (!any_in(among)) continue;
            for (const BoundRule& rule : book_[owner]) try_rule(rule, among);
        }
    }
    if (could_act_) world_.activity.keep_reacting(area.first());
    TileCells{{}, matched_}.for_each(
        [&](Point at) { matches.push_back(by_cell_[static_cast<std::size_t>(at.y * tile_width + at.x)]); });
}

}  // namespace scree
