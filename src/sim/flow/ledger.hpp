#pragma once

#include <optional>
#include <vector>

#include "flow_context.hpp"

namespace scree {

// Counts, for each liquid of one pool, the cells that it owes to the grid. A negative debt is a surplus.
class Ledger {
public:
    struct Entry {
        Substance liquid;
        int debt = 0;
        std::optional<Cell> sample{};  // This is a cell of the liquid that has left the grid.
    };

    Entry& operator[](Substance liquid) {
        const auto found = std::ranges::find(entries, liquid, &Entry::liquid);
        return found != entries.end() ? *found : entries.emplace_back(Entry{liquid});
    }
    [[nodiscard]] int debt_of(Substance liquid) const {
        const auto found = std::ranges::find(entries, liquid, &Entry::liquid);
        return found != entries.end() ? found->debt : 0;
    }
    // Returns whether turning one liquid into another would bring the counts nearer.
    [[nodiscard]] bool is_askew() const {
        return std::ranges::any_of(entries, [](const Entry& each) { return each.debt > 0; }) &&
               std::ranges::any_of(entries, [](const Entry& each) { return each.debt < 0; });
    }

    std::vector<Entry> entries;
};

// Moves the world's store, and what has run out through open edges, into a ledger for each pool.
std::vector<Ledger> open_ledgers(const FlowContext& context);
// Puts what the ledgers still hold back into the store.
void close_ledgers(const FlowContext& context, std::span<const Ledger> ledgers);
// Settles with the grid the store that no moving pool answers for, as far as there is room nearby.
void pay_out_store(World& world);

}  // namespace scree
