#pragma once

#include <atomic>
#include <vector>

#include "material_index.hpp"

namespace scree {

// A material's changes are numbered: its reactions from 0, and then these. The last is no change: it stands
// for what the material's behaviour does.
namespace change {
enum : unsigned { Heated = limits::reactions, Cooled, Burnt, Aged, Crushed, Grown, AtWork };
}

// Records which changes of each material have happened, for the log of discoveries. Nothing in the simulation
// reads it.
class Sightings {
public:
    explicit Sightings(std::size_t materials) : changes_(materials) {}

    // Several threads may call this at once.
    void note(Entry material, unsigned change) {
        if (change >= 64) return;  // A program's own material may have any number of reactions.
        const std::atomic_ref<std::uint64_t> changes(changes_[material]);
        const std::uint64_t bit = std::uint64_t{1} << change;
        if ((changes.load(std::memory_order_relaxed) & bit) == 0)
            changes.fetch_or(bit, std::memory_order_relaxed);
    }
    // Returns a bit for each change, by entry.
    [[nodiscard]] const std::vector<std::uint64_t>& changes() const { return changes_; }

private:
    std::vector<std::uint64_t> changes_;
};

}  // namespace scree
