#include "liquid_pass.hpp"

#include <functional>
#include <utility>

#include "motion/neck.hpp"

namespace scree {
namespace {

// With fewer blocks than this, waking another thread costs more than it saves.
constexpr std::size_t blocks_worth_sharing = 64;

// Returns a line's calm cells without its crumbs: short runs that touch a powder or another liquid, and no
// wall. A fine mixture has hundreds of thousands, and carries no pressure worth following.
Lanes without_crumbs(const Block& block, std::size_t line) {
    constexpr int rounds = 4;
    const Lanes calm = block.calm[line];
    const Lanes linked = block.same_as_previous[line] & calm << 1U;
    const auto spread = [&](Lanes lanes) { return lanes | (lanes << 1U & linked) | (lanes & linked) >> 1U; };
    Lanes near = block.beside_other_loose[line];
    if (near == 0) return calm;
    for (int round = 0; round < rounds; ++round) near = spread(near);
    Lanes kept = (calm & ~near) | block.beside_solid[line];
    for (int round = 0; round <= rounds && kept != 0; ++round) kept = spread(kept);
    return kept;
}

void summarise(Block& block) {
    Lanes unbroken = ~Lanes{0};
    for (std::size_t line = 0; line < tile_height; ++line) {
        block.pooled[line] = without_crumbs(block, line);
        block.any_pooled = block.any_pooled || block.pooled[line] != 0;
        block.calm_in_any_line |= block.calm[line];
        unbroken &= block.same_as_previous[line] & ~block.beside_other_loose[line];
    }
    block.full = unbroken == ~Lanes{0};
}

}  // namespace

void LiquidPass::run(const Tick& tick) {
    level(tick);
    run_neck(tick.world);
}

void LiquidPass::level(const Tick& tick) {
    World& world = tick.world;
    ThreadPool& pool = tick.pool;
    const Kernel kernel = tick.tuning.kernel;
    if (world.frame().strength == 0 || world.has_field() || !world.present.meets(world.materials().liquids()))
        return;
    survey_due_blocks(world, kernel, pool);
    follow_liquid();
    gather_wet(world.frame().sign());
    if (wet_.empty()) return;
    pools_.find(world, wet_);
    pools_.for_each([&](std::span<Run> runs) { leveller_.level(world, tick.moving_pools, pools_, runs); });
}

// A change of gravity makes every tile due, so no survey outlives the frame that it was made in.
void LiquidPass::survey_due_blocks(World& world, Kernel kernel, ThreadPool& pool) {
    const Frame& frame = world.frame();
    const Rect whole = frame.turned(Rect::of(world.size()));
    const Tile last = Tile::of({whole.right - 1, whole.bottom - 1});
    extent_ = {last.column + 1, last.row + 1};
    blocks_.resize(static_cast<std::size_t>(extent_.area()));
    is_listed_.resize(blocks_.size());
    listed_.clear();
    const auto list_tile = [&](Tile tile) {
        const Rect area = frame.turned(tile.cells());
        for (int line = area.top; line < area.bottom; line += tile_height) list(Tile::of({area.left, line}));
    };
    world.activity.awake().for_each_by_rows(list_tile);
    world.activity.woken().for_each_by_rows(list_tile);

    const Surveyor survey = kernel == Kernel::Auto && frame.has_rows() ? vector_survey() : portable_survey();
    const Cells cells = world.grid.cells();
    const auto survey_one = [&](int i) {
        const Tile which = listed_[static_cast<std::size_t>(i)];
        const Rect area = which.cells().clipped(whole);
        Block& block = blocks_[index_of(which)];
        block = {.first_place = area.left, .first_line = area.top, .places = area.width()};
        survey(cells, world.materials(), frame, block);
        summarise(block);
    };
    pool.run(static_cast<int>(listed_.size()), std::ref(survey_one), listed_.size() >= blocks_worth_sharing);
}

// Extends the list breadth-first through sleeping blocks, so that every pool is found whole.
void LiquidPass::follow_liquid() {
    for (std::size_t next = 0; next < listed_.size();) {
        const Tile at = listed_[next++];
        const Block& block = blocks_[index_of(at)];
        if ((block.calm_in_any_line & 1U) != 0) list({at.column - 1, at.row});
        if (block.calm_in_any_line >> (tile_width - 1) != 0) list({at.column + 1, at.row});
        if (block.calm.front() != 0) list({at.column, at.row - 1});
        if (block.calm.back() != 0) list({at.column, at.row + 1});
    }
}

// Collects the listed blocks that hold calm liquid, from the top down and then by place.
void LiquidPass::gather_wet(int sign) {
    wet_.clear();
    if (listed_.empty()) return;
    Rect around = Rect::of(Point{listed_.front().column, listed_.front().row});
    for (const Tile at : listed_) around = around.joined(Rect::of(Point{at.column, at.row}));
    for (int turn = 0; turn < around.height(); ++turn) {
        for (int column = around.left; column < around.right; ++column) {
            const std::size_t index =
                index_of({column, sign > 0 ? around.top + turn : around.bottom - 1 - turn});
            if (std::exchange(is_listed_[index], 0) != 0 && blocks_[index].any_pooled)
                wet_.push_back(&blocks_[index]);
        }
    }
}

void LiquidPass::list(Tile block) {
    if (extent_.contains({block.column, block.row}) && std::exchange(is_listed_[index_of(block)], 1) == 0) {
        listed_.push_back(block);
    }
}

}  // namespace scree
