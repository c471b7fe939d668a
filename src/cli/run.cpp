#include <chrono>
#include <cmath>

#include "components/script_component.hpp"
#include "console.hpp"
#include "disk.hpp"
#include "json/json_writer.hpp"
#include "messages.hpp"
#include "puzzle.hpp"
#include "save/save_file.hpp"
#include "scripts/scripts.hpp"
#include "share/picture_save.hpp"
#include "share/share_code.hpp"
#include "sound_track.hpp"
#include "stopwatch.hpp"
#include "subcommands.hpp"
#include "video/frame_encoder.hpp"
#include "video/framer.hpp"
#include "video/wav_file.hpp"

namespace scree {
namespace {

bool is_wav(const std::filesystem::path& file) {
    return extension_of(file) == ".wav";
}

bool will_hold_world(const RunOptions& options, const std::filesystem::path& output) {
    const std::optional<RecordFormat> format = record_format_of(output);
    return (!format && !is_wav(output)) || (format == RecordFormat::Png && !options.crop);
}

// An export would replace a scene's commands and comments, or a picture's pixels, with the cells that they
// gave.
void check_input_survives(const RunOptions& options) {
    for (const auto& output : options.outputs) {
        std::error_code absent;
        if (!std::filesystem::equivalent(output, options.file, absent)) continue;
        const std::string bytes = naming(output.string(), [&] { return read_file(output); });
        if (will_hold_world(options, output) &&
            (looks_like_save(bytes) || naming(output.string(), [&] { return save_in_picture(bytes); })))
            continue;
        throw UsageError(fmt::format("--out {}: this would overwrite the scene being run", output.string()));
    }
}

// Returns the format of an output that takes frames all through the run.
std::optional<RecordFormat> moving_format_of(const std::filesystem::path& file) {
    const std::optional<RecordFormat> format = record_format_of(file);
    return format == RecordFormat::Png ? std::nullopt : format;
}

Framing framing_for(const RunOptions& options, Size world) {
    return {
        world, options.crop.value_or(Rect::of(world)), options.scale, {.view = options.view}, options.signs};
}

Pace pace_for(const RunOptions& options) {
    return {.ticks_a_frame = options.every.value_or(Pace{}.ticks_a_frame)};
}

// Checks before the first tick, so that a long run does not end in an error that could have been foreseen.
void check_against_world(const RunOptions& options, const Sandbox& sandbox) {
    if (options.ticks > limits::counter - sandbox.tick()) {
        throw UsageError(fmt::format("--ticks: this would pass the last tick, {}", limits::counter));
    }
    for (const Point probe : options.probes) as_usage("--probe", [&] { return &sandbox.material_at(probe); });
    const Framing framing = framing_for(options, sandbox.size());
    as_usage("--crop", [&] { framing.check_crop(); });
    for (const auto& output : options.outputs) {
        if (const auto format = record_format_of(output))
            as_usage("--scale", [&] { check_frame_size(*format, framing.size()); });
        if (moving_format_of(output))
            as_usage("--ticks", [&] { check_frame_count(pace_for(options).frames_in(options.ticks)); });
        if (is_wav(output)) as_usage("--ticks", [&] { check_wav_length(options.ticks); });
        naming(output.string(), [&] { check_writable(output); });
    }
}

// Writes the run's GIFs, videos and sounds. Their frames are at the ticks that `--every` prints.
class MovingOutputs {
public:
    MovingOutputs(const RunOptions& options, Size world)
        : framer_(framing_for(options, world)), pace_(pace_for(options)) {
        for (const auto& file : options.outputs) {
            const auto format = moving_format_of(file);
            if (is_wav(file)) wavs_.push_back(file);
            if (is_wav(file) || format == RecordFormat::Mp4) sound_.emplace();
            if (!format) continue;
            outputs_.emplace_back(file, naming(file.string(), [&] {
                                      return make_encoder(*format, framer_.framing().size(), options.scale,
                                                          pace_);
                                  }));
            if (format == RecordFormat::Gif && pace_.ticks_a_frame == 1) {
                complain("warning", fmt::format("{}: a GIF shows 50 frames a second at most, so this one "
                                                "lasts a fifth longer than the run",
                                                file.string()));
            }
        }
    }

    [[nodiscard]] bool is_due(std::uint64_t done) const { return done % pace_.ticks_a_frame == 0; }

    void listen(const World& world) {
        if (!sound_) return;
        const std::span<const std::int16_t> fresh =
            sound_->after_tick(world, framer_.framing().view_of(world.size()));
        if (!wavs_.empty()) samples_.insert(samples_.end(), fresh.begin(), fresh.end());
        for (const auto& output : outputs_)
            naming(output.first.string(), [&] { output.second->add_sound(fresh); });
    }

    void add_frame(Sandbox& sandbox, std::uint64_t done) {
        if (outputs_.empty()) return;
        const Picture& frame = framer_.draw(sandbox);
        for (const auto& output : outputs_)
            naming(output.first.string(), [&] { output.second->add(frame, done); });
    }

