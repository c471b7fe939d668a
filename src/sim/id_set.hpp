#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace scree {

using MaterialId = std::uint8_t;
inline constexpr MaterialId empty_id = 0;

// A material, and what a cell of it is "of": what a melt was, what a spout pours, what a shoot grows into.
struct Substance {
    MaterialId id = empty_id;
    MaterialId of = empty_id;

    friend constexpr bool operator==(Substance, Substance) = default;
};

// A set of materials, laid out so that a vector of ids is tested with byte shuffles.
struct IdSet {
    alignas(16) std::array<std::uint8_t, 32> bits{};

    [[nodiscard]] constexpr bool contains(MaterialId id) const {
        return (bits[id / 8U] >> (id % 8U) & 1) != 0;
    }
    constexpr void insert(MaterialId id) { bits[id / 8U] |= static_cast<std::uint8_t>(1U << (id % 8U)); }
    constexpr void insert(const IdSet& others) {
        for (std::size_t i = 0; i < bits.size(); ++i) bits[i] |= others.bits[i];
    }
    // For several threads at once.
    void insert_shared(MaterialId id) {
        const std::atomic_ref<std::uint8_t> byte(bits[id / 8U]);
        const auto bit = static_cast<std::uint8_t>(1U << (id % 8U));
        if ((byte.load(std::memory_order_relaxed) & bit) == 0) byte.fetch_or(bit, std::memory_order_relaxed);
    }

    [[nodiscard]] constexpr bool meets(const IdSet& others) const {
        for (std::size_t i = 0; i < bits.size(); ++i) {
            if ((bits[i] & others.bits[i]) != 0) return true;
        }
        return false;
    }
};

}  // namespace scree
