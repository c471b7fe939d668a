#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "raw_files.hpp"
#include "scree/error.hpp"

namespace scree {

// Searches the PATH, skipping relative folders.
std::optional<std::filesystem::path> find_program(std::string_view name);

// Runs another program without a shell. It writes to temporary files, which are deleted with this object.
class Subprocess {
public:
    // Given this argument, the program can open its output as an ordinary file and seek in it.
    static constexpr const char* output_name = "/dev/stdout";

    // After `stop`, a call that has to wait throws Error.
    Subprocess(const std::filesystem::path& program, std::vector<std::string> arguments,
               std::stop_token stop);
    Subprocess(const Subprocess&) = delete;
    Subprocess& operator=(const Subprocess&) = delete;
    // Ends the program, if it is still running.
    ~Subprocess();

    // `feed` and `finish` throw Error if the program fails, quoting its first line of error output.
    void feed(std::span<const std::byte> bytes);
    // Closes the program's input, waits for it to end, and returns the start of its output.
    std::string finish(std::size_t most_bytes);

    [[nodiscard]] std::uintmax_t output_bytes() const;

private:
    struct Running;  // Each platform defines its own.

    [[nodiscard]] Error failure_to_start(std::error_code cause) const;
    void give_up_if_stopped() const;
    void check_status(long long status) const;
    [[noreturn]] void fail_as_unread();
    // Waits for the program to end, and throws Error unless it succeeded.
    void wait();

    std::string name_;
    std::stop_token stop_;
    std::unique_ptr<Running> running_;
    RawFile output_;
    RawFile complaints_;
};

}  // namespace scree