    void write() {
        for (const auto& file : wavs_) naming(file.string(), [&] { write_file(file, encode_wav(samples_)); });
        for (const auto& output : outputs_)
            naming(output.first.string(), [&] { write_file(output.first, output.second->finish()); });
    }

private:
    Framer framer_;
    Pace pace_;
    std::optional<SoundTrack> sound_;
    std::vector<std::filesystem::path> wavs_;
    std::vector<std::int16_t> samples_;
    std::vector<std::pair<std::filesystem::path, std::unique_ptr<FrameEncoder>>> outputs_;
};

// The scene may have resized the world since the crop was checked.
Picture final_picture(const RunOptions& options, Sandbox& sandbox) {
    if (!options.crop && !options.signs) return draw(sandbox, options.view, options.scale);
    const Framing framing = framing_for(options, sandbox.size());
    as_usage("--crop", [&] { framing.check_crop(); });
    return Framer(framing).draw(sandbox);
}

void add_script_stats(const ScriptState& script, JsonOut& stats) {
    if (script.exists() || !script.data.view().empty()) stats["state"] = state_as_json(script);
    if (!script.error.empty()) stats["script_error"] = script.error;
    if (script.outcome != Outcome::None) stats["outcome"] = outcome_names.of(script.outcome);
    if (script.score) stats["score"] = *script.score;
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
                     {"actors", JsonOut::array()},
                     {"probes", JsonOut::array()}};
    for (const auto& [kind, x, y, health] : sandbox.actors())
        stats["actors"].push_back({{"kind", kind}, {"x", x}, {"y", y}, {"health", health}});
    if (const auto& puzzle = sandbox.about().puzzle) stats["solved"] = is_solved(*puzzle, sandbox.world());
    add_script_stats(sandbox.world().script, stats);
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
    if (extension != ".scree" && extension != ".json" && extension != ".png" && extension != ".gif") {
        throw Error(fmt::format("{}: the name must end in .scree, .json, .png or .gif", file.string()));
    }
}

void check_run_output_name(const std::filesystem::path& file) {
    if (extension_of(file) != ".scree" && extension_of(file) != ".json" && !record_format_of(file) &&
        !is_wav(file))
        throw Error(
            fmt::format("{}: the name must end in .scree, .json, .png, .gif, .mp4 or .wav", file.string()));
}

void run_scene(RunOptions options) {
    check_input_survives(options);
    if (const auto& name = options.loading.picture_material)
        as_usage("--picture-material",
                 [&] { return MaterialIndex::of(options.loading.materials)->substance_of(*name); });
    if (const auto& file = options.script)
        options.loading.script = naming(file->string(), [&] { return tidy_source(read_file(*file)); });
    Loaded loaded = load(options.file, options.loading);
    report_warnings(loaded);
    Sandbox& sandbox = loaded.sandbox;
    if (options.solution) {
        const auto& puzzle = sandbox.about().puzzle;
        if (!puzzle || puzzle->solution.empty())
            throw UsageError("--solution: this is no puzzle, or has none");
        build_solution(*puzzle, sandbox.world(), [&](const Paint& step) { sandbox.apply(step); });
    }
    if (options.to_end && !sandbox.pending().empty())
        options.ticks = sandbox.pending().back().tick - sandbox.tick();
    check_against_world(options, sandbox);
    sandbox.tune(options.tuning);

    MovingOutputs moving(options, sandbox.size());
    ProgressBar progress(options.ticks);
    Milliseconds spent{};
    const auto print_stats = [&](std::uint64_t done) {
        progress.erase();
        print_line(stats_line(sandbox, options.probes, done > 1 ? spent / (done - 1) : Milliseconds{}));
    };
    const auto pass_on_prints = [&] {
        for (const std::string& line : std::exchange(sandbox.world().printed, {})) {
            progress.erase();
            complain("script", line);
        }
    };
    pass_on_prints();
    for (std::uint64_t done = 1; done <= options.ticks; ++done) {
        const auto start = std::chrono::steady_clock::now();
        sandbox.step();
        // The first tick visits every tile, to learn which can sleep.
        if (done > 1) spent += std::chrono::steady_clock::now() - start;
        moving.listen(sandbox.world());
        pass_on_prints();
        if (options.every && done % *options.every == 0 && done < options.ticks) print_stats(done);
        if (moving.is_due(done) && done < options.ticks) moving.add_frame(sandbox, done);
        progress.update(done);
    }
    moving.add_frame(sandbox, options.ticks);
    if (options.stats || options.every || !options.probes.empty()) print_stats(options.ticks);
    progress.erase();
    const std::string name = is_share_code(options.file) ? "share code" : options.file.string();
    for (const std::string& notice : sandbox.take_notices())
        complain("warning", fmt::format("{}: {}", name, notice));

    for (const auto& output : options.outputs) {
        if (extension_of(output) == ".png" && !will_hold_world(options, output)) {
            // The picture carries no save, which would give away what was cut off.
            save_png(final_picture(options, sandbox), output);
        } else if (extension_of(output) == ".png") {
            save_png(final_picture(options, sandbox), sandbox, output);
        } else if (!moving_format_of(output) && !is_wav(output)) {
            save(sandbox, output);
        }
    }
    moving.write();
}

}  // namespace scree
