#include "pressure_pass.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "leveller.hpp"

namespace scree {
namespace {

// With fewer than this, waking another thread costs more than it saves.
constexpr std::size_t blocks_worth_sharing = 64;

Lanes any_line(const Block& block) {
    return std::accumulate(block.calm.begin(), block.calm.end(), Lanes{0}, std::bit_or{});
}

}  // namespace

void PressurePass::run(World& world, Kernel kernel, ThreadPool& pool) {
    if (world.frame().strength == 0 || !world.present.meets(world.materials().liquids())) return;
    survey_disturbed(world, kernel, pool);
    if (wet_.empty()) return;
    const int sign = world.frame().sign();
    std::ranges::sort(wet_, {}, [&](const Block* block) {
        return block->first_line * sign * limits::world_side + block->first_place;
    });
    pools_.find(world, wet_);
    Leveller leveller(world, pools_);
    pools_.for_each([&](std::span<Run> runs) { leveller.level(runs); });
}

// Starts from the tiles that are due, and follows calm liquid on through sleeping ones, so that every pool
// that is found is found whole.
void PressurePass::survey_disturbed(World& world, Kernel kernel, ThreadPool& pool) {
    const Frame& frame = world.frame();
    const Rect whole = frame.turned(Rect::of(world.size()));
    const Tile last = Tile::of({whole.right - 1, whole.bottom - 1});
    const auto index_of = [&](Point start) {
        return static_cast<std::size_t>(start.y / tile_height * (last.column + 1) + start.x / tile_width);
    };
    listed_.resize(static_cast<std::size_t>((last.column + 1) * (last.row + 1)));
    blocks_.clear();
    const auto list = [&](Point within) {
        if (!whole.size().contains(within) || listed_[index_of(within)]) return;
        listed_[index_of(within)] = true;
        const Rect area = Tile::of(within).cells().clipped(whole);
        blocks_.push_back({.first_place = area.left, .first_line = area.top, .places = area.width()});
    };
    const auto list_tile = [&](Tile tile) {
        const Rect area = frame.turned(tile.cells());
        for (int line = area.top; line < area.bottom; line += tile_height) list({area.left, line});
    };
    world.activity.awake().for_each(list_tile);
    world.activity.stirred().for_each(list_tile);

    const Survey survey = kernel == Kernel::Auto && frame.has_rows() ? vector_survey() : portable_survey();
    const Cells cells = world.grid.cells();
    for (std::size_t done = 0; done < blocks_.size();) {
        const std::size_t count = blocks_.size() - done;
        const auto survey_one = [&](int i) {
            survey(cells, world.materials(), frame, blocks_[done + static_cast<std::size_t>(i)]);
        };
        if (count >= blocks_worth_sharing) {
            pool.run(static_cast<int>(count), std::ref(survey_one));
        } else {
            for (int i = 0; std::cmp_less(i, count); ++i) survey_one(i);
        }
        for (const std::size_t end = blocks_.size(); done < end; ++done) {
            const Point start{blocks_[done].first_place, blocks_[done].first_line};
            const Lanes lanes = any_line(blocks_[done]);
            if ((lanes & 1U) != 0) list(start - Point{1, 0});
            if (lanes >> (tile_width - 1) != 0) list(start + Point{tile_width, 0});
            if (blocks_[done].calm.front() != 0) list(start - Point{0, 1});
            if (blocks_[done].calm.back() != 0) list(start + Point{0, tile_height});
        }
    }

    wet_.clear();
    for (const Block& block : blocks_) {
        listed_[index_of({block.first_place, block.first_line})] = false;
        if (any_line(block) != 0) wet_.push_back(&block);
    }
}

}  // namespace scree
