#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "rect.hpp"
#include "scree/files.hpp"

namespace scree {

// Reports a command line that makes no sense, which ends in exit status 2.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Runs `work`, and treats any Error from it as wrong usage of `option`.
template <class Work>
auto as_usage(std::string_view option, Work work) {
    try {
        return work();
    } catch (const std::runtime_error& error) {
        throw UsageError(std::string(option) + ": " + error.what());
    }
}

struct RunOptions {
    std::filesystem::path file;
    LoadOptions loading;
    Tuning tuning;
    std::uint64_t ticks = 0;
    bool to_end = false;  // If set, the run ignores `ticks` and lasts until the last command.
    std::vector<std::filesystem::path> outputs;
    View view = View::Normal;
    int scale = 1;
    std::optional<Rect> crop;
    std::optional<std::filesystem::path> script;
    bool solution = false;
    bool signs = false;
    bool stats = false;
    std::optional<std::uint64_t> every;
    std::vector<Point> probes;
};

struct BenchOptions {
    std::vector<std::filesystem::path> files;
    LoadOptions loading;
    std::uint64_t ticks = 300;
    int repeats = 3;
    bool waits = false;
    bool search = false;
    std::optional<std::size_t> tries;           // The search tries only this many of its scribbles.
    std::optional<std::filesystem::path> keep;  // The slowest scribbles are written to this folder.
    bool json = false;
};

// Throws Error unless Scree writes this kind of file.
void check_output_name(const std::filesystem::path& file);
// Checks an output's name for `run`, which also writes videos.
void check_run_output_name(const std::filesystem::path& file);

void run_scene(RunOptions options);
void run_benchmark(const BenchOptions& options);
void list_materials(const Catalogue& materials, bool json);

}  // namespace scree
