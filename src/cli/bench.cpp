#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "assets.hpp"
#include "bench_search.hpp"
#include "bench_sizes.hpp"
#include "bench_waits.hpp"
#include "console.hpp"
#include "history.hpp"
#include "json/json_writer.hpp"
#include "motion/kernels.hpp"
#include "names.hpp"
#include "painter.hpp"
#include "plain_scan.hpp"
#include "save/save_file.hpp"
#include "sound_track.hpp"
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
    double sound = 0;  // the mean, of listening and mixing
};

// This is a scene's busiest second on one thread.
struct Moving {
    double tick = 0;
    std::optional<double> plain;  // The plain scan took this long over the same ticks.
    PassCosts passes{};
    PassCosts serial{};

    [[nodiscard]] double serial_share() const {
        return std::reduce(serial.begin(), serial.end()) / std::reduce(passes.begin(), passes.end());
    }
};

// These are all in milliseconds.
struct Timing {
    std::optional<double> plain;
    double one_thread = 0;
    double two_threads = 0;
    Moving moving;
    double worst_tick = 0;
    Frames frames;
    // These are of the world as the run leaves it, in memory.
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
    SoundTrack track;
    double sounding = 0;
    for (std::uint64_t tick = 0; tick < ticks; ++tick) {
        frames.push_back(milliseconds_for([&] {
            history.step();
            drawing += milliseconds_for(draw);
        }));
        sounding += milliseconds_for([&] { track.after_tick(sandbox.world(), Rect::of(sandbox.size())); });
    }
    std::ranges::sort(frames);
    return {drawing / static_cast<double>(ticks), frames[(frames.size() * 99 + 99) / 100 - 1], frames.back(),
            sounding / static_cast<double>(ticks)};
}

Timing time_once(const Subject& subject, const BenchOptions& options) {
    Timing timing;
    Sandbox sandbox = subject.load().sandbox;
    const std::vector<double> plain = time_plain_scan(sandbox, options.ticks);
    sandbox = subject.load().sandbox;  // as fresh in the cache as for two threads
    const TimedRun run = time_run(sandbox, 1, options.ticks);
    const Stretch busiest = busiest_second(run.ticks);
    timing.one_thread = mean_of(run.ticks);
    timing.moving = {
        mean_of(run.ticks, busiest), {}, mean_of(run.passes, busiest), mean_of(run.serial, busiest)};
    timing.worst_tick = std::ranges::max(run.ticks);
    if (!plain.empty()) {
        timing.plain = mean_of(plain);
        timing.moving.plain = mean_of(plain, busiest);
    }
    sandbox = subject.load().sandbox;
    timing.two_threads = mean_of(time_run(sandbox, 2, options.ticks).ticks);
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
        const Moving& quicker = std::ranges::min(best.moving, now.moving, {}, &Moving::tick);
        best = repeat == 0 ? now
                           : Timing{std::min(best.plain, now.plain),
                                    std::min(best.one_thread, now.one_thread),
                                    std::min(best.two_threads, now.two_threads),
                                    Moving{quicker.tick, std::min(best.moving.plain, now.moving.plain),
                                           quicker.passes, quicker.serial},
                                    std::min(best.worst_tick, now.worst_tick),
                                    std::ranges::min(best.frames, now.frames, {}, &Frames::percentile_99),
                                    std::min(best.save, now.save),
                                    std::min(best.load, now.load)};
        progress.update(static_cast<std::uint64_t>(repeat) + 1);
    }
    return best;
}

struct Result {
    std::string scene;
    Timing timing;
};

std::optional<double> speedup(std::optional<double> plain, double own) {
    return plain ? std::optional(*plain / own) : std::nullopt;
}

// Each row is the scene's name and then its figures.
template <class Figures>
void print_table(std::string_view title, std::span<const std::string_view> headings,
                 std::span<const Result> results, Figures figures) {
    print_line(fmt::format("\n{}\n{:<18}{:>11}", title, "scene", fmt::join(headings, "")));
    for (const Result& result : results)
        print_line(fmt::format("{:<18}{:>11}", result.scene, fmt::join(figures(result.timing), "")));
}

void print_tables(std::span<const Result> results, double budget) {
    using Words = std::vector<std::string_view>;
    using Figures = std::vector<std::string>;
    const auto time = [](std::optional<double> ms) { return ms ? fmt::format("{:.3f}", *ms) : "-"; };
    const auto times = [](std::optional<double> ratio) {
        return ratio ? fmt::format("{:.2f}x", *ratio) : "-";
    };
    print_table("While it moves: the busiest second, on one thread",
                Words{"tick", "vs plain", "budgets", "serial", "worst tick"}, results,
                [&](const Timing& timing) {
                    return Figures{
                        time(timing.moving.tick), times(speedup(timing.moving.plain, timing.moving.tick)),
                        fmt::format("{:.2f}", timing.moving.tick / budget),
                        fmt::format("{:.0f}%", 100 * timing.moving.serial_share()), time(timing.worst_tick)};
                });
    print_table("The passes in that second", Engine::pass_names(), results, [&](const Timing& timing) {
        Figures figures;
        std::ranges::transform(timing.moving.passes, std::back_inserter(figures), time);
        return figures;
    });
    print_table("The mean of the whole run", Words{"plain scan", "1 thread", "vs plain", "2 threads", "vs 1"},
                results, [&](const Timing& timing) {
                    return Figures{time(timing.plain), time(timing.one_thread),
                                   times(speedup(timing.plain, timing.one_thread)), time(timing.two_threads),
                                   times(timing.one_thread / timing.two_threads)};
                });
    print_table("Frames and files", Words{"drawing", "sound", "99% frame", "worst", "save", "load"}, results,
                [&](const Timing& timing) {
                    return Figures{time(timing.frames.draw),           time(timing.frames.sound),
                                   time(timing.frames.percentile_99),  time(timing.frames.worst),
                                   fmt::format("{:.0f}", timing.save), fmt::format("{:.0f}", timing.load)};
                });
}

