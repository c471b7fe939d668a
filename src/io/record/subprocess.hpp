#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

// All that recording asks of the operating system.
namespace scree {

// In the PATH, leaving out folders that depend on the current one.
std::optional<std::filesystem::path> find_program(std::string_view name);

// Another program, started without a shell. What it writes goes to files that have no name, so nothing is
// left behind however either program ends.
class Subprocess {
public:
    // A name by which the program can open its output as an ordinary file, to seek in it.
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
    // Ends its input, waits for it, and returns its output.
    std::string finish();

    [[nodiscard]] std::uintmax_t output_bytes() const;

private:
    struct Close {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };
    using Stream = std::unique_ptr<std::FILE, Close>;

    void give_up_if_stopped() const;
    // Throws Error unless it ends well.
    void wait();

    std::string name_;
    std::stop_token stop_;
    Stream input_;
    Stream output_;
    Stream complaints_;
    int id_ = 0;  // none once it has ended
};

}  // namespace scree
