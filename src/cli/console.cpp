#include "console.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "process.hpp"
#include "scree/error.hpp"
#include "text.hpp"

namespace scree {

void print_line(std::string_view line) {
    if (!write_to(Channel::Output, std::string(line) + '\n')) {
        throw Error("standard output: cannot write: " + std::generic_category().message(errno));
    }
}

void complain(std::string_view kind, std::string_view message) {
    write_to(Channel::Errors, fmt::format("scree: {}: {}\n", kind, printable(message)));
}

void report_warnings(const Loaded& loaded) {
    for (const std::string& warning : loaded.warnings) complain("warning", warning);
}

ProgressBar::ProgressBar(std::uint64_t total) : total_(total), on_terminal_(is_terminal(Channel::Errors)) {}

void ProgressBar::update(std::uint64_t done) {
    constexpr std::chrono::milliseconds interval{100};
    constexpr std::uint64_t width = 30;  // characters
    if (!on_terminal_ || std::chrono::steady_clock::now() - last_drawn_ < interval) return;
    last_drawn_ = std::chrono::steady_clock::now();
    const std::string bar =
        fmt::format("\r[{:<{}}] {} of {}", std::string(static_cast<std::size_t>(done * width / total_), '#'),
                    width, done, total_);
    shown_ = bar.size();
    write_to(Channel::Errors, bar);
}

void ProgressBar::erase() {
    if (shown_ > 0) write_to(Channel::Errors, '\r' + std::string(std::exchange(shown_, 0), ' ') + '\r');
}

}  // namespace scree
