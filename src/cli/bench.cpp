#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "assets.hpp"
#include "bench_sizes.hpp"
#include "console.hpp"
#include "history.hpp"
#include "json_writer.hpp"
#include "motion/kernels.hpp"
#include "painter.hpp"
#include "plain_scan.hpp"
#include "save_file.hpp"
#include "stopwatch.hpp"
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
    // Of the world as the run leaves it, in memory.
    double save = 0;
    double load = 0;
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

Frames time_frames(Sandbox start, std::uint64_t ticks) {
    start.tune({.threads = 2});
    History history(std::move(start));
    Sandbox& sandbox = history.sandbox_to_draw();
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

Timing time_once(const Subject& subject, const BenchOptions& options) {
    Timing timing;
    Sandbox sandbox = subject.load().sandbox;
    timing.plain = time_plain_scan(sandbox, options.ticks);
    sandbox = subject.load().sandbox;  // as fresh in the cache as for two threads
    timing.one_thread = milliseconds_a_tick(sandbox, 1, options.ticks);
    sandbox = subject.load().sandbox;
    timing.two_threads = milliseconds_a_tick(sandbox, 2, options.ticks);
    std::string bytes;
    timing.save = milliseconds_for([&] { bytes = write_save(sandbox); });
    timing.load = milliseconds_for([&] { load_bytes(bytes, "the save", options.loading); });
    timing.frames = time_frames(subject.load().sandbox, options.ticks);
    return timing;
}

// They take turns and each keeps its best, so that a busy moment on the machine favours none of them.
Timing measure(const Subject& subject, const BenchOptions& options) {
    report_warnings(subject.load());
    ProgressBar progress(static_cast<std::uint64_t>(options.repeats));
    Timing best;
    for (int repeat = 0; repeat < options.repeats; ++repeat) {
        const Timing now = time_once(subject, options);
        best = repeat == 0 ? now
                           : Timing{std::min(best.plain, now.plain),
                                    std::min(best.one_thread, now.one_thread),
                                    std::min(best.two_threads, now.two_threads),
                                    std::ranges::min(best.frames, now.frames, {}, &Frames::percentile_99),
                                    std::min(best.save, now.save),
                                    std::min(best.load, now.load)};
        progress.update(static_cast<std::uint64_t>(repeat) + 1);
    }
    return best;
}

constexpr std::string_view columns = "{:<12} {:>10} {:>9} {:>9} {:>10} {:>6} {:>8} {:>10} {:>8} {:>6} {:>6}";

std::string table_row(std::string_view name, const Timing& timing) {
    const auto time = [](double ms) { return fmt::format("{:.3f}", ms); };
    return fmt::format(columns, name, timing.plain ? time(*timing.plain) : "-", time(timing.one_thread),
                       timing.plain ? fmt::format("{:.1f}x", *timing.plain / timing.one_thread) : "-",
                       time(timing.two_threads),
                       fmt::format("{:.2f}x", timing.one_thread / timing.two_threads),
                       time(timing.frames.draw), time(timing.frames.percentile_99), time(timing.frames.worst),
                       fmt::format("{:.0f}", timing.save), fmt::format("{:.0f}", timing.load));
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
            {"frame_worst_ms", timing.frames.worst},
            {"save_ms", timing.save},
            {"load_ms", timing.load}};
}

void add_sizes(const BenchOptions& options, JsonOut& report) {
    if (!options.json) print_line("\nworld        small pour  avalanche");
    for (const auto& [size, pour, avalanche] : time_sizes(options)) {
        report["sizes"].push_back(
            {{"width", size.width}, {"height", size.height}, {"pour_ms", pour}, {"avalanche_ms", avalanche}});
        if (!options.json)
            print_line(fmt::format("{}x{} {:>13.4f} {:>10.3f}", size.width, size.height, pour, avalanche));
    }
}

}  // namespace

void run_benchmark(const BenchOptions& options) {
    if (!options.json) {
        print_line(fmt::format("Milliseconds a tick over {} ticks, best of {}; {} kernel.\n", options.ticks,
                               options.repeats, vector_kernel_name()));
        print_line(fmt::format(columns, "scene", "plain scan", "1 thread", "vs plain", "2 threads", "vs 1",
                               "drawing", "99% frame", "worst", "save", "load"));
    }
    JsonOut rows = JsonOut::array();
    for (const Subject& subject : subjects_of(options)) {
        const std::string name = printable(subject.name.stem().string());
        const Timing timing = measure(subject, options);
        rows.push_back(json_row(name, timing));
        if (!options.json) print_line(table_row(name, timing));
    }
    JsonOut report = {{"ticks", options.ticks}, {"kernel", vector_kernel_name()}, {"scenes", rows}};
    if (options.files.empty()) add_sizes(options, report);
    if (options.json) print_line(report.dump());
}

}  // namespace scree
