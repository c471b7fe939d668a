#include "console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <iostream>
#include <system_error>
#include <utility>

#include "scree/error.hpp"
#include "text.hpp"

namespace scree {

void print_line(std::string_view line) {
    if (!(std::cout << line << '\n' << std::flush)) {
        throw Error("standard output: cannot write: " + std::generic_category().message(errno));
    }
}

void complain(std::string_view kind, std::string_view message) {
    std::cerr << fmt::format("scree: {}: {}\n", kind, printable(message));
}

void report_warnings(const Loaded& loaded) {
    for (const std::string& warning : loaded.warnings) complain("warning", warning);
}

ProgressBar::ProgressBar(std::uint64_t total) : total_(total), on_terminal_(isatty(STDERR_FILENO) != 0) {}

void ProgressBar::update(std::uint64_t done) {
    constexpr std::chrono::milliseconds interval{100};
    constexpr std::uint64_t width = 30;  // characters
    if (!on_terminal_ || std::chrono::steady_clock::now() - last_drawn_ < interval) return;
    last_drawn_ = std::chrono::steady_clock::now();
    showing_ = true;
    std::cerr << fmt::format("\r[{:<{}}] {} of {}", std::string(done * width / total_, '#'), width, done,
                             total_);
}

void ProgressBar::erase() {
    if (std::exchange(showing_, false)) std::cerr << "\r\x1b[K";
}

}  // namespace scree
