// This half of the file service writes the open world.
#include <fmt/core.h>

#include "disk.hpp"
#include "game.hpp"
#include "messages.hpp"
#include "pictures.hpp"
#include "save/save_file.hpp"
#include "scene/replay.hpp"
#include "scene/scene.hpp"
#include "share/picture_save.hpp"

namespace scree {
namespace {

struct SaveOrder {
    Moment moment;
    Look look;  // Only a picture needs the look.
    std::filesystem::path file;
    std::optional<std::uint64_t> expected;  // The file is left alone unless it has this digest.
    std::optional<std::uint64_t> written{};
};

// NOLINTNEXTLINE(performance-unnecessary-value-param): a job outlives its caller's arguments.
Job carry_out(std::shared_ptr<SaveOrder> order) {
    constexpr double rebuilt = 0.15;  // These are rough shares of the whole time.
    constexpr double encoded = 0.9;
    std::optional<Sandbox> contents;
    for (Job job = order->moment.rebuild_into(contents); job.resume();) co_yield job.progress() * rebuilt;
    const std::string name = order->file.string();
    const std::string extension = extension_of(order->file);
    std::string bytes;
    if (extension == ".png") {
        bytes = naming(
            name, [&] { return write_picture_save(picture_of(contents->world(), order->look), *contents); });
    } else if (extension == ".json") {
        bytes = naming(name, [&] { return write_scene(*contents, contents->pending()); });
    } else {
        for (Job job = write_save_into(bytes, *contents); naming(name, [&] { return job.resume(); });)
            co_yield rebuilt + job.progress() * (encoded - rebuilt);
    }
    co_yield encoded;
    if (naming(name, [&] { return write_file_if_unchanged(order->file, bytes, order->expected); }))
        order->written = digest_of(bytes);
}

// Returns `stem`, with a number after it if the folder already has such a file.
std::string free_name(const std::filesystem::path& folder, const std::string& stem,
                      const std::string& extension) {
    std::string name = stem + extension;
    std::error_code absent;
    for (int number = 2; exists(folder / name, absent); ++number)
        name = fmt::format("{} {}{}", stem, number, extension);
    return name;
}

}  // namespace

bool FileService::waits_for_save(std::function<void()> then) {
    if (after_save_) after_save_->push_back(std::move(then));
    return after_save_.has_value();
}

void FileService::end_save() {
    const auto waiting = std::exchange(after_save_, std::nullopt);
    // A dialog means that the save has a question or has failed, and the player must see that first.
    for (const std::function<void()>& then : waiting.value_or(std::vector<std::function<void()>>())) {
        if (!game_.dialogs.is_open()) then();
    }
}

void FileService::save() {
    if (waits_for_save([this] { save(); })) return;
    const Document& document = game_.documents.current();
    if (!document.may_overwrite) return choose_file_to_save();
    write(document.file, /*forced=*/false, game_.dialogs.failure("Cannot save"));
}

void FileService::choose_file_to_save(FileChooser::Mode mode, const std::string& extension) {
    if (waits_for_save([=, this] { choose_file_to_save(mode, extension); })) return;
    const Documents& documents = game_.documents;
    std::string name =
        documents.has_file() ? documents.current().file.stem().string() : file_name_for(documents.name());
    if (mode == FileChooser::Mode::Replay) name += " replay";
    if (game_.dialogs.shows<OverwriteQuestion>()) name += " copy";
    // Someone who accepts what is offered must not replace other work.
    const bool is_own = documents.is_own_file(folder_ / (name + extension));
    FileChooser chooser(mode, folder_, is_own ? name + extension : free_name(folder_, name, extension));
    chooser.extension = extension;
    game_.dialogs.show(std::move(chooser));
}

void FileService::overwrite() {
    write(std::get<OverwriteQuestion>(game_.dialogs.current()).file, /*forced=*/true,
          game_.dialogs.failure("Cannot save"));
}

void FileService::write(const std::filesystem::path& file, bool forced, const Failure& failed) {
    // A picture holds the world too, but Save does not go on writing to it.
    const bool is_picture = extension_of(file) == ".png";
    const bool guarded = !forced && !is_picture && game_.documents.is_own_file(file);
    const auto order =
        std::make_shared<SaveOrder>(SaveOrder{game_.documents.signed_moment(), game_.look_for_files(), file,
                                              guarded ? game_.documents.current().digest : std::nullopt});
    const History& history = game_.world.history();
    game_.world.end_step();
    // Play goes on during a plain Save. One that answers a dialog has the player's attention.
    const bool answers = game_.dialogs.is_open();
    const auto done = [this, order, is_picture, answers, id = history.document(), version = history.version(),
                       partial = history.has_later_edits()] {
        if (order->written) {
            if (!is_picture)
                game_.documents.note_saved(id, partial ? std::nullopt : std::optional(version), order->file,
                                           *order->written);
            folder_ = order->file.parent_path();
            note_recent(game_.preferences.recent_files, order->file.string());
            game_.notices.reply(
                "Saved " + printable((has_fixed_folder_ ? order->file.filename() : order->file).string()) +
                (partial ? ", without the edits that come later on the timeline." : ""));
        } else if (id == game_.documents.current_id()) {
            game_.dialogs.show(OverwriteQuestion{order->file});
        } else {
            game_.dialogs.fail("Cannot save",
                               printable(order->file.string()) + ": another program has changed it");
        }
        end_save();
        if (order->written && answers) discard_edits();
    };
    after_save_.emplace();
    game_.tasks.start(queue_, carry_out(order),
                      {.label = "Saving " + shortened(file.filename().string(), 40),
                       .failed =
                           [this, failed](const std::string& cause) {
                               failed(cause);
                               end_save();
                           },
                       .done = done,
                       .cancelled =
                           [this] {
                               after_save_.reset();
                               game_.notices.reply("Nothing was saved.");
                           },
                       .blocks = answers,
                       .writes = true});
}

void FileService::write_replay(const std::filesystem::path& file, const Failure& failed) {
    const auto work = [replay = game_.world.history().replay(), file] {
        save_replay(replay, file);
        return replay.ticks();
    };
    const auto done = [this, file](std::uint64_t ticks) {
        game_.notices.reply(fmt::format("Saved a replay of {} ticks as {}", ticks, printable(file.string())));
        note_recent(game_.preferences.recent_files, file.string());
        game_.dialogs.close();
    };
    game_.tasks.start(queue_, work, done, {.label = "Saving the replay", .failed = failed, .writes = true});
}

void FileService::autosave(std::chrono::nanoseconds elapsed) {
    if (game_.documents.has_unsaved_edits()) {
        autosave_.keep(game_.world, game_.mode().rules().is_built_at_the_start,
                       game_.documents.current().file, elapsed);
    } else {
        autosave_.forget();
    }
    game_.notices.warn(cannot_autosave() ? "Cannot autosave: " + autosave_.problem() : "");
}

}  // namespace scree
