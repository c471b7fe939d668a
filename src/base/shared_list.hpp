#pragma once

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace scree {

// Any thread may add to a shared list, so the order of its items is a matter of chance.
template <class Item>
class SharedList {
public:
    void add(const Item& item) {
        const std::lock_guard lock(*mutex_);
        items_.push_back(item);
    }
    std::vector<Item> take() { return std::exchange(items_, {}); }

private:
    std::unique_ptr<std::mutex> mutex_ = std::make_unique<std::mutex>();
    std::vector<Item> items_;
};

}  // namespace scree
