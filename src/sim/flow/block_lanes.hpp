#pragma once

#include <cstring>

#include "flow/block_set.hpp"
#include "zeroed.hpp"

// These work on the masks of several blocks of a row at once. Every instruction set has vectors so wide.
namespace scree {

inline constexpr int blocks_at_once = 8;
using BlockLanes = std::uint16_t __attribute__((vector_size(2 * blocks_at_once)));
using BlockPlane = Zeroed<std::uint16_t>;

inline constexpr std::uint16_t whole_block = 0xffff;

inline BlockLanes lanes_from(const BlockPlane& plane, int first) {
    BlockLanes lanes;
    std::memcpy(&lanes, &plane[first], sizeof(lanes));
    return lanes;
}

inline void put_lanes(BlockPlane& plane, int first, BlockLanes lanes) {
    std::memcpy(&plane[first], &lanes, sizeof(lanes));
}

inline bool any_lane(BlockLanes lanes) {
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(lanes);
    return (halves[0] | halves[1]) != 0;
}

// Turns a comparison of lanes into a mask.
template <class Comparison>
BlockLanes where(Comparison holds) {
    return __builtin_convertvector(holds, BlockLanes);
}

inline BlockLanes count_bits(BlockLanes bits) {
    bits -= bits >> 1 & 0x5555;
    bits = (bits & 0x3333) + (bits >> 2 & 0x3333);
    bits = (bits + (bits >> 4)) & 0x0f0f;
    return (bits + (bits >> 8)) & 31;
}

// Returns the cells of `within` that are connected to `seed`.
inline BlockLanes flooded(BlockLanes seed, BlockLanes within) {
    for (BlockLanes before{}; any_lane(before ^ seed);) {
        before = seed;
        for (int step = 0; step < 2; ++step)
            seed = (seed | (seed << 1 & 0xeeee) | (seed >> 1 & 0x7777) | seed << 4 | seed >> 4) & within;
    }
    return seed;
}

// Does Room::touching.
inline BlockLanes touching(BlockLanes theirs, Point way) {
    if (way.x != 0) return way.x < 0 ? theirs >> 3 & 0x1111 : (theirs & 0x1111) << 3;
    return way.y < 0 ? theirs >> 12 : theirs << 12;
}

// Calls visit(block) where a plane is not 0. It is quick where most of it is.
template <class Value, class Visit>
void for_each_nonzero(const Value* plane, BlockRun run, Visit visit) {
    constexpr int step = sizeof(BlockLanes) / sizeof(Value);
    for (int first = run.first; first < run.last; first += step) {
        BlockLanes bits;
        std::memcpy(&bits, plane + first, sizeof(bits));
        if (!any_lane(bits)) continue;
        for (int block = first; block < std::min(first + step, run.last); ++block) {
            if (plane[block] != 0) visit(block);
        }
    }
}

}  // namespace scree
