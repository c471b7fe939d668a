#include "surface.hpp"

#include <bit>

namespace scree {
namespace {

constexpr float full_want = 254;

// Returns the cells that a block's pool may hold. It leaves the bubbles inside it to rise by themselves.
auto places_in(const FlowContext& context, int block) {
    return [is_buried = context.band.is_buried(block)](const BlockCells& cells) {
        return (cells.still | cells.air) & ~(is_buried ? unsigned{cells.gas} : 0U);
    };
}

// Says what lies within a tick's travel upstream of a block.
struct Upstream {
    bool has_air = false;
    bool has_liquid = false;
    bool has_wall = false;
};

Upstream look_upstream(const FlowContext& context, int block) {
    const BlockMap& map = context.map;
    if (map.counts[block].has_borrowed) return {true, true, true};
    const auto furthest = [&](std::size_t axis, float sign) {
        const float* const face = context.speeds[axis] + block;
        const float speed = std::max(sign * face[0], sign * face[map.layout.step(axis)]);
        return speed < 0 ? 0 : static_cast<int>(speed) + 1;
    };
    const Rect own = context.cells_of(block);
    const Rect area{own.left - furthest(0, 1), own.top - furthest(1, 1), own.right + furthest(0, -1),
                    own.bottom + furthest(1, -1)};
    std::uint32_t air = 0;
    std::uint32_t liquid = 0;
    std::uint32_t wall = 0;
    for (Point first = area.first(); first.y < area.bottom; ++first.y) {
        air |= map.air.row_from(first);
        liquid |= map.still.row_from(first);
        wall |= ~map.passable.row_from(first);
    }
    const std::uint32_t inside = (1U << area.width()) - 1;
    return {(air & inside) != 0, (liquid & inside) != 0, (wall & inside) != 0};
}

// Returns how full the place is that the velocity brings to the cell, from 0 to 1. The way back stops at
// walls.
template <bool NearWalls>
float fullness_upstream(const FlowContext& context, Point cell, Vec velocity) {
    const BlockMap& map = context.map;
    const Point back{velocity.x > 0 ? -1 : 1, velocity.y > 0 ? -1 : 1};
    Point left{static_cast<int>(std::abs(velocity.x)), static_cast<int>(std::abs(velocity.y))};
    const Vec part{std::abs(velocity.x) - static_cast<float>(left.x),
                   std::abs(velocity.y) - static_cast<float>(left.y)};
    const auto go = [&](Point from, Point step) {
        return !NearWalls || map.passable.has(from + step) ? from + step : from;
    };
    // Drops in flight and grains afloat count as whatever the cell itself is.
    const CellBits& opposite = map.still.has(cell) ? map.air : map.still;
    const bool is_full = map.still.has(cell);
    if constexpr (NearWalls) {
        for (; left != Point{}; --(left.y > left.x ? left.y : left.x))
            cell = go(cell, left.y > left.x ? Point{0, back.y} : Point{back.x, 0});
    } else {
        cell = cell + Point{back.x * left.x, back.y * left.y};
    }
    // A drop that follows the pool is no part of it, or it would leave a trail of copies.
    if (is_full && !map.still.has(cell) && !map.air.has(cell) &&
        context.band.ring(context.flow.block_at(cell)) > Band::Wet)
        return 0;
    const auto along_row = [&](Point first) {
        return static_cast<float>(opposite.has(first)) * (1 - part.x) +
               static_cast<float>(opposite.has(go(first, {back.x, 0}))) * part.x;
    };
    const float change = along_row(cell) * (1 - part.y) + along_row(go(cell, {0, back.y})) * part.y;
    return is_full ? 1 - change : change;
}

// Orders claims by strength and then by their place in the list, so that no two are equal.
std::uint64_t rank_of(float strength, std::size_t index) {
    constexpr float lowest = -512;
    return std::uint64_t{std::bit_cast<std::uint32_t>(std::max(strength - lowest, 0.F))} << 32U | index;
}

// Returns the least of so many highest ranks, and spoils the list. Most claims are far from the line, which
// lies near a strength of 1, so they are sifted out first without a branch.
std::uint64_t weakest_of(std::span<std::uint64_t> ranks, std::size_t kept) {
    if (kept == 0) return ~std::uint64_t{0};
    const std::uint64_t low = rank_of(-0.5F, 0);
    const std::uint64_t high = rank_of(2.5F, 0);
    std::size_t above = 0;
    std::size_t near = 0;
    for (std::uint64_t& rank : ranks) {
        const std::uint64_t own = std::exchange(rank, ranks[near]);
        ranks[near] = own;
        above += own >= high ? 1 : 0;
        near += own - low < high - low ? 1 : 0;
    }
    if (kept > above && kept - above <= near) {
        ranks = ranks.first(near);
        kept -= above;
    }
    const auto first_kept = ranks.end() - static_cast<std::ptrdiff_t>(kept);
    std::ranges::nth_element(ranks, first_kept);
    return *first_kept;
}

}  // namespace

Surface::Surface(Size world)
    : stride_(world.width + 4 * margin),
      wants_(stride_ * (world.height + 4 * margin)),
      near_(BlockLayout(world)) {}

// Lists the blocks within a tick's travel of any open cell in a pool or on its shore.
void Surface::list_blocks(const FlowContext& context) {
    const Band& band = context.band;
    near_.clear();
    const auto list_around = [&](int block) {
        const auto furthest = [&](std::size_t axis) { return context.fastest_in(block, axis) > 3 ? 2 : 1; };
        if (band.ring(block) <= Band::Shore) near_.insert_around(block, {furthest(0), furthest(1)});
    };
    band.for_each_exposed(list_around);
    for (const BlockRun run : band.buried_runs)
        for_each_nonzero(&context.map.counts.air[0], run, list_around);
    blocks_.clear();
    near_.for_each([&](int block) {
        if (band.has(block) && context.map.counts[block].room() > 0) blocks_.push_back(block);
    });
}

// Returns false if no cell of the block can change.
bool Surface::trace(const FlowContext& context, int block) {
    const Upstream upstream = look_upstream(context, block);
    if (!upstream.has_air || !upstream.has_liquid) return false;
    const Point corner = context.corner_of(block);
    context.map.for_each_member(block, places_in(context, block), [&](Point cell) {
        const Vec velocity = context.velocity_in(block, cell - corner);
        const float fullness = upstream.has_wall ? fullness_upstream<true>(context, cell, velocity)
                                                 : fullness_upstream<false>(context, cell, velocity);
        want(cell) = static_cast<std::uint8_t>(1.5F + full_want * fullness);
    });
    return true;
}

Surface::Account Surface::measure(const FlowContext& context, int block) {
    const Band& band = context.band;
    const BlockCounts counts = context.map.counts[block];
    Account account{.block = block, .pool = band.label(block), .is_traced = trace(context, block)};
    if (account.is_traced) {
        context.map.for_each_member(block, places_in(context, block), [&](Point cell) {
            const float fullness = static_cast<float>(want(cell) - 1) / full_want;
            account.target += fullness;
            account.stir += context.map.still.has(cell) ? 1 - fullness : fullness;
        });
    } else {
        account.target = counts.still;
    }
    account.places = counts.still + counts.air - (band.is_buried(block) ? counts.gas : 0);
    return account;
}

void Surface::open_account(const FlowContext& context, Account account) {
    Band& band = context.band;
    const int block = account.block;
    const BlockCounts counts = context.map.counts[block];
    float& credit = context.credit[block];
    if (band.is_buried(block)) {
        // Specks of empty space close up, but the open air that follows a fast pool must not.
        const auto places = static_cast<float>(account.places);
        if (account.target >= std::min(static_cast<float>(counts.still), places - 3))
            account.target = std::min(account.target + 2, places);
        account.stir += std::abs(account.target - static_cast<float>(counts.still));
        credit = 0;
    } else if (!band.is_wet(block)) {
        // No pressure acts in a dry block, so what flows together there must pile up.
        const float inflow = context.speeds[0][block] - context.speeds[0][block + 1] +
                             context.speeds[1][block] - context.speeds[1][block + context.map.layout.stride];
        account.target *= std::clamp(1 + inflow / block_side, 0.5F, 2.F);
    }
    const bool is_idle = account.stir == 0 && (counts.still == 0 || counts.still == account.places);
    if (is_idle && credit != 0) {
        // Credit follows the surface.
        const int across = band.across(block);
        if (band.is_wet(block) ? credit > 0 || band.fill(across) > 0 : credit < 0 || band.fill(across) < 1) {
            const float most = flow_bounds[FlowCredit];
            context.credit[across] =
                std::clamp(context.credit[across] + std::exchange(credit, 0.F), -most, most);
        }
    }
    const MovingPool& pool = band.pool_of(block);
    const bool pays = band.ring(block) <= Band::Shore && !band.is_buried(block) &&
                      ((pool.stored > 0 && counts.still < account.places) ||
                       ((pool.stored < 0 || pool.voids > 0) && counts.still > 0));
    if (!is_idle || credit != 0 || pays) accounts_.push_back(account);
}

// A cell's claim is what its block should hold, less the cells that would fill before it. Cells that lie
// level share one rank, so a row fills as one; ranking them in turn would put a tooth in every block.
void Surface::claim(const FlowContext& context, const Account& account) {
    constexpr float cohesion = 2;
    constexpr float packing = 0.6F;
    constexpr std::size_t most_members = 5 * block_side * block_side;
    const BlockMap& map = context.map;
    const int block = account.block;
    const Point corner = context.corner_of(block);
    std::array<float, 2> lean{};
    map.for_each_side(block, [&](int neighbour, std::size_t axis, int /*face*/, float sign) {
        lean[axis] += packing * sign * (context.band.fill(neighbour) - context.band.fill(block));
    });
    const float steepness = 0.3F + std::max(std::abs(lean[0]), std::abs(lean[1]));
    const std::size_t first = account.first_claim;
    std::array<float, most_members> scores;
    std::size_t count = 0;
    const auto wanted = [&](Point at) {
        return want(at) != 0 ? want(at) - 1 : map.still.has(at) ? int{254} : 0;
    };
    // Away from walls, the cells' wants are blurred a row at a time.
    const bool is_open =
        !map.counts[block].has_borrowed && map.passable.has_all(context.cells_of(block).grown(1));
    std::array<std::array<int, block_side>, block_side + 2> blurred;
    for (Point start = corner - Point{1, 1};
         auto& sums : std::span(blurred).first(is_open ? blurred.size() : 0)) {
        std::array<int, block_side + 2> wants;
        const std::uint8_t* const traced = &want(start);
        const std::uint32_t full = map.still.row_from(start);
        for (std::size_t x = 0; x < wants.size(); ++x)
            wants[x] = traced[x] != 0 ? traced[x] - 1 : 254 * static_cast<int>(full >> x & 1U);
        for (std::size_t x = 0; x < block_side; ++x) sums[x] = wants[x] + 2 * wants[x + 1] + wants[x + 2];
        ++start.y;
    }
    map.for_each_member(block, places_in(context, block), [&](Point cell) {
        const auto near = [&](int x, int y) {
            return wanted(map.passable.has(cell + Point{x, y}) ? cell + Point{x, y} : cell);
        };
        const auto row = [&](int y) {
            const Point at = cell - corner + Point{0, y + 1};
            return is_open ? blurred[static_cast<std::size_t>(at.y)][static_cast<std::size_t>(at.x)]
                           : near(-1, y) + 2 * near(0, y) + near(1, y);
        };
        const float around = static_cast<float>(row(-1) + 2 * row(0) + row(1)) / (16 * full_want);
        const Vec place = Vec::of(cell - corner);
        scores[count] = (around + lean[0] * place.x + lean[1] * place.y) / steepness;
        claims_[first + count++] = {account.target + cohesion * around, {block, cell}};
    });
    std::array<float, most_members> ranks;
    std::fill_n(ranks.begin(), count, 0.F);
    for (std::size_t other = 0; other < count; ++other) {
        for (std::size_t own = 0; own < count; ++own)
            ranks[own] += std::min(std::max(scores[other] - scores[own] + 0.5F, 0.F), 1.F);
    }
    for (std::size_t own = 0; own < count; ++own)
        ranks_[first + own] = rank_of(claims_[first + own].strength -= ranks[own], first + own);
}

void Surface::settle(const FlowContext& context, std::span<Account> accounts, SurfaceMove& move) {
    // Even a block that lies quiet takes a little of the error.
    constexpr float least_stir = 0.05F;
    const BlockMap& map = context.map;
    int held = 0;
    int places = 0;
    float wanted = 0;
    float stir = 0;
    for (Account& account : accounts) {
        account.target += context.credit[account.block];
        // A block inside the pool takes none, or it would open a hole.
        account.stir = context.band.is_buried(account.block) ? 0 : account.stir + least_stir;
        held += map.counts[account.block].still;
        account.first_claim = static_cast<std::size_t>(std::exchange(places, places + account.places));
        wanted += account.target - static_cast<float>(map.counts[account.block].still);
        stir += account.stir;
    }
    const MovingPool& pool = context.band.pool_of(accounts.front().block);
    const int paid = std::clamp(pool.stored, -held, places - held);
    // Errors of volume are made where the surface moves, so they are repaid there. What bodies have yet to
    // cover stays as credit, or the surface would rise in jerks that keep them bobbing.
    const float excess = stir > 0 ? (wanted - static_cast<float>(paid) - pool.pending) / stir : 0;
    const auto total = static_cast<std::size_t>(places);
    claims_.resize(std::max(claims_.size(), total));
    ranks_.resize(claims_.size());
    const Slices slices = sliced(context.threads, accounts, Band::exposed_a_slice / 2);
    slices.for_each([&](Account& account) {
        account.target = std::clamp(account.target - excess * account.stir, -64.F, 128.F);
        claim(context, account);
    });
    const std::uint64_t weakest =
        weakest_of(std::span(ranks_).first(total), static_cast<std::size_t>(held + paid));
    const auto award = [&](std::span<Account> some) {
        SurfaceMove part;
        for (const Account& account : some) {
            int filled = 0;
            for (std::size_t index = account.first_claim,
                             end = index + static_cast<std::size_t>(account.places);
                 index < end; ++index) {
                const auto [strength, member] = claims_[index];
                const bool fills = rank_of(strength, index) >= weakest;
                filled += fills ? 1 : 0;
                if (fills != map.still.has(member.cell)) (fills ? part.gains : part.losses).push_back(member);
            }
            context.credit[account.block] = std::clamp(account.target - static_cast<float>(filled),
                                                       -flow_bounds[FlowCredit], flow_bounds[FlowCredit]);
        }
        return part;
    };
    for (const SurfaceMove& part : slices.map(award)) {
        move.gains.insert(move.gains.end(), part.gains.begin(), part.gains.end());
        move.losses.insert(move.losses.end(), part.losses.begin(), part.losses.end());
    }
}

std::span<const SurfaceMove> Surface::run(const FlowContext& context) {
    list_blocks(context);
    accounts_.clear();
    const std::vector<Account> measured =
        sliced(context.threads, blocks_, Band::exposed_a_slice).gather<Account>([&](int block, auto& found) {
            found.push_back(measure(context, block));
        });
    for (const Account& account : measured) open_account(context, account);
    if (context.band.pools.size() > 2) std::ranges::stable_sort(accounts_, {}, &Account::pool);
    moves_.resize(context.band.pools.size());
    for (SurfaceMove& move : moves_) {
        move.gains.clear();
        move.losses.clear();
    }
    for (auto first = accounts_.begin(); first != accounts_.end();) {
        const int pool = first->pool;
        const auto last = std::ranges::upper_bound(first, accounts_.end(), pool, {}, &Account::pool);
        settle(context, {std::exchange(first, last), last}, moves_[static_cast<std::size_t>(pool)]);
    }
    sliced(context.threads, measured, 4 * Band::exposed_a_slice).for_each([&](const Account& account) {
        if (account.is_traced)
            context.map.for_each_member(account.block, &BlockCells::passable,
                                        [&](Point cell) { want(cell) = 0; });
    });
    return moves_;
}

}  // namespace scree
