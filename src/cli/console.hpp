#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

#include "scree/files.hpp"

namespace scree {

// Prints one line on standard output, and flushes it. Throws Error if it cannot be written.
void print_line(std::string_view line);
// Prints one line on standard error.
void complain(std::string_view kind, std::string_view message);

void report_warnings(const Loaded& loaded);

// The bar is shown on standard error, and only when that is a terminal.
class ProgressBar {
public:
    explicit ProgressBar(std::uint64_t total);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { erase(); }

    void update(std::uint64_t done);
    void erase();

private:
    std::uint64_t total_;
    bool on_terminal_;
    std::size_t shown_ = 0;  // characters
    std::chrono::steady_clock::time_point last_drawn_ = std::chrono::steady_clock::now();
};

}  // namespace scree
