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

// In the PATH, leaving out folders that depend on the current one.
std::optional<std::filesystem::path> find_program(std::string_view name);

// Another program, started without a shell. It writes to temporary files, which go when this does.
class Subprocess {
public:
    // An argument by which the program can open its output as an ordinary file, to seek in it.
    static constexpr const char* output_name = "/dev/stdout";

    // After `stop`, a call that has to wait throws Error.
    Subprocess(const std::filesystem::path& program, std::vector<std::string> arguments,
               std::stop_token stop);
    Subprocess(const Subprocess&) = delete;
    Subprocess& operator=(const Subprocess&) = delete;
    // Ends the program, if it is still running.
    ~Subprocess();

    // Both throw Error if the program fails, with the first thing that it complained of.
    void feed(std::span<const std::byte> bytes);
    // Ends its input, waits for it, and returns the start of its output.
    std::string finish(std::size_t most_bytes);

    [[nodiscard]] std::uintmax_t output_bytes() const;

private:
    struct Running;  // as each system has it

    [[nodiscard]] Error failure_to_start(std::error_code cause) const;
    void give_up_if_stopped() const;
    void check_status(long long status) const;
    [[noreturn]] void fail_as_unread();
    // Throws Error unless it ends well.
    void wait();

    std::string name_;
    std::stop_token stop_;
    std::unique_ptr<Running> running_;
    RawFile output_;
    RawFile complaints_;
};

}  // namespace scree
