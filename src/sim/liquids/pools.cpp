#include "pools.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace scree {
namespace {

constexpr int wide_open = limits::world_side;
// Liquid thicker than this many cells holds no flow back.
constexpr int thickest_measured = 24;

}  // namespace

void Pools::find(World& world, std::span<const Block* const> blocks) {
    cells_ = world.grid.cells();
    frame_ = world.frame();
    first_solid_ = world.materials().first_solid();
    favoured_ = favoured_side(world);
    runs_.clear();
    arms_.clear();
    std::size_t above = 0;  // the first run of the previous line that may still lie over one of this line
    while (!blocks.empty()) {
        const int first_line = blocks.front()->first_line;
        const auto band_end =
            std::ranges::find_if(blocks, [&](const Block* block) { return block->first_line != first_line; });
        const auto band = blocks.first(static_cast<std::size_t>(band_end - blocks.begin()));
        blocks = blocks.subspan(band.size());
        // Most of a large pool is full blocks, and a row of them need not be read.
        pieces_.clear();
        for (const Block* block : band) {
            if (block->full && !pieces_.empty() && pieces_.back().block->full &&
                pieces_.back().last == block->first_place) {
                pieces_.back().last += tile_width;
            } else {
                pieces_.push_back({block, block->first_place + tile_width});
            }
        }
        for (std::size_t turn = 0; turn < tile_height; ++turn) {
            const std::size_t line_start = runs_.size();
            for (const Piece piece : pieces_) {
                add_runs(*piece.block, frame_.sign() > 0 ? turn : tile_height - 1 - turn, line_start);
                if (piece.block->full) runs_.back().last = piece.last;
            }
            for (Run& run : std::span(runs_).subspan(line_start)) {
                reclaim_ends(run);
                const auto is_behind = [&](const Run& other) {
                    return other.line != run.line - frame_.sign() || other.last <= run.first;
                };
                while (above < line_start && is_behind(runs_[above])) ++above;
                std::size_t end = above;
                while (end < line_start && runs_[end].first < run.last) ++end;
                link(run, std::span(runs_).subspan(above, end - above));
            }
            above = line_start;
        }
    }
    group();
}

void Pools::add_runs(const Block& block, std::size_t index, std::size_t line_start) {
    const int line = block.first_line + static_cast<int>(index);
    const Lanes same = block.same_as_previous[index];
    const Lanes kept = block.pooled[index];
    const Lanes linked = kept & same & kept << 1U;
    for (Lanes starts = kept & ~linked; starts != 0; starts &= starts - 1) {
        const int lane = std::countr_zero(starts);
        const int first = block.first_place + lane;
        const int last = first + 1 + std::countr_one(linked >> 1U >> lane);
        if (lane == 0 && (same & 1U) != 0 && runs_.size() > line_start && runs_.back().last == first) {
            runs_.back().last = last;
        } else {
            runs_.push_back({.line = line,
                             .first = first,
                             .last = last,
                             .material = *cells_.at(frame_.cell(first, line))});
        }
    }
}

// The last few cells of a long run look like a crumb when they lie in another block.
void Pools::reclaim_ends(Run& run) const {
    const auto belongs = [&](int place) {
        std::uint8_t* const cell = cells_.at(frame_.cell(place, run.line));
        return *cell == run.material && *cells_.in(frame_.down_plane(), cell) == 0;
    };
    if (run.first % tile_width == 0) {
        while (belongs(run.first - 1)) --run.first;
    }
    if (run.last % tile_width == 0) {
        while (belongs(run.last)) ++run.last;
    }
}

// Where arms meet, the one with the highest top goes on and feeds the others.
void Pools::link(Run& run, std::span<const Run> above) {
    const int top = std::min(depth_of(frame_, run.first, run.line), depth_of(frame_, run.last - 1, run.line));
    const Run* previous = nullptr;
    for (const Run& other : above) {
        if (other.material != run.material) continue;
        run.covered += std::min(run.last, other.last) - std::max(run.first, other.first);
        const int root = root_of(other.arm);
        if (previous == nullptr) {
            run.arm = root;
            run.bore = other.bore;
        } else if (root == run.arm) {
            run.bore = std::min(run.bore + other.bore, wide_open);
        } else {
            const bool higher = arm(root).top < arm(run.arm).top + (favoured_ > 0 ? 1 : 0);
            Arm& fed = arm(higher ? run.arm : root);
            if (higher) {
                run.arm = root;
                run.bore = other.bore;
            }
            fed.parent = fed.root = run.arm;
            fed.throat = thickness_under(run, previous->last, other.first - 1);
        }
        previous = &other;
    }
    if (previous == nullptr) {
        run.arm = static_cast<int>(arms_.size());
        run.bore = wide_open;
        arms_.push_back({.top = top, .root = run.arm});
    }
    arm(run.arm).top = std::min(arm(run.arm).top, top);
    if (*cells_.at(frame_.cell(run.first - 1, run.line)) >= first_solid_ &&
        *cells_.at(frame_.cell(run.last, run.line)) >= first_solid_) {
        run.bore = std::min(run.bore, run.length());
    }
}

int Pools::thickness_under(const Run& run, int from, int to) const {
    const std::ptrdiff_t down = cells_.offset(frame_.down);
    int thinnest = thickest_measured;
    for (const int place : {from, (from + to) / 2, to}) {
        const std::uint8_t* const cell =
            cells_.at(frame_.cell(std::clamp(place, run.first, run.last - 1), run.line));
        int thickness = 1;
        while (thickness < thinnest && cell[thickness * down] == run.material) ++thickness;
        thinnest = thickness;
    }
    return thinnest == thickest_measured ? wide_open : thinnest;
}

int Pools::pool_at(Point spot) {
    const int sign = frame_.sign();
    const auto found =
        std::ranges::upper_bound(runs_, std::pair(spot.y * sign, spot.x), {},
                                 [&](const Run& run) { return std::pair(run.line * sign, run.last); });
    return found != runs_.end() && found->line == spot.y && found->first <= spot.x ? root_of(found->arm) : -1;
}

int Pools::root_of(int index) {
    while (arm(index).root != index) index = arm(index).root = arm(arm(index).root).root;
    return index;
}

// Groups the runs by pool with a counting sort, which keeps each pool's runs in order.
void Pools::group() {
    const auto pool_of = [&](const Run& run) { return static_cast<std::size_t>(root_of(run.arm)); };
    starts_.assign(arms_.size() + 2, 0);
    for (const Run& run : runs_) ++starts_[pool_of(run) + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    sorted_.resize(runs_.size());
    for (const Run& run : runs_) sorted_[starts_[pool_of(run) + 1]++] = run;
    starts_.pop_back();
}

}  // namespace scree
