#include <chrono>
#include <cmath>

#include "console.hpp"
#include "disk.hpp"
#include "json_writer.hpp"
#include "messages.hpp"
#include "pictures.hpp"
#include "subcommands.hpp"

namespace scree {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

void check_input_survives(const RunOptions& options) {
    for (const auto& output : options.outputs) {
        // An export would replace the scene's commands and comments with the cells that they drew.
        std::error_code absent;
        if (extension_of(options.file) == ".json" &&
            std::filesystem::equivalent(output, options.file, absent)) {
            throw UsageError(
                fmt::format("--out {}: this would overwrite the scene being run", output.string()));
        }
    }
}

// Before the first tick, so that a long run does not end in an error that could have been seen coming.
void check_against_world(const RunOptions& options, const Sandbox& sandbox) {
    if (options.ticks > limits::counter - sandbox.tick()) {
        throw UsageError(fmt::format("--ticks: this would pass the last tick, {}", limits::counter));
    }
    for (const Point probe : options.probes) as_usage("--probe", [&] { return &sandbox.material_at(probe); });
    for (const auto& output : options.outputs) {
        if (extension_of(output) == ".png") {
            as_usage("--scale", [&] { return checked_picture_size(sandbox.size(), options.scale); });
        }
        naming(output.string(), [&] { check_writable(output); });
    }
}

std::string stats_line(const Sandbox& sandbox, const std::vector<Point>& probes, Milliseconds step) {
    JsonOut stats = {{"tick", sandbox.tick()},
                     {"width", sandbox.size().width},
                     {"height", sandbox.size().height},
                     {"hash", fmt::format("{:016x}", sandbox.hash())},
                     {"counts", sandbox.counts()},
                     {"awake", sandbox.awake()},
                     {"step_ms", std::stod(fmt::format("{:.5g}", step.count()))},
                     {"bodies", sandbox.bodies()},
                     {"probes", JsonOut::array()}};
    for (const Point at : probes) {
        stats["probes"].push_back({{"x", at.x},
                                   {"y", at.y},
                                   {"material", sandbox.material_at(at).name},
                                   {"temperature", std::round(sandbox.temperature_at(at) * 100) / 100},
                                   {"pressure", std::round(sandbox.pressure_at(at) * 1000) / 1000 + 0.0},
                                   {"charged", sandbox.is_charged(at)}});
    }
    return stats.dump();
}

}  // namespace

void check_output_name(const std::filesystem::path& file) {
    const std::string extension = extension_of(file);
    if (extension != ".scree" && extension != ".json" && extension != ".png") {
        throw Error(fmt::format("{}: the name must end in .scree, .json or .png", file.string()));
    }
}

void run_scene(RunOptions options) {
    check_input_survives(options);
    if (const auto& name = options.loading.picture_material)
        as_usage("--picture-material",
                 [&] { return MaterialTable(options.loading.materials).substance_of(*name); });
    Loaded loaded = load(options.file, options.loading);
    report_warnings(loaded);
    Sandbox& sandbox = loaded.sandbox;
    if (options.to_end && !sandbox.pending().empty())
        options.ticks = sandbox.pending().back().tick - sandbox.tick();
    check_against_world(options, sandbox);
    sandbox.tune(options.tuning);

    ProgressBar progress(options.ticks);
    Milliseconds spent{};
    const auto print_stats = [&](std::uint64_t done) {
        progress.erase();
        print_line(stats_line(sandbox, options.probes, done > 1 ? spent / (done - 1) : Milliseconds{}));
    };
    for (std::uint64_t done = 1; done <= options.ticks; ++done) {
        const auto start = std::chrono::steady_clock::now();
        sandbox.step();
        // The first tick visits every tile, to learn which can sleep.
        if (done > 1) spent += std::chrono::steady_clock::now() - start;
        if (options.every && done % *options.every == 0 && done < options.ticks) print_stats(done);
        progress.update(done);
    }
    if (options.stats || options.every || !options.probes.empty()) print_stats(options.ticks);
    progress.erase();
    for (const std::string& notice : sandbox.take_notices())
        complain("warning", fmt::format("{}: {}", options.file.string(), notice));

    for (const auto& output : options.outputs) {
        if (extension_of(output) == ".png") {
            save_png(draw(sandbox, options.view, options.scale), output);
        } else {
            save(sandbox, output);
        }
    }
}

}  // namespace scree
