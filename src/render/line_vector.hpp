#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace scree {

inline constexpr std::size_t line_bytes = 64;

template <class Value>
struct LineAllocator {
    using value_type = Value;

    LineAllocator() = default;
    template <class Other>
    explicit LineAllocator(const LineAllocator<Other>& /*other*/) {}

    Value* allocate(std::size_t count) {
        return static_cast<Value*>(::operator new (count * sizeof(Value), std::align_val_t{line_bytes}));
    }
    void deallocate(Value* values, std::size_t /*count*/) {
        ::operator delete (values, std::align_val_t{line_bytes});
    }
    friend bool operator==(LineAllocator, LineAllocator) = default;
};

// A LineVector starts on a cache line, so that a tile's row spans as few lines as it can.
template <class Value>
using LineVector = std::vector<Value, LineAllocator<Value>>;

}  // namespace scree
