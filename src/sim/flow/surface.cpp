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

}  // namespace

Surface::Surface(Size world)
    : stride_(world.width + 4 * margin),
      wants_(stride_ * (world.height + 4 * margin)),
      near_(BlockLayout(world)) {}

// Lists the blocks within a tick's travel of any open cell in a pool or on its shore.
void Surface::list_blocks(const FlowContext& context) {
    const Band& band = context.band;
    const int stride = context.map.layout.stride;
    near_.clear();
    band.for_each([&](int block) {
        if (band.ring(block) > Band::Shore || (band.is_buried(block) && context.map.counts[block].air == 0))
            return;
        const auto furthest = [&](std::size_t axis) { return context.fastest_in(block, axis) > 3 ? 2 : 1; };
        const Point most{furthest(0), furthest(1)};
        for (int y = -most.y; y <= most.y; ++y) {
            for (int x = -most.x; x <= most.x; ++x) near_.insert(block + y * stride + x);
        }
    });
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
    traced_.push_back(block);
    return true;
}

void Surface::open_account(const FlowContext& context, int block) {
    Band& band = context.band;
    const BlockCounts counts = context.map.counts[block];
    Account account{block, band.label(block)};
    if (trace(context, block)) {
        context.map.for_each_member(block, places_in(context, block), [&](Point cell) {
            const float fullness = static_cast<float>(want(cell) - 1) / full_want;
            account.target += fullness;
            account.stir += context.map.still.has(cell) ? 1 - fullness : fullness;
        });
    } else {
        account.target = counts.still;
    }
    account.places = counts.still + counts.air - (band.is_buried(block) ? counts.gas : 0);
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
    const std::size_t first = claims_.size();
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
        scores[count++] = (around + lean[0] * place.x + lean[1] * place.y) / steepness;
        claims_.push_back({account.target + cohesion * around, {block, cell}});
    });
    std::array<float, most_members> ranks;
    std::fill_n(ranks.begin(), count, 0.F);
    for (std::size_t other = 0; other < count; ++other) {
        for (std::size_t own = 0; own < count; ++own)
            ranks[own] += std::min(std::max(scores[other] - scores[own] + 0.5F, 0.F), 1.F);
    }
    for (std::size_t own = 0; own < count; ++own) claims_[first + own].strength -= ranks[own];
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
        places += account.places;
        wanted += account.target - static_cast<float>(map.counts[account.block].still);
        stir += account.stir;
    }
    const MovingPool& pool = context.band.pool_of(accounts.front().block);
    const int paid = std::clamp(pool.stored, -held, places - held);
    // Errors of volume are made where the surface moves, so they are repaid there. What bodies have yet to
    // cover stays as credit, or the surface would rise in jerks that keep them bobbing.
    const float excess = stir > 0 ? (wanted - static_cast<float>(paid) - pool.pending) / stir : 0;
    claims_.clear();
    for (Account& account : accounts) {
        account.target = std::clamp(account.target - excess * account.stir, -64.F, 128.F);
        claim(context, account);
    }
    ranks_.resize(claims_.size());
    for (std::size_t index = 0; index < claims_.size(); ++index)
        ranks_[index] = rank_of(claims_[index].strength, index);
    const auto first_kept = ranks_.end() - (held + paid);
    std::ranges::nth_element(ranks_, first_kept);
    const std::uint64_t weakest = first_kept == ranks_.end() ? ~std::uint64_t{0} : *first_kept;
    auto claim = claims_.begin();
    for (const Account& account : accounts) {
        float filled = 0;
        for (const auto end = claim + account.places; claim != end; ++claim) {
            const bool fills =
                rank_of(claim->strength, static_cast<std::size_t>(claim - claims_.begin())) >= weakest;
            filled += fills ? 1.F : 0.F;
            if (fills != map.still.has(claim->member.cell))
                (fills ? move.gains : move.losses).push_back(claim->member);
        }
        context.credit[account.block] =
            std::clamp(account.target - filled, -flow_bounds[FlowCredit], flow_bounds[FlowCredit]);
    }
}

std::span<const SurfaceMove> Surface::run(const FlowContext& context) {
    list_blocks(context);
    accounts_.clear();
    for (const int block : blocks_) open_account(context, block);
    std::ranges::stable_sort(accounts_, {}, &Account::pool);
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
    for (const int block : traced_)
        context.map.for_each_member(block, &BlockCells::passable, [&](Point cell) { want(cell) = 0; });
    traced_.clear();
    return moves_;
}

}  // namespace scree
