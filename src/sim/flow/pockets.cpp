#include "pockets.hpp"

namespace scree {
namespace {

// A larger pocket counts as open: no pool could squeeze it enough to matter.
constexpr std::size_t largest_pocket = 3000;  // blocks
constexpr float smallest_bubble = 24;         // cells
constexpr float atmosphere = 19;
// In cells. A pocket is taken to be this much larger, which keeps small bubbles from being too stiff.
constexpr float cushion = 200;
// A surface that moves into a pocket at a cell a tick meets this much more pressure, which stops it ringing.
constexpr float damping = 4;

}  // namespace

void Pockets::find(const FlowContext& context) {
    const Band& band = context.band;
    for (const int block : blocks_) labels_[block] = 0;
    blocks_.clear();
    pockets_.assign(1, {.is_open = true});
    const auto shore = std::span(band.dry.begin(), std::ranges::partition_point(band.dry, [&](int block) {
                                     return band.ring(block) == Band::Shore;
                                 }));
    for (const int block : shore) {
        if (labels_[block] == 0 && context.world.settings().air) flood(context, block);
    }
    for (const int block : band.surface) {
        if (const std::size_t index = index_of(band.across(block)); index != 0)
            pockets_[index].shore.push_back(block);
    }
    for (Pocket& pocket : std::span(pockets_).subspan(1)) weigh(context, pocket);
    const Air& air = context.world.air;
    for (const int block : band.dry) context.pressure[block] = 0;
    for (const int block : shore) {
        const Point place = context.map.layout.place(block);
        context.pressure[block] =
            pockets_[index_of(block)].pressure +
            pressure_of_air * static_cast<float>(*air.at(AirPressure, place)) / air_unit;
    }
}

// The search is depth-first and tries upward first, so it soon finds the sky or a block that has.
void Pockets::flood(const FlowContext& context, int seed) {
    BlockMap& map = context.map;
    const int label = static_cast<int>(pockets_.size()) + 1;
    const Point down = context.world.frame().down;
    const int up = -(down.x + down.y * map.layout.stride);
    Pocket pocket{.first = blocks_.size()};
    std::vector<int> sleepers;
    const auto enter = [&](int block) {
        labels_[block] = label;
        blocks_.push_back(block);
        stack_.push_back(block);
    };
    stack_.clear();
    enter(seed);
    while (!stack_.empty() && !pocket.is_open) {
        const int block = stack_.back();
        stack_.pop_back();
        const Point place = map.layout.place(block);
        pocket.is_open = !map.layout.blocks.contains(place) ||
                         blocks_.size() - pocket.first > largest_pocket ||
                         map.is_under_the_sky(context.world, Tile::of(place * block_side));
        if (pocket.is_open) break;
        map.extend_to(context.world, context.cells_of(block));
        bool leads_up = false;
        map.for_each_side(block, [&](int neighbour, std::size_t /*axis*/, int /*face*/, float /*sign*/) {
            pocket.is_open = pocket.is_open || labels_[neighbour] == 1;
            if (labels_[neighbour] != 0 || context.band.is_wet(neighbour)) return;
            if (!context.band.has(neighbour) && context.band.holds_pool(neighbour))
                return sleepers.push_back(neighbour);
            neighbour == block + up ? void(leads_up = true) : enter(neighbour);
        });
        if (leads_up) enter(block + up);
    }
    pocket.last = blocks_.size();
    if (pocket.is_open) {
        for (const int block : dry_blocks_of(pocket)) labels_[block] = 1;
        return open_the_shore(context, pocket.first);
    }
    pockets_.push_back(pocket);
    // The air passes the push on to the other pools that shut it in.
    for (const int block : sleepers) {
        if (context.flow.marks[block].has(FlowMarks::Trapped)) context.flow.mark(block, FlowMarks::Awake);
    }
}

// This spares the rest of an open shore its own searches for the sky.
void Pockets::open_the_shore(const FlowContext& context, std::size_t first) {
    for (std::size_t next = first; next < blocks_.size(); ++next) {
        if (!context.band.has(blocks_[next])) continue;
        context.map.for_each_side(blocks_[next], [&](int neighbour, std::size_t, int, float) {
            if (labels_[neighbour] != 0 || context.band.ring(neighbour) <= Band::Wet) return;
            labels_[neighbour] = 1;
            blocks_.push_back(neighbour);
        });
    }
}

// Returns whether the open air is just beyond the liquid. A jet or a thin sheet seals nothing, or the pocket
// under it would suck it down.
bool Pockets::is_curtain(const FlowContext& context, int block, int step) const {
    const auto is_open_toward = [&](int from) {
        return context.map.apertures[std::abs(step) == 1 ? 0 : 1][std::max(from, from + step)] == 1;
    };
    if (!is_open_toward(block)) return false;
    const int next = block + step;
    return labels_[next] == 1 || (context.band.is_wet(next) && is_open_toward(next) &&
                                  labels_[next + step] == 1 && context.velocity_in(next).length() > 2);
}

void Pockets::weigh(const FlowContext& context, Pocket& pocket) const {
    const BlockMap& map = context.map;
    const float* const gas = context.flow.plane(FlowGas);
    float growth = 0;
    float shore = 0;
    bool is_leaky = false;
    float ambient = 0;
    float gas_cells = 0;
    const auto add = [&](int block) {
        const float space = space_in(context, block);
        pocket.volume += space;
        pocket.air += gas[block] + (context.flow.marks[block].has(FlowMarks::Gauged) ? 0 : space);
        gas_cells += static_cast<float>(map.counts[block].gas);
    };
    for (const int block : pocket.shore) add(block);
    for (const int block : dry_blocks_of(pocket)) {
        add(block);
        if (context.band.ring(block) != Band::Shore) continue;
        map.for_each_side(block, [&](int neighbour, std::size_t axis, int face, float sign) {
            if (!context.band.is_wet(neighbour)) return;
            growth += sign * map.apertures[axis][face] * context.speeds[axis][face];
            ambient += map.apertures[axis][face] * context.pressure[neighbour];
            is_leaky = is_leaky || is_curtain(context, neighbour, neighbour - block);
            shore += map.apertures[axis][face];
        });
    }
    if (is_leaky) {
        pocket.air = pocket.volume;
        growth = 0;
    } else if (2 * gas_cells > pocket.volume && pocket.air < gas_cells) {
        // Steam and other gases that are made under a pool bring their own air, at the pressure that was
        // there.
        pocket.air = pocket.volume +
                     (pocket.volume + cushion) * std::max(ambient / std::max(shore, 0.25F), 0.F) / atmosphere;
    } else if (2 * gas_cells <= pocket.volume && pocket.volume < smallest_bubble) {
        // A crack holds no air for long: it may lead on by a way that is too thin for the blocks to see.
        pocket.air *= 0.9F;
    }
    const float squeeze = (pocket.air - pocket.volume) / (std::max(pocket.volume, 0.F) + cushion);
    // A small bubble has little liquid to shift, and so takes less damping.
    const float resistance = damping * growth / std::max(shore, 8.F);
    pocket.pressure = std::clamp(atmosphere * squeeze - resistance, -atmosphere, 50 * atmosphere);
}

std::size_t Pockets::beside(const FlowContext& context, int block) const {
    const Band& band = context.band;
    if (!band.is_buried(block)) return index_of(band.is_wet(block) ? band.across(block) : block);
    std::size_t index = 0;
    context.map.for_each_side(block, [&](int neighbour, std::size_t, int, float) {
        if (!band.is_buried(neighbour)) index = index_of(band.across(neighbour));
    });
    return index;
}

void Pockets::share_air(const FlowContext& context) const {
    Flow& flow = context.flow;
    for (const Pocket& pocket : std::span(pockets_).subspan(1)) {
        const auto for_each_block = [&](auto visit) {
            for (const int block : pocket.shore) visit(block, std::max(space_in(context, block), 0.F));
            for (const int block : dry_blocks_of(pocket))
                visit(block, std::max(space_in(context, block), 0.F));
        };
        float total = 0;
        for_each_block([&](int /*block*/, float space) { total += space; });
        for_each_block([&](int block, float space) {
            flow.plane(FlowGas)[block] =
                std::min(pocket.air * space / std::max(total, 1.F), flow_bounds[FlowGas]);
            flow.mark(block, FlowMarks::Gauged);
        });
    }
}

}  // namespace scree
