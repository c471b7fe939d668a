#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace scree {

using MaterialId = std::uint8_t;
inline constexpr MaterialId empty_id = 0;

// A substance is a material and what its cell is "of": what a melt was, what a spout pours, or what a shoot
// grows into.
struct Substance {
    MaterialId id = empty_id;
    MaterialId of = empty_id;

    friend constexpr bool operator==(Substance, Substance) = default;
};

// Holds a set of materials.
class IdSet {
public:
    [[nodiscard]] constexpr bool contains(MaterialId id) const { return members_[id] != 0; }
    constexpr void insert(MaterialId id) {
        bits_[id / 8U] |= bit_of(id);
        members_[id] = 1;
    }
    constexpr void insert(const IdSet& others) {
        for (std::size_t i = 0; i < bits_.size(); ++i) bits_[i] |= others.bits_[i];
        for (std::size_t i = 0; i < members_.size(); ++i) members_[i] |= others.members_[i];
    }
    // Several threads may call this at once.
    void insert_shared(MaterialId id) {
        const std::atomic_ref<std::uint8_t> member(members_[id]);
        if (member.load(std::memory_order_relaxed) != 0) return;
        member.store(1, std::memory_order_relaxed);
        std::atomic_ref<std::uint8_t>(bits_[id / 8U]).fetch_or(bit_of(id), std::memory_order_relaxed);
    }

    [[nodiscard]] constexpr bool meets(const IdSet& others) const {
        std::uint8_t shared = 0;
        for (std::size_t i = 0; i < bits_.size(); ++i)
            shared |= static_cast<std::uint8_t>(bits_[i] & others.bits_[i]);
        return shared != 0;
    }

    [[nodiscard]] constexpr bool lies_within(const IdSet& others) const {
        std::uint8_t beyond = 0;
        for (std::size_t i = 0; i < bits_.size(); ++i)
            beyond |= static_cast<std::uint8_t>(bits_[i] & ~others.bits_[i]);
        return beyond == 0;
    }

    friend constexpr bool operator==(const IdSet& a, const IdSet& b) { return a.bits_ == b.bits_; }

    // Returns a bit for each id, so that a vector of ids can be tested with byte shuffles.
    [[nodiscard]] const std::uint8_t* bits() const { return bits_.data(); }

private:
    static constexpr std::uint8_t bit_of(MaterialId id) { return static_cast<std::uint8_t>(1U << (id % 8U)); }

    alignas(16) std::array<std::uint8_t, 32> bits_{};
    std::array<std::uint8_t, 256> members_{};  // A byte for each id tests one id in one instruction.
};

}  // namespace scree
