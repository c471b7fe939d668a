#pragma once

#include <algorithm>
#include <span>
#include <type_traits>
#include <vector>

#include "thread_pool.hpp"

namespace scree {

// Shares a list among threads. How it is cut depends on the work alone, and results come back in the list's
// order, so even a sum of floats is the same with any number of threads.
template <class Item>
class Slices {
public:
    // `worth` says how many slices the work would pay for. One should take about ten microseconds or more.
    Slices(ThreadPool& pool, std::span<Item> items, std::size_t worth)
        : pool_(pool),
          items_(items),
          count_(std::min({std::max<std::size_t>(worth, 1), most, items.size()})) {}

    template <class Visit>
    void for_each_slice(Visit visit) const {
        run([&](std::size_t index) { visit(slice(index)); });
    }
    template <class Visit>
    void for_each(Visit visit) const {
        for_each_slice([&](std::span<Item> items) {
            for (Item& item : items) visit(item);
        });
    }
    // Returns what `make` gives for each slice.
    template <class Make>
    [[nodiscard]] auto map(Make make) const {
        std::vector<std::invoke_result_t<Make, std::span<Item>>> results(count_);
        run([&](std::size_t index) { results[index] = make(slice(index)); });
        return results;
    }
    // Calls visit(item, found) for each item, and returns all that those calls have added to `found`.
    template <class Found, class Visit>
    [[nodiscard]] std::vector<Found> gather(Visit visit) const {
        auto lists = map([&](std::span<Item> items) {
            std::vector<Found> found;
            for (Item& item : items) visit(item, found);
            return found;
        });
        if (lists.size() == 1) return std::move(lists.front());
        std::size_t total = 0;
        for (const auto& list : lists) total += list.size();
        std::vector<Found> all;
        all.reserve(total);
        for (auto& list : lists)
            all.insert(all.end(), std::move_iterator(list.begin()), std::move_iterator(list.end()));
        return all;
    }

private:
    static constexpr std::size_t most = 16;

    [[nodiscard]] std::span<Item> slice(std::size_t index) const {
        const std::size_t first = index * items_.size() / count_;
        return items_.subspan(first, (index + 1) * items_.size() / count_ - first);
    }
    template <class Job>
    void run(Job job) const {
        const auto run_one = [&](int index) { job(static_cast<std::size_t>(index)); };
        pool_.run(static_cast<int>(count_), std::ref(run_one), count_ > 1);
    }

    ThreadPool& pool_;
    std::span<Item> items_;
    std::size_t count_;
};

// Cuts the list into slices of at least so many items. It must outlive them.
template <class List>
auto sliced(ThreadPool& pool, List&& list, std::size_t least) {
    return Slices(pool, std::span(list.data(), list.size()), list.size() / least);
}

}  // namespace scree
