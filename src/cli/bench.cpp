#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <functional>

#include "assets.hpp"
#include "console.hpp"
#include "json_writer.hpp"
#include "motion/kernels.hpp"
#include "plain_scan.hpp"
#include "subcommands.hpp"
#include "text.hpp"

namespace scree {
namespace {

struct Subject {
    std::filesystem::path name;
    std::function<Loaded()> load;
};

// In milliseconds a tick.
struct Timing {
    std::optional<double> plain;
    double one_thread = 0;
    double two_threads = 0;
};

std::vector<Subject> subjects_of(const BenchOptions& options) {
    std::vector<Subject> subjects;
    for (const auto& file : options.files)
        subjects.push_back({file, [&] { return load(file, options.loading); }});
    if (!subjects.empty()) return subjects;
    for (const assets::File& file : assets::bench_scenes()) {
        subjects.push_back({file.name, [&] { return load_bytes(file.bytes, file.name, options.loading); }});
    }
    return subjects;
}

double time_engine(Sandbox sandbox, int threads, std::uint64_t ticks) {
    sandbox.tune({.threads = threads});
    const auto start = std::chrono::steady_clock::now();
    for (std::uint64_t tick = 0; tick < ticks; ++tick) sandbox.step();
    const std::chrono::duration<double, std::milli> spent = std::chrono::steady_clock::now() - start;
    return spent.count() / static_cast<double>(ticks);
}

// The three take turns and each keeps its best, so that a busy moment on the machine favours none of them.
Timing measure(const Subject& subject, const BenchOptions& options) {
    const Loaded start = subject.load();
    report_warnings(start);
    ProgressBar progress(static_cast<std::uint64_t>(options.repeats));
    Timing best;
    for (int repeat = 0; repeat < options.repeats; ++repeat) {
        const Timing now{time_plain_scan(start.sandbox, options.ticks),
                         time_engine(subject.load().sandbox, 1, options.ticks),
                         time_engine(subject.load().sandbox, 2, options.ticks)};
        best = repeat == 0
                   ? now
                   : Timing{std::min(best.plain, now.plain), std::min(best.one_thread, now.one_thread),
                            std::min(best.two_threads, now.two_threads)};
        progress.update(static_cast<std::uint64_t>(repeat) + 1);
    }
    return best;
}

constexpr std::string_view columns = "{:<14} {:>10} {:>10} {:>9} {:>10} {:>9}";

std::string table_row(std::string_view name, const Timing& timing) {
    const auto time = [](double ms) { return fmt::format("{:.3f}", ms); };
    return fmt::format(columns, name, timing.plain ? time(*timing.plain) : "-", time(timing.one_thread),
                       timing.plain ? fmt::format("{:.1f}x", *timing.plain / timing.one_thread) : "-",
                       time(timing.two_threads),
                       fmt::format("{:.2f}x", timing.one_thread / timing.two_threads));
}

JsonOut json_row(std::string_view name, const Timing& timing) {
    return {{"scene", name},
            {"plain_ms", timing.plain ? JsonOut(*timing.plain) : JsonOut()},
            {"step_ms", timing.one_thread},
            {"speedup", timing.plain ? JsonOut(*timing.plain / timing.one_thread) : JsonOut()},
            {"two_thread_ms", timing.two_threads},
            {"two_thread_speedup", timing.one_thread / timing.two_threads}};
}

}  // namespace

void run_benchmark(const BenchOptions& options) {
    if (!options.json) {
        print_line(fmt::format("Milliseconds a tick over {} ticks, best of {}; {} kernel.\n", options.ticks,
                               options.repeats, vector_kernel_name()));
        print_line(fmt::format(columns, "scene", "plain scan", "1 thread", "vs plain", "2 threads", "vs 1"));
    }
    JsonOut rows = JsonOut::array();
    for (const Subject& subject : subjects_of(options)) {
        const std::string name = printable(subject.name.stem().string());
        const Timing timing = measure(subject, options);
        rows.push_back(json_row(name, timing));
        if (!options.json) print_line(table_row(name, timing));
    }
    if (options.json) {
        print_line(
            JsonOut{{"ticks", options.ticks}, {"kernel", vector_kernel_name()}, {"scenes", rows}}.dump());
    }
}

}  // namespace scree
