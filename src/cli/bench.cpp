#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <functional>

#include "assets.hpp"
#include "console.hpp"
#include "history.hpp"
#include "json_writer.hpp"
#include "motion/kernels.hpp"
#include "painter.hpp"
#include "plain_scan.hpp"
#include "subcommands.hpp"
#include "text.hpp"

namespace scree {
namespace {

struct Subject {
    std::filesystem::path name;
    std::function<Loaded()> load;
};

// A frame of the game on two threads: the step, the keyframe if one is due, and drawing with light.
struct Frames {
    double draw = 0;  // the mean
    double percentile_99 = 0;
    double worst = 0;
};

// In milliseconds.
struct Timing {
    std::optional<double> plain;
    double one_thread = 0;
    double two_threads = 0;
    Frames frames;
};

template <class Work>
double milliseconds_for(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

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
    const double spent = milliseconds_for([&] {
        for (std::uint64_t tick = 0; tick < ticks; ++tick) sandbox.step();
    });
    return spent / static_cast<double>(ticks);
}

Frames time_frames(Sandbox start, std::uint64_t ticks) {
    start.tune({.threads = 2});
    History history(std::move(start));
    Sandbox& sandbox = history.sandbox();
    std::optional<Painter> painter;
    const auto draw = [&] {
        if (!painter || !painter->suits(sandbox.world(), {})) painter.emplace(sandbox.world(), Look{});
        painter->catch_up(sandbox.world(), sandbox.threads());
    };
    draw();  // the picture that opening the file shows
    std::vector<double> frames;
    double drawing = 0;
    for (std::uint64_t tick = 0; tick < ticks; ++tick) {
        frames.push_back(milliseconds_for([&] {
            history.step();
            drawing += milliseconds_for(draw);
        }));
    }
    std::ranges::sort(frames);
    return {drawing / static_cast<double>(ticks), frames[(frames.size() * 99 + 99) / 100 - 1], frames.back()};
}

// They take turns and each keeps its best, so that a busy moment on the machine favours none of them.
Timing measure(const Subject& subject, const BenchOptions& options) {
    const Loaded start = subject.load();
    report_warnings(start);
    ProgressBar progress(static_cast<std::uint64_t>(options.repeats));
    Timing best;
    for (int repeat = 0; repeat < options.repeats; ++repeat) {
        const Timing now{time_plain_scan(start.sandbox, options.ticks),
                         time_engine(subject.load().sandbox, 1, options.ticks),
                         time_engine(subject.load().sandbox, 2, options.ticks),
                         time_frames(subject.load().sandbox, options.ticks)};
        best = repeat == 0
                   ? now
                   : Timing{std::min(best.plain, now.plain), std::min(best.one_thread, now.one_thread),
                            std::min(best.two_threads, now.two_threads),
                            std::ranges::min(best.frames, now.frames, {}, &Frames::percentile_99)};
        progress.update(static_cast<std::uint64_t>(repeat) + 1);
    }
    return best;
}

constexpr std::string_view columns = "{:<12} {:>10} {:>9} {:>9} {:>10} {:>6} {:>8} {:>10} {:>8}";

std::string table_row(std::string_view name, const Timing& timing) {
    const auto time = [](double ms) { return fmt::format("{:.3f}", ms); };
    return fmt::format(
        columns, name, timing.plain ? time(*timing.plain) : "-", time(timing.one_thread),
        timing.plain ? fmt::format("{:.1f}x", *timing.plain / timing.one_thread) : "-",
        time(timing.two_threads), fmt::format("{:.2f}x", timing.one_thread / timing.two_threads),
        time(timing.frames.draw), time(timing.frames.percentile_99), time(timing.frames.worst));
}

JsonOut json_row(std::string_view name, const Timing& timing) {
    return {{"scene", name},
            {"plain_ms", timing.plain ? JsonOut(*timing.plain) : JsonOut()},
            {"step_ms", timing.one_thread},
            {"speedup", timing.plain ? JsonOut(*timing.plain / timing.one_thread) : JsonOut()},
            {"two_thread_ms", timing.two_threads},
            {"two_thread_speedup", timing.one_thread / timing.two_threads},
            {"draw_ms", timing.frames.draw},
            {"frame_p99_ms", timing.frames.percentile_99},
            {"frame_worst_ms", timing.frames.worst}};
}

}  // namespace

void run_benchmark(const BenchOptions& options) {
    if (!options.json) {
        print_line(fmt::format("Milliseconds a tick over {} ticks, best of {}; {} kernel.\n", options.ticks,
                               options.repeats, vector_kernel_name()));
        print_line(fmt::format(columns, "scene", "plain scan", "1 thread", "vs plain", "2 threads", "vs 1",
                               "drawing", "99% frame", "worst"));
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
