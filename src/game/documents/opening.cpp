// This half of the file service brings in other worlds.
#include <fmt/core.h>

#include "actions/record_actions.hpp"
#include "disk.hpp"
#include "game.hpp"
#include "import/import.hpp"
#include "messages.hpp"

namespace scree {

namespace fs = std::filesystem;

namespace {

constexpr const char* cannot_open = "Cannot open that file";

fs::path starting_folder(const fs::path& user_folder) {
    std::error_code gone;
    fs::path current = fs::current_path(gone);
    // A desktop starts programs in the root or the home folder.
    if (current.has_relative_path() && current != home_folder()) return current;
    if (user_folder.empty()) return home_folder();
    try {
        make_folder(user_folder / "saves");
        return user_folder / "saves";
    } catch (const Error&) {
        return home_folder();  // The autosave and the settings will say what is wrong.
    }
}

std::string opening_label(const LibraryItem& item) {
    return "Opening " + shortened(item.built_in != nullptr ? item.name : item.file.filename().string(), 40);
}

}  // namespace

FileService::FileService(Game& game)
    : game_(game),
      autosave_(game.options.user_folder),
      folder_(starting_folder(game.options.user_folder)),
      has_fixed_folder_(game.options.browser.has_value()) {}

FileService::~FileService() {
    if (quitting_) autosave_.forget();
}

void FileService::unless_edits_would_be_lost(std::function<void()> proceed) {
    const auto again = [this, proceed] { unless_edits_would_be_lost(proceed); };
    if (waits_for_save(again)) return;
    if (game_.material_editor.has_unsaved_draft()) return game_.material_editor.leave(again);
    game_.editor.interrupt();
    game_.script_editor.flush();
    game_.dialogs.hold_up(std::move(proceed));
    if (game_.documents.has_unsaved_edits()) {
        game_.dialogs.show(UnsavedQuestion{});
    } else {
        discard_edits();
    }
}

void FileService::discard_edits() {
    given_up_ = game_.world.history().version();
    game_.dialogs.close_and_proceed();
}

void FileService::quit() {
    if (game_.material_editor.has_unsaved_draft()) return game_.material_editor.leave([this] { quit(); });
    if (game_.capture.can_cancel() && !game_.dialogs.shows<RecordingQuestion>())
        return game_.dialogs.show(RecordingQuestion{});
    unless_edits_would_be_lost([this] { quitting_ = true; });
}

void FileService::adopt(Loaded loaded, const fs::path& file, std::string_view scratch_of) {
    game_.mode().leave_scratch();
    std::error_code ignored;
    const fs::path whole = file.empty() ? file : fs::absolute(file, ignored);
    game_.editor.selection.drop();
    game_.probes = {};
    std::shared_ptr<const HomeWorld> home = game_.outing.home_from_here();
    // Writing over a text scene would lose its comments and commands, so that takes a question.
    game_.documents.open({.file = whole,
                          .may_overwrite = extension_of(file) == ".scree" &&
                                           (!has_fixed_folder_ || whole.parent_path() == folder_),
                          .digest = loaded.digest,
                          .scratch_of = scratch_of},
                         std::move(loaded.sandbox), "Open");
    if (scratch_of.empty()) game_.outing.begin(std::move(home));
    game_.camera.fit();
    game_.world.speed_doublings = 0;
    game_.frame_budget.start_afresh();
    if (!whole.empty()) {
        if (!has_fixed_folder_) folder_ = whole.parent_path();
        note_recent(game_.preferences.recent_files, whole.string());
    }
    game_.notices.reply(shortened(game_.world.about().description, 200));
    game_.pilot.after_opening();
    game_.mode().after_opening();
    if (loaded.report && !loaded.warnings.empty()) return game_.dialogs.show(ImportSummary{loaded.report});
    game_.dialogs.show(
        loaded.warnings.empty() ? Dialog() : Message{"Opened, with warnings", std::move(loaded.warnings)});
}

void FileService::open_first_example() {
    adopt(items_of(assets::scenes()).front().load(game_.options.materials));
}

void FileService::new_world(Size size) {
    unless_edits_would_be_lost([this, size] {
        game_.dialogs.attempt("Cannot make that world", [&] {
            adopt({Sandbox(size, game_.options.materials), {}});
        });
    });
}

void FileService::load(const LibraryItem& item, const Failure& failed,
                       const std::function<void(Loaded)>& done) {
    game_.tasks.start(queue_, [item, materials = game_.options.materials] { return item.load(materials); },
                      done, {opening_label(item), failed});
}

void FileService::open(const LibraryItem& item) {
    const auto open_it = [this, item] {
        load(item, game_.dialogs.failure(cannot_open), [this, item](Loaded loaded) {
            adopt(std::move(loaded), item.file);
            if (item.built_in != nullptr) game_.world.paused = game_.mode().rules().is_built_at_the_start;
        });
    };
    if (item.built_in == nullptr)
        return offer_picture(item.file, [this, open_it] { unless_edits_would_be_lost(open_it); });
    if (game_.mode().has_done_its_job() && !game_.documents.has_file() &&
        !game_.material_editor.has_unsaved_draft())
        return open_it();
    unless_edits_would_be_lost(open_it);
}

void FileService::choose_file_to_open() {
    if (game_.options.browser) return game_.options.browser->pick_file();
    unless_edits_would_be_lost(
        [this] { game_.dialogs.show(FileChooser(FileChooser::Mode::Open, folder_, "")); });
}

void FileService::use_chosen(const fs::path& file) {
    const FileChooser::Mode mode = std::get<FileChooser>(game_.dialogs.current()).mode();
    const Failure failed = [this](const std::string& cause) {
        auto* const chooser = std::get_if<FileChooser>(&game_.dialogs.current());
        if (chooser == nullptr) return game_.dialogs.fail("Cannot use that file", cause);
        chooser->to_overwrite.reset();
        chooser->problem = cause;
    };
    if (mode == FileChooser::Mode::Save) return write(file, /*forced=*/false, failed);
    if (mode == FileChooser::Mode::Replay) return write_replay(file, failed);
    if (mode == FileChooser::Mode::Open) {
        // A controller or a changed material file can edit the world behind the dialog.
        if (game_.documents.has_unsaved_edits() && game_.world.history().version() != given_up_)
            return open(file);
        return read_picture(file, /*may_lose_edits=*/true, failed, [this, file, failed] {
            load({.name = {}, .file = file}, failed,
                 [this, file](Loaded loaded) { adopt(std::move(loaded), file); });
        });
    }
    try {
        folder_ = file.parent_path();
        record_to(game_, file);
    } catch (const Error& error) {
        failed(error.what());
    }
}

void FileService::revert() {
    if (waits_for_save([this] { revert(); })) return;
    const Document& document = game_.documents.current();
    load(
        {.name = {}, .file = document.file}, game_.dialogs.failure("Cannot revert"),
        [this, document](Loaded loaded) {
            if (loaded.digest == document.digest) {
                game_.documents.revert(std::move(loaded.sandbox));
            } else {
                // Undo then leads to a document that still knows that the file holds someone else's work.
                game_.documents.open(
                    {.file = document.file, .may_overwrite = document.may_overwrite, .digest = loaded.digest},
                    std::move(loaded.sandbox), "Revert");
            }
            game_.notices.reply("Back to the file as it was saved. Undo brings your edits back.");
        });
}

void FileService::offer_picture(const fs::path& file, const std::function<void()>& otherwise) {
    read_picture(file, /*may_lose_edits=*/false, game_.dialogs.failure(cannot_open), otherwise);
}

void FileService::read_picture(const fs::path& file, bool may_lose_edits, const Failure& failed,
                               const std::function<void()>& otherwise) {
    const auto read = [file] {
        return naming(file.string(), [&] { return read_plain_picture(read_file(file)); });
    };
    const auto offer = [this, file, may_lose_edits, otherwise](std::optional<Picture> picture) {
        if (!picture) return otherwise();
        game_.mode().leave_scratch();  // A stamp needs a world to go into.
        PictureForm form(printable(file.stem().string()), std::move(*picture), game_.options.materials,
                         game_.world.size());
        form.may_lose_edits = may_lose_edits;
        std::error_code ignored;
        if (!has_fixed_folder_) folder_ = fs::absolute(file, ignored).parent_path();
        game_.dialogs.hold_up(nullptr);
        game_.dialogs.show(std::move(form));
    };
    game_.tasks.start(queue_, read, offer, {opening_label({.name = {}, .file = file}), failed});
}

void FileService::use_picture() {
    const PictureForm form = std::get<PictureForm>(game_.dialogs.current());
    const auto make = [this, form](const char* heading, const std::function<void(Sandbox)>& done) {
        game_.tasks.start(queue_, [form] { return form.make(); }, done,
                          {"Making the picture", game_.dialogs.failure(heading)});
    };
    if (form.use() == PictureForm::Use::AsStamp) {
        game_.dialogs.close();
        return make("Cannot make that stamp", [this](const Sandbox& stamp) {
            if (game_.clipboard.hold(stamp, "Cannot make that stamp"))
                game_.notices.reply("Click to put the picture down.");
        });
    }
    const auto open_it = [this, make] {
        make("Cannot open that picture", [this](Sandbox made) {
            // The world is adopted without its file, since reverting to that would lose the choices.
            adopt({std::move(made), {}});
            game_.world.paused = true;
            game_.notices.reply("The picture is paused, so that it keeps its shape. Space lets it go.");
        });
    };
    if (form.may_lose_edits && game_.world.history().version() == given_up_) return open_it();
    unless_edits_would_be_lost(open_it);
}

void FileService::browse(Shelf shelf) {
    const fs::path& home = game_.options.user_folder;
    const auto own = [&](const char* folder) {
        return home.empty() ? std::vector<fs::path>() : newest_files_in(home / folder, {".scree", ".json"});
    };
    std::vector<fs::path> files;
    if (shelf == Shelf::Recent)
        files.assign(game_.preferences.recent_files.begin(), game_.preferences.recent_files.end());
    if (shelf == Shelf::Stamps) files = own("stamps");
    if (shelf == Shelf::Saves) {
        files = own("saves");
        if (folder_ != home / "saves")
            std::ranges::copy(newest_files_in(folder_, {".scree"}), std::back_inserter(files));
    }
    SceneBrowser browser{shelf, shelf == Shelf::Examples  ? items_of(assets::scenes())
                                : shelf == Shelf::Puzzles ? items_of(assets::puzzles())
                                : shelf == Shelf::Games   ? items_of(assets::games())
                                                          : items_of(files)};
    if (shelf == Shelf::Stamps)
        std::ranges::copy(items_of(assets::stamps()), std::back_inserter(browser.items));
    game_.dialogs.show(std::move(browser));
}

void FileService::offer_to_restore() {
    if (auto slot = autosave_.find_abandoned()) {
        const auto items = items_of(std::vector{slot->file()});
        if (!items.empty()) game_.dialogs.show(RestoreQuestion{std::move(slot), items.front()});
    }
}

void FileService::restore(const std::shared_ptr<AutosaveSlot>& slot) {
    constexpr const char* heading = "Cannot restore that work";
    load({.name = {}, .file = slot->file()}, game_.dialogs.failure(heading), [this, slot](Loaded loaded) {
        game_.dialogs.attempt(heading, [&] {
            adopt(std::move(loaded), slot->origin());
            // Undoing the opening would leave nothing unsaved, and so delete the only copy.
            game_.world.forget_the_past();
            Document& document = game_.documents.current();
            document.opened_version = document.saved_version = std::nullopt;
            document.may_overwrite = false;  // The file may have changed since.
            document.digest.reset();
            autosave_.take_over(slot);
            game_.world.paused = true;
            game_.notices.reply("Your work is restored, and paused. It is not saved yet.");
        });
    });
}

}  // namespace scree
