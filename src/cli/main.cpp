#include <CLI/CLI.hpp>
#include <charconv>
#include <sstream>

#include "console.hpp"
#include "hourglass.hpp"
#include "limits.hpp"
#include "materials/material_facts.hpp"
#include "play.hpp"
#include "process.hpp"
#include "share/share_code.hpp"
#include "subcommands.hpp"
#include "threads/thread_pool.hpp"
#include "threads/worker_queue.hpp"
#include "views.hpp"

namespace scree {
namespace {

constexpr Names<Kernel, 2> kernel_names{{"auto", "portable"}};

// Accepts only decimal numbers: CLI11's own conversion reads 010 as 8, and -1 as a huge unsigned number.
template <class Whole>
Whole parse_whole(std::string_view text, Whole least, Whole most) {
    Whole value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || value < least || value > most) {
        throw Error(
            fmt::format("expected a whole number from {} to {}, found {}", least, most, in_quotes(text)));
    }
    return value;
}

Point parse_point(std::string text) {
    std::erase(text, ' ');
    const std::size_t comma = text.find(',');
    if (comma == std::string::npos) throw Error(fmt::format("expected X,Y, found {}", in_quotes(text)));
    return {parse_whole(text.substr(0, comma), 0, limits::world_side - 1),
            parse_whole(text.substr(comma + 1), 0, limits::world_side - 1)};
}

Rect parse_crop(std::string text) {
    if (std::ranges::count(text, ',') != 3)
        throw Error(fmt::format("expected X,Y,W,H, found {}", in_quotes(text)));
    std::erase(text, ' ');
    const std::size_t last = text.rfind(',');
    const std::size_t middle = text.rfind(',', last - 1);
    return Rect::at(parse_point(text.substr(0, middle)),
                    {parse_whole(text.substr(middle + 1, last - middle - 1), 1, limits::world_side),
                     parse_whole(text.substr(last + 1), 1, limits::world_side)});
}

using Reader = std::function<void(const std::string&)>;

CLI::Option* add(CLI::App& app, const std::string& name, const std::string& value, const std::string& help,
                 const Reader& read) {
    const auto read_each = [=](const CLI::results_t& texts) {
        for (const std::string& text : texts) as_usage(name, [&] { read(text); });
        return true;
    };
    return app.add_option(name, CLI::callback_t(read_each), help)->type_name(value);
}

template <class Target, class Whole>
Reader whole_into(Target& target, Whole least, Whole most) {
    return [&target, least, most](const std::string& text) { target = parse_whole(text, least, most); };
}

void add_tuning(CLI::App& app, Tuning& tuning) {
    add(app, "--threads", "T", "Threads to use; never changes the result",
        whole_into(tuning.threads, 1, limits::threads));
    add(app, "--kernel", "auto|portable", "Vector or plain code; never changes the result",
        [&](const std::string& text) { tuning.kernel = kernel_names.parse(text); });
    app.add_flag_callback(
        "--no-sleep", [&] { tuning.sleep = false; }, "Visit every tile; never changes the result");
}

CLI::App* add_run(CLI::App& app, RunOptions& options) {
    constexpr std::uint64_t zero = 0;
    CLI::App* run = app.add_subcommand("run", "Load a file, step it and write results, without a window");
    add(*run, "file", "FILE", "Any file that Scree opens, or a share code", [&](const std::string& text) {
        options.file = text;
    })->required();
    add(*run, "--ticks", "N", "Steps to take; 0, the default, only converts",
        whole_into(options.ticks, zero, limits::counter))
        ->excludes(run->add_flag("--to-end", options.to_end,
                                 "Step until the last command has run, as for a replay"));
    add(*run, "--seed", "S", "Replace the file's seed",
        whole_into(options.loading.seed, zero, limits::counter));
    add(*run, "--picture-material", "NAME", "Make a picture of this one material, in its own colours",
        [&](const std::string& text) { options.loading.picture_material = text; });
    add(*run, "--picture-size", "N", "Shrink a picture until neither side is over N cells",
        whole_into(options.loading.picture_side, 1, limits::world_side));
    add(*run, "--script", "FILE", "Run this Lua script in place of the scene's",
        [&](const std::string& text) { options.script = text; });
    run->add_flag("--solution", options.solution, "First build a puzzle's own solution");
    add_tuning(*run, options.tuning);
    add(*run, "--out", "FILE", "Write a .scree, .json, .png, .gif, .mp4 or .wav; repeatable",
        [&](const std::string& text) { check_run_output_name(options.outputs.emplace_back(text)); })
        ->take_all();
    add(*run, "--view", fmt::format("{}", fmt::join(view_names.spellings, "|")), "How pictures are drawn",
        [&](const std::string& text) { options.view = view_names.parse(text); });
    add(*run, "--scale", "K", "Pixels a cell in pictures",
        whole_into(options.scale, 1, std::numeric_limits<int>::max()));
    add(*run, "--crop", "X,Y,W,H", "The cells that pictures show",
        [&](const std::string& text) { options.crop = parse_crop(text); });
    run->add_flag("--signs", options.signs, "Show signs in pictures");
    run->add_flag("--stats", options.stats, "Print one line of JSON at the end");
    add(*run, "--every", "K", "Print it after every K ticks too; spaces the frames of a GIF or MP4",
        whole_into(options.every, zero + 1, limits::counter));
    add(*run, "--probe", "X,Y", "Add a cell to the stats; repeatable", [&](const std::string& text) {
        options.probes.push_back(parse_point(text));
    })->take_all();
    return run;
}

CLI::App* add_bench(CLI::App& app, BenchOptions& options) {
    CLI::App* bench = app.add_subcommand("bench", "Time scenes beside the textbook falling-sand loop");
    add(*bench, "files", "FILE", "Scenes to time in place of the built-in ones",
        [&](const std::string& text) { options.files.emplace_back(text); })
        ->expected(0, -1)
        ->allow_extra_args();
    add(*bench, "--ticks", "N", "Steps a run (300)",
        whole_into(options.ticks, std::uint64_t{1}, limits::counter));
    add(*bench, "--repeat", "N", "Runs to take the best of (3)", whole_into(options.repeats, 1, 1000));
    add(*bench, "--seed", "S", "Replace the scenes' seed, or choose the search's",
        whole_into(options.loading.seed, std::uint64_t{0}, limits::counter));
    bench->add_flag("--waits", options.waits,
                    "For named files too, time steps back and the frames during long work");
    CLI::Option* const search = bench
                                    ->add_flag("--search", options.search,
                                               "Scribble with every material, and rank the slowest scenes")
                                    ->excludes("files");
    add(*bench, "--tries", "N", "Search only so many scribbles",
        whole_into(options.tries, std::size_t{1}, std::size_t{1'000'000}))
        ->needs(search);
    add(*bench, "--keep", "DIR", "Write the slowest scribbles there as scenes", [&](const std::string& text) {
        options.keep = text;
    })->needs(search);
    bench->add_flag("--json", options.json, "Print JSON in place of a table");
    return bench;
}

CLI::App* add_hourglass(CLI::App& app, int& seconds, std::vector<std::filesystem::path>& outputs) {
    CLI::App* timer = app.add_subcommand("hourglass", "Open a sand timer, or write its scene");
    add(*timer, "duration", "DURATION", "From 10 s to 60 min, such as 90, 90s, 1:30 or 3m",
        [&](const std::string& text) { seconds = hourglass::parse_seconds(text); })
        ->required();
    add(*timer, "--out", "FILE", "Write a .scree, .json, .png or .gif, and open no window; repeatable",
        [&](const std::string& text) { check_output_name(outputs.emplace_back(text)); })
        ->take_all();
    return timer;
}

void open_game(PlayOptions options, const std::optional<std::filesystem::path>& file, bool errors_go_unseen) {
    constexpr int usual_picture_side = 960;  // cells
    std::optional<OpenedFile> opened;
    try {
        if (file) {
            opened = OpenedFile{
                is_share_code(*file) ? "" : *file,
                load(*file, {.materials = materials_at_start(options), .picture_side = usual_picture_side})};
            report_warnings(opened->contents);
        }
    } catch (const Error& error) {
        if (!errors_go_unseen) throw;
        complain("error", error.what());
        options.failure_to_open = error.what();
    }
    play(options, std::move(opened));
}

int run_command_line(std::vector<std::string> arguments) {
    CLI::App app("Scree, a falling-sand game. Without a subcommand it opens the game.", "scree");
    app.set_version_flag("--version", fmt::format("scree {} (engine {})", SCREE_VERSION, engine_version));
    app.require_subcommand(0, 1);
    app.allow_windows_style_options(false);  // A path may start with a slash on Windows too.

    PlayOptions playing{.tuning = {.threads = default_thread_count()}};
    std::optional<std::filesystem::path> file;
    add(app, "file", "FILE", "A file or a share code to open", [&](const std::string& text) { file = text; });
    add_tuning(app, playing.tuning);
    bool from_desktop = false;
    app.add_flag("--desktop", from_desktop, "If the file cannot be opened, say so in the window");

    app.add_flag("--embed", playing.is_embedded, "Show only the world and a small palette, and keep nothing");
    bool one_thread = false;
    app.add_flag("--main-thread", one_thread, "Start no threads: do all the work between frames");

    RunOptions running;
    running.tuning = playing.tuning;
    CLI::App* const run = add_run(app, running);
    BenchOptions benching;
    CLI::App* const bench = add_bench(app, benching);
    int seconds = 0;
    std::vector<std::filesystem::path> timer_outputs;
    CLI::App* const timer = add_hourglass(app, seconds, timer_outputs);
    std::filesystem::path to_share;
    CLI::App* const share = app.add_subcommand("share", "Print a file's share code");
    add(*share, "file", "FILE", "Any file that Scree opens", [&](const std::string& text) {
        to_share = text;
    })->required();
    bool list_as_json = false;
    CLI::App* const list = app.add_subcommand("materials", "List the materials");
    bool list_as_markdown = false;
    list->add_flag("--json", list_as_json, "Print JSON in place of a table")
        ->excludes(list->add_flag("--markdown", list_as_markdown, "Print the manual's catalogue page"));

    std::vector<std::string> folders;
    for (CLI::App* command : {&app, run, bench, share, list}) {
        add(*command, "--materials", "DIR", "Add a folder of material files; repeatable",
            [&](const std::string& text) { folders.push_back(text); })
            ->take_all();
    }

    try {
        std::ranges::reverse(arguments);  // CLI11 takes the arguments from the back.
        app.parse(arguments);
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        const int status = app.exit(request, text, text);
        write_to(Channel::Output, text.str());
        return status;
    } catch (const CLI::ParseError& error) {
        throw UsageError(fmt::format("{}; see scree --help", error.what()));
    }
    if (!app.get_subcommands().empty() && !app.parse_order().empty()) {
        throw UsageError("files and options go after the subcommand; see scree --help");
    }

    Catalogue materials = builtin_materials();
    for (const std::string& folder : folders) materials = with_material_folder(std::move(materials), folder);
    running.loading.materials = benching.loading.materials = playing.materials = materials;
    if (run->parsed()) {
        run_scene(running);
    } else if (bench->parsed()) {
        run_benchmark(benching);
    } else if (share->parsed()) {
        const Loaded loaded = load(to_share, {.materials = materials});
        report_warnings(loaded);
        print_line(share_code(loaded.sandbox));
    } else if (timer->parsed()) {
        for (const auto& output : timer_outputs) save(hourglass::make(seconds, materials), output);
        if (!timer_outputs.empty()) return 0;
        playing.user_folder = platform_user_folder();
        play_hourglass(playing, seconds);
    } else if (list_as_markdown) {
        const std::string page = catalogue_as_markdown(materials);
        print_line(std::string_view(page).substr(0, page.size() - 1));
    } else if (list->parsed()) {
        list_materials(materials, list_as_json);
    } else {
        WorkerQueue::allow_threads(!one_thread);
        if (one_thread) playing.tuning.threads = 1;
        if (!playing.is_embedded) playing.user_folder = platform_user_folder();
        open_game(playing, file, from_desktop || !is_connected(Channel::Errors));
    }
    return 0;
}

}  // namespace
}  // namespace scree

int main(int argc, char** argv) {
    try {
        return scree::run_command_line(scree::begin_process(argc, argv));
    } catch (const scree::UsageError& error) {
        scree::complain("error", error.what());
        return 2;
    } catch (const std::exception& error) {
        scree::complain("error", error.what());
        return 1;
    }
}
