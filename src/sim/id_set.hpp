#pragma once

#include <array>
#include <cstdint>

namespace scree {

using MaterialId = std::uint8_t;
inline constexpr MaterialId empty_id = 0;

// A set of materials, laid out so that a vector of ids is tested with byte shuffles.
struct IdSet {
    alignas(16) std::array<std::uint8_t, 32> bits{};

    [[nodiscard]] constexpr bool contains(MaterialId id) const {
        return (bits[id / 8U] >> (id % 8U) & 1) != 0;
    }
    constexpr void insert(MaterialId id) { bits[id / 8U] |= static_cast<std::uint8_t>(1U << (id % 8U)); }

    [[nodiscard]] constexpr bool meets(const IdSet& others) const {
        for (std::size_t i = 0; i < bits.size(); ++i) {
            if ((bits[i] & others.bits[i]) != 0) return true;
        }
        return false;
    }
};

}  // namespace scree
