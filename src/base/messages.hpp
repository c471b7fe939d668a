#pragma once

#include <fmt/core.h>

#include <new>
#include <string>
#include <string_view>
#include <vector>

#include "file_limits.hpp"
#include "limits.hpp"
#include "scree/error.hpp"
#include "text.hpp"

namespace scree {

// Runs `work`, and puts the name of a file or a place before any error from it.
template <class Work>
auto naming(std::string_view name, Work work) {
    try {
        return work();
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", printable(name), error.what()));
    } catch (const std::bad_alloc&) {
        throw Error(fmt::format("{}: out of memory", printable(name)));
    }
}

// Collects the warnings about one file.
class Warnings {
public:
    explicit Warnings(std::string_view file) : file_(printable(file)) {}

    [[nodiscard]] bool full() const { return lines_.size() >= limits::warnings; }
    [[nodiscard]] const std::vector<std::string>& lines() const { return lines_; }

    void add(std::string_view message) {
        if (full()) return;
        const bool last = lines_.size() + 1 == limits::warnings;
        lines_.push_back(fmt::format("{}: {}{}", file_, message, last ? " (no more are shown)" : ""));
    }

private:
    std::string file_;
    std::vector<std::string> lines_;
};

}  // namespace scree
