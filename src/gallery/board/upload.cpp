#include "upload.hpp"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <iostream>

#include "pictures.hpp"
#include "process.hpp"
#include "save/byte_parts.hpp"
#include "save/codecs.hpp"
#include "save/save_file.hpp"
#include "scree/files.hpp"
#include "scripts/scripts.hpp"
#include "share/dependencies.hpp"
#include "subprocess.hpp"
#include "text.hpp"

namespace scree::gallery {
namespace {

constexpr unsigned most_seconds = 10;
constexpr rlim_t most_memory = rlim_t{1} << 30;

std::string checked_text(std::string_view what, const std::string& text, std::size_t longest) {
    std::string plain;
    for (const std::string& line : lines_of(text))
        plain += (plain.empty() ? "" : what == "description" ? "\n" : " ") + printable(line);
    if (code_points(plain) > longest)
        throw Refusal(400, fmt::format("a {} has {} characters at most", what, longest));
    return plain;
}

unsigned marks_of(const Sandbox& sandbox) {
    const std::vector<TimedCommand> later = sandbox.pending();
    const auto runs_lua = [](const TimedCommand& each) {
        return std::holds_alternative<Script>(each.command) || std::holds_alternative<Evaluate>(each.command);
    };
    std::vector<std::string> used = materials_to_come(sandbox, later);
    for (const auto& [name, cells] : sandbox.counts()) used.push_back(name);
    const auto bit = [](Mark mark, bool is_set) { return is_set ? 1U << static_cast<unsigned>(mark) : 0; };
    return bit(Mark::Script, sandbox.world().script.exists() || std::ranges::any_of(later, runs_lua)) |
           bit(Mark::Puzzle, sandbox.about().puzzle != nullptr) |
           bit(Mark::Materials, !dependencies_of(used, sandbox.materials()).empty());
}

void limit_this_process() {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    alarm(most_seconds);
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
#ifndef SCREE_SANITIZED  // A sanitizer reserves terabytes.
    const rlimit memory{most_memory, most_memory};
    setrlimit(RLIMIT_AS, &memory);
#endif
    give_way(5);
    forbid_scripts();
}

}  // namespace

Upload upload_of(const Sandbox& sandbox) {
    const About& about = sandbox.about();
    return {{.title = checked_text("title", about.title.empty() ? "Untitled" : about.title, 100),
             .author = checked_text("name", about.author, 60),
             .description = checked_text("description", about.description, 2000),
             .marks = marks_of(sandbox)},
            encode_png(thumbnail(sandbox.world(), 2 * thumbnail_side))};
}

// The report is a list of parts: a cause of refusal, or else an empty one and the findings.
void report_on_upload() {
    limit_this_process();
    std::string report;
    try {
        const std::string save(std::istreambuf_iterator<char>(std::cin), {});
        if (!looks_like_save(save)) throw Error("this is not a .scree file");
        const auto [entry, picture] = upload_of(load_bytes(save, "the scene").sandbox);
        for (const std::string& part : {std::string(), entry.title, entry.author, entry.description,
                                        std::to_string(entry.marks), picture})
            append_part(report, part);
    } catch (const Error& error) {
        append_part(report, error.what());
    } catch (const std::bad_alloc&) {
        append_part(report, fmt::format("the scene needs more than {} MiB to open", most_memory >> 20U));
    }
    write_to(Channel::Output, report);
}

Upload check_upload(std::string_view save) {
    Subprocess checker("/proc/self/exe", {"check"}, {});
    std::string report;
    try {
        checker.feed(std::as_bytes(std::span(save)));
        report = checker.finish(most_upload_bytes);
    } catch (const Error&) {
        throw Refusal(400, fmt::format("the scene could not be opened within {} s and {} MiB", most_seconds,
                                       most_memory >> 20U));
    }
    const std::vector<std::string_view> parts = take_parts(report);
    const auto part = [&](std::size_t index) { return std::string(parts.at(index)); };
    if (!part(0).empty()) throw Refusal(400, part(0));
    return {{.title = part(1),
             .author = part(2),
             .description = part(3),
             .marks = static_cast<unsigned>(std::stoi(part(4)))},
            part(5)};
}

}  // namespace scree::gallery