JsonOut json_row(const Result& result) {
    const Timing& timing = result.timing;
    const auto or_null = [](std::optional<double> value) { return value ? JsonOut(*value) : JsonOut(); };
    return {{"scene", result.scene},
            {"plain_ms", or_null(timing.plain)},
            {"step_ms", timing.one_thread},
            {"speedup", or_null(speedup(timing.plain, timing.one_thread))},
            {"moving_ms", timing.moving.tick},
            {"moving_speedup", or_null(speedup(timing.moving.plain, timing.moving.tick))},
            {"passes_ms", json_of(timing.moving.passes)},
            {"serial_ms", json_of(timing.moving.serial)},
            {"serial_share", timing.moving.serial_share()},
            {"worst_tick_ms", timing.worst_tick},
            {"two_thread_ms", timing.two_threads},
            {"two_thread_speedup", timing.one_thread / timing.two_threads},
            {"draw_ms", timing.frames.draw},
            {"sound_ms", timing.frames.sound},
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

void add_skies(const BenchOptions& options, JsonOut& report) {
    if (!options.json)
        print_line(
            fmt::format("\nDrawing, by sky\n{:<18}{:>11}", "scene", fmt::join(sky_names.spellings, "")));
    for (const Subject& subject : subjects_of(options)) {
        const std::string scene = subject.name.stem().string();
        if (scene != "avalanche" && scene != "inferno" && scene != "blast") continue;
        JsonOut row = {{"scene", scene}};
        std::vector<double> times;
        for (const std::string_view sky : sky_names.spellings) {
            Sandbox sandbox = subject.load().sandbox;
            sandbox.apply(SettingsChange{.sky = sky_names.parse(sky)});
            row[fmt::format("{}_ms", sky)] =
                times.emplace_back(time_frames(std::move(sandbox), options.ticks).draw);
        }
        report["skies"].push_back(row);
        if (!options.json) print_line(fmt::format("{:<18}{:>11.3f}", scene, fmt::join(times, "")));
    }
}

// Of the built-in scenes, only the heaviest is timed so, since this takes real time.
void add_waits(const BenchOptions& options, double budget, JsonOut& report) {
    if (!options.json)
        print_line(fmt::format(
            "\nWaiting, on two threads, in budgets: a step back, and the longest frame\n{:<18}{:>11}",
            "scene",
            fmt::join({"first step", "mean step", "worst step", "seek", "undo", "save", "load"}, "")));
    for (const Subject& subject : subjects_of(options)) {
        if (options.files.empty() && subject.name.stem() != "blast") continue;
        const auto [first, mean, worst, seek, undo, save, load] = time_waits(subject.load(), options);
        const std::string scene = printable(subject.name.stem().string());
        report["waits"].push_back({{"scene", scene},
                                   {"first_step_back_ms", first},
                                   {"step_back_ms", mean},
                                   {"worst_step_back_ms", worst},
                                   {"seek_frame_ms", seek},
                                   {"undo_frame_ms", undo},
                                   {"save_frame_ms", save},
                                   {"load_frame_ms", load}});
        std::vector budgets{first, mean, worst, seek, undo, save, load};
        for (double& each : budgets) each /= budget;
        if (!options.json) print_line(fmt::format("{:<18}{:>11.2f}", scene, fmt::join(budgets, "")));
    }
}

}  // namespace

void run_benchmark(const BenchOptions& options) {
    const double budget = time_budget(options.ticks, options.repeats);
    JsonOut report = {{"ticks", options.ticks}, {"kernel", vector_kernel_name()}, {"budget_ms", budget}};
    if (!options.json) {
        print_line(
            fmt::format("Milliseconds a tick over {} ticks, best of {}; {} kernel. The budget is {:.2f}.",
                        options.ticks, options.repeats, vector_kernel_name(), budget));
    }
    if (options.search) {
        search_for_slow_scenes(options, budget, report);
    } else {
        std::vector<Result> results;
        for (const Subject& subject : subjects_of(options)) {
            results.push_back({printable(subject.name.stem().string()), measure(subject, options)});
            report["scenes"].push_back(json_row(results.back()));
        }
        if (!options.json) print_tables(results, budget);
        if (options.files.empty() || options.waits) add_waits(options, budget, report);
        if (options.files.empty()) add_skies(options, report);
        if (options.files.empty()) add_sizes(options, report);
    }
    if (options.json) print_line(report.dump());
}

}  // namespace scree
