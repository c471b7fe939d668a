#include "transport.hpp"

#include "cell_maker.hpp"
#include "staircase.hpp"

namespace scree {
namespace {

Substance substance_of(const Cell& cell) {
    return {cell.bytes[MaterialPlane], cell.bytes[OfPlane]};
}

// Returns whether two cells differ in anything but their shade.
bool differ(const Cells& cells, Point first, Point second) {
    std::uint8_t* const a = cells.at(first);
    std::uint8_t* const b = cells.at(second);
    if (*a != *b) return true;
    if (!cells.has(HeatPlane)) return false;
    const auto differ_in = [&](Plane plane) { return *cells.in(plane, a) != *cells.in(plane, b); };
    return cells.energy(a) != cells.energy(b) || differ_in(BurnPlane) || differ_in(OfPlane) ||
           differ_in(LifePlane) || (cells.has(ColourPlane) && cells.colour(a) != cells.colour(b));
}

void take_out(const FlowContext& context, Point cell, Ledger& ledger) {
    Ledger::Entry& entry = ledger[context.substance_at(cell)];
    ++entry.debt;
    if (entry.sample) return;
    entry.sample = context.lean.get(cell);
    entry.sample->colour = 0;  // It may be put down anywhere in the pool.
}

// A cell that stays the same liquid keeps its charge, or a pulse would not get through moving brine.
void replace(const FlowContext& context, Point cell, const Cell& value, Ledger& ledger) {
    if (context.substance_at(cell) != substance_of(value)) {
        take_out(context, cell, ledger);
        --ledger[substance_of(value)].debt;
        return context.lean.put(cell, value);
    }
    const Cells& cells = context.cells;
    std::uint8_t* const place = cells.at(cell);
    const auto pulse = cells.has(PartPlane) ? std::pair{cells.charge(place), cells.lease(place)}
                                            : std::pair<std::uint8_t, std::uint8_t>{};
    cells.put(place, value);
    if (cells.has(PartPlane)) std::tie(cells.charge(place), cells.lease(place)) = pulse;
    context.world.activity.wake_reactions(Rect::of(cell));
}

Cell sample_of(const FlowContext& context, const Ledger::Entry& entry, Point at) {
    if (entry.sample) return *entry.sample;
    return CellMaker(context.world).make(entry.liquid, at, static_cast<std::uint8_t>(context.dice.roll(at)));
}

// Moves a gas out of the pool's way if there is an empty cell close by, and returns whether there was.
bool push_gas_aside(const FlowContext& context, BlockMember gain) {
    const Frame& frame = context.world.frame();
    const Point side =
        frame.across * (dot(context.velocity_in(gain.block), Vec::of(frame.across)) < 0 ? -1 : 1);
    for (const Point way : {Point{} - frame.down, side}) {
        for (Point at = gain.cell + way;
             at != gain.cell + way * 10 && context.map.air.has(at) && context.world.size().contains(at);
             at = at + way) {
            if (*context.cells.at(at) != empty_id) continue;
            context.lean.trade(gain.cell, at);
            return true;
        }
    }
    return false;
}

}  // namespace

bool is_emulsion(const BlockMap& map, int block) {
    const int stride = map.layout.stride;
    return std::ranges::all_of(std::array{0, -1, 1, -stride, stride, -2, 2, -2 * stride, 2 * stride},
                               [&](int step) { return map.liquids[block + step].is_mixed; });
}

// Lists the blocks within a tick's travel of a border between liquids.
void Transport::list_blocks(const FlowContext& context) {
    const BlockMap& map = context.map;
    Band& band = context.band;
    const int stride = map.layout.stride;
    blocks_.clear();
    mingled_.clear();
    if (std::ranges::none_of(band.pools, &MovingPool::is_mixed)) return;
    const auto list_around = [&](int block) {
        const BlockLiquid own = map.liquids[block];
        const auto is_other = [&](int step) {
            return map.liquids[block + step].id != empty_id && map.liquids[block + step].id != own.id;
        };
        if (own.id == empty_id || !band.pool_of(block).is_mixed ||
            (!own.is_mixed && !is_other(1) && !is_other(stride)) || is_emulsion(map, block))
            return;
        const int furthest = std::max(context.fastest_in(block, 0), context.fastest_in(block, 1)) > 3 ? 2 : 1;
        mingled_.insert_around(block, {furthest, furthest});
    };
    context.wet_slices().for_each([&](BlockRun run) {
        if (band.pool_of(run.first).is_mixed)
            map.split_by_depth(
                run, [](BlockRun /*deep*/) {}, list_around);
    });
    std::ranges::for_each(band.dry, list_around);
    mingled_.for_each([&](int block) {
        if (context.flow.marks[block].has(FlowMarks::Carried)) blocks_.push_back(block);
    });
    std::ranges::stable_sort(blocks_, {}, [&](int block) { return band.label(block); });
}

// Away from the borders only heat, colour and the like move. Where there are none this would change nothing,
// so it may go by `with_extras`, which is not exact.
std::vector<Transport::Parcel> Transport::fetch_extras(const FlowContext& context) const {
    if (context.world.with_extras.empty()) return {};
    const TileSet near = context.world.with_extras.grown({2 * block_side, 2 * block_side});
    std::vector<int> blocks;
    context.band.for_each([&](int block) {
        if (context.flow.marks[block].has(FlowMarks::Carried) && !mingled_.contains(block) &&
            near.holds_cell(context.corner_of(block)))
            blocks.push_back(block);
    });
    std::vector<Parcel> parcels = fetch_inside(context, blocks);
    std::erase_if(parcels, [&](const Parcel& parcel) {
        return substance_of(parcel.value) != context.substance_at(parcel.to.cell);
    });
    return parcels;
}

// Returns the furthest pooled cell on the way back along the flow. All cells round their speeds alike in a
// tick, so what moves together stays together.
std::optional<Point> Transport::source_of(const FlowContext& context, int block, Point cell) const {
    const Vec velocity = context.velocity_in(block, cell - context.corner_of(block));
    std::optional<Point> source;
    walk_staircase(cell, {-cells_moved(velocity.x, dither_.x), -cells_moved(velocity.y, dither_.y)},
                   [&](Point at) {
                       if (context.map.still.has(at)) source = at;
                       return context.map.passable.has(at);
                   });
    return source;
}

std::vector<Transport::Parcel> Transport::fetch_inside(const FlowContext& context,
                                                       std::span<const int> blocks) const {
    return sliced(context.threads, blocks, Band::exposed_a_slice)
        .gather<Parcel>([&](int block, auto& parcels) { fetch_inside(context, block, parcels); });
}

void Transport::fetch_inside(const FlowContext& context, int block, std::vector<Parcel>& parcels) const {
    if (context.fastest_in(block, 0) + dither_.x < 1 && context.fastest_in(block, 1) + dither_.y < 1) return;
    const Rect own = context.cells_of(block);
    const Cells cells = context.lean.in(own.grown(block_side + static_cast<int>(fastest_flow) + 1));
    const auto fetch = [&](Point cell, Point source) {
        if (differ(cells, cell, source)) parcels.push_back({{block, cell}, context.lean.get(source)});
    };
    std::array<Point, block_side> back;
    for (int place = 0; Point & each : back) {
        const Vec velocity = context.velocity_in(block, {place, place});
        each = {place - cells_moved(velocity.x, dither_.x), place - cells_moved(velocity.y, dither_.y)};
        ++place;
    }
    const Rect upstream =
        own.joined(Rect::between(own.first() + back.front(), own.first() + back.back())).grown(1);
    // In open liquid nothing stops the way back, so it need not be walked.
    if (!context.map.counts[block].has_borrowed && context.map.still.has_all(upstream)) {
        for (int y = 0; y < block_side; ++y) {
            for (int x = 0; x < block_side; ++x)
                fetch(own.first() + Point{x, y}, own.first() + Point{back[static_cast<std::size_t>(x)].x,
                                                                     back[static_cast<std::size_t>(y)].y});
        }
        return;
    }
    context.map.for_each_member(block, &BlockCells::still, [&](Point cell) {
        if (const std::optional<Point> source = source_of(context, block, cell)) fetch(cell, *source);
    });
}

std::vector<Transport::Parcel> Transport::fetch_gains(const FlowContext& context, const SurfaceMove& move,
                                                      Ledger& ledger) const {
    const Frame& frame = context.world.frame();
    const std::array steps{frame.down, frame.across, Point{} - frame.across, Point{} - frame.down};
    const auto fetch = [&](BlockMember gain, std::vector<Parcel>& parcels) {
        std::optional<Point> source = source_of(context, gain.block, gain.cell);
        for (auto step = steps.begin(); !source && step != steps.end(); ++step) {
            if (context.map.still.has(gain.cell + *step)) source = gain.cell + *step;
        }
        if (!source)
            context.map.for_each_member(context.band.home(gain.block), &BlockCells::still,
                                        [&](Point cell) { source = cell; });
        parcels.push_back({gain, source ? context.lean.get(*source) : blank_cell});
    };
    std::vector<Parcel> parcels =
        sliced(context.threads, move.gains, 2 * Band::exposed_a_slice).gather<Parcel>(fetch);
    const auto is_blank = [](const Parcel& parcel) { return parcel.value.bytes[MaterialPlane] == empty_id; };
    for (Parcel& parcel : parcels) {
        if (is_blank(parcel) && !move.losses.empty()) ledger[context.substance_at(move.losses.front().cell)];
        if (is_blank(parcel) && !ledger.entries.empty())
            parcel.value = sample_of(
                context, *std::ranges::max_element(ledger.entries, {}, &Ledger::Entry::debt), parcel.to.cell);
        // Copies of copies would smear one shade over the whole pool.
        const auto noise = static_cast<std::uint8_t>(context.dice.roll(parcel.to.cell));
        std::uint8_t& shade = parcel.value.bytes[ShadePlane];
        shade = static_cast<std::uint8_t>((shade + 64 + noise / 2 + 8) / 2 & ~7);
    }
    std::erase_if(parcels, is_blank);
    return parcels;
}

void Transport::move_surface(const FlowContext& context, Pockets& pockets, const SurfaceMove& move,
                             std::span<const Parcel> gained, Ledger& ledger) {
    const Cells& cells = context.cells;
    const auto pocket_of = [&](int block) { return pockets.beside(context, block); };
    for (const auto& [block, cell] : move.losses) {
        take_out(context, cell, ledger);
        context.lean.put(cell, blank_cell);
        context.map.change(block, cell, &BlockCells::still, &BlockCells::air);
    }
    std::vector<std::size_t> next_room;
    const auto find_room = [&](std::size_t pocket) -> std::optional<Point> {
        if (next_room.empty()) next_room.resize(pockets.all().size());
        for (std::size_t& next = next_room[pocket]; next < move.losses.size(); ++next) {
            const auto [block, cell] = move.losses[next];
            if (*cells.at(cell) == empty_id && pocket_of(block) == pocket) return cell;
        }
        return std::nullopt;
    };
    for (const auto& [gain, value] : gained) {
        if (*cells.at(gain.cell) != empty_id && !push_gas_aside(context, gain)) {
            // The gas goes to a cell that the pool has left in the same pocket. Failing that, the liquid
            // waits.
            const std::optional<Point> room = find_room(pocket_of(gain.block));
            if (!room) {
                pockets.refuse_a_cell(pocket_of(gain.block));
                continue;
            }
            context.lean.trade(gain.cell, *room);
        }
        context.lean.put(gain.cell, value);
        --ledger[substance_of(value)].debt;
        context.map.change(gain.block, gain.cell, &BlockCells::air, &BlockCells::still);
        written_.push_back(gain.cell);
        // A fast front goes beyond the shore, where motion would take its cells for drops at rest.
        if (context.band.ring(gain.block) > Band::Shore) context.flow.mark(gain.block, FlowMarks::Carried);
    }
}

void Transport::mend_counts(const FlowContext& context, std::span<const int> blocks, Ledger& ledger) {
    const BlockMap& map = context.map;
    const auto borders = [&](Point cell, Point step) {
        return context.substance_at(cell + step) != context.substance_at(cell) && map.still.has(cell + step);
    };
    // The most exposed cells go first, which keeps the borders smooth.
    const auto list_border = [&](int block, std::vector<std::pair<std::uint64_t, Point>>& found) {
        map.for_each_member(block, &BlockCells::still, [&](Point cell) {
            const auto sheltered =
                std::ranges::count_if(straight_steps, [&](Point step) { return !borders(cell, step); });
            if (sheltered == std::ssize(straight_steps)) return;
            found.emplace_back(
                static_cast<std::uint64_t>(sheltered) << 60U | (context.dice.roll(cell) & 0xfffffffU) << 32U,
                cell);
        });
    };
    auto border = sliced(context.threads, blocks, Band::exposed_a_slice)
                      .gather<std::pair<std::uint64_t, Point>>(list_border);
    for (std::size_t index = 0; index < border.size(); ++index) border[index].first |= index;
    std::ranges::sort(border, {}, &std::pair<std::uint64_t, Point>::first);
    // With a least debt of 0, a surplus is passed on through a third liquid.
    for (const int least_debt : {1, 1, 0, 1}) {
        for (auto each = border.begin(); each != border.end() && ledger.is_askew(); ++each) {
            const Point cell = each->second;
            if (ledger.debt_of(context.substance_at(cell)) >= 0) continue;
            const auto step = std::ranges::find_if(straight_steps, [&](Point way) {
                return borders(cell, way) && ledger.debt_of(context.substance_at(cell + way)) >= least_debt;
            });
            if (step == straight_steps.end()) continue;
            replace(context, cell, context.lean.get(cell + *step), ledger);
            written_.push_back(cell);
        }
    }
    // Whatever is still too much was written in this tick, and is taken back.
    for (auto cell = written_.begin(); cell != written_.end() && ledger.is_askew(); ++cell) {
        if (map.still.has(*cell) && ledger.debt_of(context.substance_at(*cell)) < 0)
            replace(context, *cell,
                    sample_of(context, *std::ranges::max_element(ledger.entries, {}, &Ledger::Entry::debt),
                              *cell),
                    ledger);
    }
}

void Transport::run(const FlowContext& context, Pockets& pockets, std::span<const SurfaceMove> moves,
                    std::span<Ledger> ledgers) {
    // These steps are near irrational shares of the whole, so that a few ticks average out any speed.
    const std::uint64_t tick = context.world.counters.tick;
    dither_ = {fraction_of(tick * 40503), fraction_of(tick * 27146)};
    list_blocks(context);
    for (const auto& [to, value] : fetch_extras(context)) replace(context, to.cell, value, ledgers.front());
    auto first = blocks_.begin();
    for (std::size_t pool = 1; pool < ledgers.size(); ++pool) {
        const auto last = std::ranges::upper_bound(first, blocks_.end(), static_cast<int>(pool), {},
                                                   [&](int block) { return context.band.label(block); });
        const std::span blocks(std::exchange(first, last), last);
        written_.clear();
        const std::vector<Parcel> inside = fetch_inside(context, blocks);
        const std::vector<Parcel> gained = fetch_gains(context, moves[pool], ledgers[pool]);
        for (const auto& [to, value] : inside) {
            replace(context, to.cell, value, ledgers[pool]);
            written_.push_back(to.cell);
        }
        move_surface(context, pockets, moves[pool], gained, ledgers[pool]);
        if (ledgers[pool].is_askew()) mend_counts(context, blocks, ledgers[pool]);
    }
}

}  // namespace scree
