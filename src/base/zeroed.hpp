#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>

#include "process.hpp"

namespace scree {

// Holds an array of zeros, which takes no memory until it is written.
template <class Value>
class Zeroed {
public:
    Zeroed() = default;
    explicit Zeroed(std::ptrdiff_t count)
        : values_(static_cast<Value*>(std::calloc(static_cast<std::size_t>(count), sizeof(Value)))) {
        if (!values_) throw std::bad_alloc();
        prefer_large_pages(values_.get(), static_cast<std::size_t>(count) * sizeof(Value));
    }

    Value& operator[](std::ptrdiff_t index) { return values_.get()[index]; }
    const Value& operator[](std::ptrdiff_t index) const { return values_.get()[index]; }

private:
    struct Free {
        void operator()(Value* values) const { std::free(values); }
    };
    std::unique_ptr<Value, Free> values_;
};

}  // namespace scree
