#include <fmt/chrono.h>
#include <sodium.h>

#include <CLI/CLI.hpp>
#include <csignal>

#include "disk.hpp"
#include "http/routes.hpp"
#include "http/server.hpp"
#include "messages.hpp"
#include "process.hpp"
#include "raw_files.hpp"
#include "store/schema.hpp"
#include "text.hpp"

namespace scree::gallery {
namespace {

namespace fs = std::filesystem;

struct Options {
    std::string data = user_data_folder() / "scree-gallery";
    std::string database;
    std::string address = "127.0.0.1";
    std::uint16_t port = 8420;
    bool is_bare = false;
    Site site{.game = fs::read_symlink("/proc/self/exe").parent_path() / "../web/site"};
    Rules rules;
};

void add_options(CLI::App& app, Options& options) {
    app.option_defaults()->always_capture_default();
    app.add_option("--data", options.data, "The folder for the SQLite database");
    app.add_option("--database", options.database, "A postgresql:// URL, to use in place of that")
        ->envname("SCREE_GALLERY_DATABASE");
    app.add_option("--listen", options.address, "The address to listen on; 0.0.0.0 opens it to others");
    app.add_option("--port", options.port, "The port; 0 is any that is free");
    app.add_option("--name", options.site.name, "The heading of the web pages");
    app.add_option("--url", options.site.url, "Where visitors reach it, for previews in chat programs");
    app.add_option("--web", options.site.game, "The folder of the browser build");
    app.add_flag("--trust-proxy", options.site.trusts_proxy, "Take a visitor's address from X-Forwarded-For");
    app.add_flag("--no-examples", options.is_bare, "Do not stock a new gallery");
    const CLI::Range likely(0, 100'000'000);
    app.add_option("--scenes-an-hour", options.rules.publications,
                   "For a key; an address may do ten times as much")
        ->check(likely);
    app.add_option("--votes-an-hour", options.rules.votes, "Likewise")->check(likely);
    app.add_option("--reports-an-hour", options.rules.reports, "Likewise")->check(likely);
    app.add_option("--scenes-a-key", options.rules.scenes_a_key, "The most that one key may have")
        ->check(likely);
    app.add_option("--storage", options.rules.storage_mib, "The most that all scenes may take, in MiB")
        ->check(likely);
    app.add_option("--clock", options.rules.clock, "Hold the time at so many seconds since 1970, for tests");
}

std::string place_of(const Options& options, bool may_be_new) {
    if (is_postgres_url(options.database)) return options.database;
    if (!options.database.empty()) throw Error("--database: expected a URL that starts with postgresql://");
    const fs::path file = fs::absolute(options.data) / "gallery.sqlite";
    if (!may_be_new && !exists(file))
        throw Error(
            fmt::format("there is no gallery in {}; name its folder with --data", printable(options.data)));
    naming(options.data, [&] { make_folder(file.parent_path()); });
    return file;
}

void serve(Options options, Board& board) {
    if (!exists(options.site.game / "index.html")) options.site.game.clear();
    if (options.site.url.ends_with('/')) options.site.url.pop_back();
    if (!options.is_bare) board.stock_with_examples();
    // The server's threads inherit this mask, which leaves the signals to this one.
    sigset_t stops;
    sigemptyset(&stops);
    for (const int stop : {SIGINT, SIGTERM}) sigaddset(&stops, stop);
    pthread_sigmask(SIG_BLOCK, &stops, nullptr);
    std::signal(SIGPIPE, SIG_IGN);
    const Server server(options.address, options.port, most_upload_bytes,
                        [&](const Request& request) { return answer(request, board, options.site); });
    const bool is_ipv6 = options.address.find(':') != std::string::npos;
    write_to(Channel::Output,
             fmt::format("The gallery is at http://{}:{}/\n",
                         is_ipv6 ? '[' + options.address + ']' : options.address, server.port()));
    int received = 0;
    sigwait(&stops, &received);
}

void print_scenes(Board& board, const std::string& status, std::int64_t most) {
    for (const auto& [entry, reports] :
         board.survey(status.empty() ? std::nullopt : std::optional(status_names.parse(status)), most))
        write_to(Channel::Output, fmt::format("{}\t{}\t{:%F}\t{} votes\t{} reports\t{}\t{}\n", entry.id,
                                              status_names.of(entry.status), fmt::gmtime(entry.published),
                                              entry.votes, reports, entry.title, entry.author));
}

int run_gallery(int count, char** arguments) {
    CLI::App app("A board of Scree scenes. Without a subcommand it serves them.", "scree-gallery");
    app.require_subcommand(0, 1)->fallthrough();
    Options options;
    add_options(app, options);
    std::function<void(Board&, Database&)> work = [&](Board& board, Database& /*database*/) {
        serve(options, board);
    };
    const auto command = [&](const char* name, const char* help, const decltype(work)& does) {
        return app.add_subcommand(name, help)->callback([&work, does] { work = does; });
    };
    Id id = 0;
    std::string word;
    std::int64_t most = 100;
    CLI::App* const list = command("list", "List the newest scenes",
                                   [&](Board& board, Database&) { print_scenes(board, word, most); });
    list->add_option("status", word, "Only those that are shown, restored, held or hidden");
    list->add_option("--most", most, "How many")->check(CLI::PositiveNumber);
    for (const auto& [name, help, status] :
         {std::tuple{"hide", "Hide a scene", Status::Hidden},
          {"approve", "Show a scene that was held", Status::Shown},
          {"restore", "Show a scene for good, whatever is reported", Status::Restored}})
        command(name, help, [&id, to = status](Board& board, Database&) { board.set_status(id, to); })
            ->add_option("id", id)
            ->required();
    command("ban", "Ban the key and address that published a scene, and hide that key's",
            [&](Board& board, Database&) { board.set_ban(id, true); })
        ->add_option("id", id)
        ->required();
    command("unban", "Lift that ban", [&](Board& board, Database&) { board.set_ban(id, false); })
        ->add_option("id", id)
        ->required();
    command("hold", "Hold new scenes until they are approved",
            [&](Board& board, Database&) { board.set_holding(word == "on"); })
        ->add_option("state", word)
        ->required()
        ->check(CLI::IsMember({"on", "off"}));
    command("backup", "Copy the gallery, while it runs, to an SQLite file or a postgresql:// URL",
            [&](Board&, Database& from) {
                Database to(is_postgres_url(word) ? word : fs::absolute(word).string());
                copy_gallery(from, to);
            })
        ->alias("copy")
        ->add_option("place", word)
        ->required();
    const CLI::App* const check = app.add_subcommand("check")->group("");
    try {
        app.parse(count, arguments);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    if (check->parsed()) {
        report_on_upload();
        return 0;
    }
    if (sodium_init() < 0) throw Error("cannot start libsodium");
    Database database(place_of(options, app.get_subcommands().empty()));
    Board board(database, options.rules);
    work(board, database);
    return 0;
}

}  // namespace
}  // namespace scree::gallery

int main(int argc, char** argv) {
    try {
        return scree::gallery::run_gallery(argc, argv);
    } catch (const std::exception& error) {
        scree::write_to(scree::Channel::Errors,
                        fmt::format("scree-gallery: error: {}\n", scree::printable(error.what())));
        return 1;
    }
}
