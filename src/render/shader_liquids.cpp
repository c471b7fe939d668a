// This file shades liquids by their depth and their foam.
#include <bit>
#include <cstring>

#include "colour.hpp"
#include "grid/speed.hpp"
#include "shader_row.hpp"

namespace scree {
namespace {

// Gives the share of each of a colour's bytes that is left, out of 256, for each half of a cell of depth.
using Shares = std::array<std::uint16_t, sizeof(Colour)>;
constexpr auto light_left = [] {
    static_assert(std::endian::native == std::endian::little);
    // Red is absorbed first, so deep liquid is bluer as well as darker.
    constexpr std::array<std::size_t, sizeof(Colour)> in_the_deep{128, 92, 76, 256};
    std::array<Shares, 2 * deepest_shade + 1> table{};
    for (std::size_t step = 0; step < table.size(); ++step) {
        const std::size_t above = table.size() - 1 - step;
        for (std::size_t byte = 0; byte < sizeof(Colour); ++byte)
            table[step][byte] =
                static_cast<std::uint16_t>(in_the_deep[byte] + (256 - in_the_deep[byte]) * above * above /
                                                                   (4 * deepest_shade * deepest_shade));
    }
    return table;
}();

}  // namespace

void Shader::add_depth(const Row& row) const {
    std::array<std::uint16_t, tile_width> depths;
    depths_->along_row({row.left, row.y}, depths);
    // Every cell up to the last of the liquid is scaled, so that the loop can be vectorised.
    const auto count = static_cast<std::size_t>(std::bit_width(row.cells.liquids));
    std::array<std::uint16_t, tile_width * sizeof(Colour)> shares;
    for (std::size_t x = 0; x < count; ++x) {
        const std::size_t step = (row.cells.liquids >> x & 1U) * (depths[x] / (one_cell / 2));
        std::memcpy(&shares[x * sizeof(Colour)], &light_left[step], sizeof(Shares));
    }
    auto* const bytes = reinterpret_cast<std::uint8_t*>(&row.out[0]);
    for (std::size_t index = 0; index < count * sizeof(Colour); ++index)
        bytes[index] =
            static_cast<std::uint8_t>(static_cast<std::uint16_t>(bytes[index] * shares[index]) >> 8U);
}

void Shader::add_foam(const Row& row) {
    constexpr Colour foam_colour = 0xfff4fbff;
    const Flow& flow = row.world.flow;
    const float* const upper = flow.plane(FlowFoam) + flow.block_at({row.left - 2, row.y - 2});
    const float* const lower = upper + flow.layout.stride;
    const auto share = [](int cell) {
        return (static_cast<float>((cell + 2) % block_side) + 0.5F) / block_side;
    };
    std::array<float, tile_blocks.width + 2> columns;
    bool any = false;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        columns[index] = upper[index] + share(row.y) * (lower[index] - upper[index]);
        any = any || columns[index] > 0;
    }
    // The bubbles change every few ticks, which makes the foam fizz.
    const Dice dice(0, row.world.counters.tick / 4, Purpose::Pattern);
    for (Lanes rest = any ? row.cells.liquids : 0; rest != 0; rest &= rest - 1) {
        const int x = std::countr_zero(rest);
        const auto index = static_cast<std::size_t>(x + 2) / block_side;
        const float amount = columns[index] + share(x) * (columns[index + 1] - columns[index]);
        const bool is_bubble =
            static_cast<float>(dice.roll({row.left + x, row.y}) & 255U) < 256 * amount * amount + 40 * amount;
        const auto part = static_cast<unsigned>(amount * 130 + (is_bubble ? 70 + 40 * amount : 0));
        recolour(row.out[x], blend(row.out[x], foam_colour, part));
    }
}

}  // namespace scree
