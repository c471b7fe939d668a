#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "air/air.hpp"

namespace scree {

// Returns the number of cells in each block of one row of a tile's blocks.
inline std::array<std::uint8_t, tile_blocks.width> counts_by_block(std::span<const Lanes, block_side> rows) {
    constexpr Lanes pairs = 0x5555'5555'5555'5555;
    constexpr Lanes fours = 0x3333'3333'3333'3333;
    constexpr Lanes even_blocks = 0x0f0f'0f0f'0f0f'0f0f;
    // Each block's count takes one byte of these.
    Lanes even = 0;
    Lanes odd = 0;
    for (Lanes row : rows) {
        row -= row >> 1U & pairs;
        row = (row & fours) + (row >> 2U & fours);
        even += row & even_blocks;
        odd += row >> 4U & even_blocks;
    }
    std::array<std::uint8_t, tile_blocks.width> counts{};
    for (std::size_t block = 0; block < counts.size(); block += 2, even >>= 8U, odd >>= 8U) {
        counts[block] = even & 255U;
        counts[block + 1] = odd & 255U;
    }
    return counts;
}

}  // namespace scree
