// Opening and saving, and never losing edits on the way.
#include <fmt/core.h>

#include <utility>

#include "disk.hpp"
#include "game.hpp"
#include "hourglass.hpp"
#include "messages.hpp"
#include "pictures.hpp"
#include "record_actions.hpp"
#include "replay.hpp"
#include "save_file.hpp"
#include "scene.hpp"

namespace scree {

namespace fs = std::filesystem;

namespace {

bool is_same_file(const fs::path& one, const fs::path& other) {
    std::error_code absent;
    return !one.empty() && (one == other || fs::equivalent(one, other, absent));
}

}  // namespace

bool Game::has_unsaved_edits() const {
    return !timer_ && document().saved_version != history_.version();
}

std::string Game::document_name() const {
    constexpr std::size_t longest = 60;  // characters
    const std::string name = has_file() ? document().file.filename().string() : sandbox().about().title;
    return name.empty() ? "Untitled" : shortened(name, longest);
}

// The file now holds the world that is shown. Undo can lead back to other documents of that file.
void Game::note_file_is_current() {
    for (Document& other : documents_) {
        if (other.digest != document().digest && is_same_file(other.file, document().file))
            other.saved_version.reset();
    }
    document().saved_version = history_.version();
    history_.end_step();
}

void Game::adopt(Loaded loaded, const fs::path& file) {
    if (timer_) leave_timer();  // so that undo never leads back into the hourglass
    std::error_code ignored;
    const fs::path whole = file.empty() ? file : fs::absolute(file, ignored);
    // Writing over a text scene would lose its comments and commands, so that takes a question.
    documents_.push_back({whole, extension_of(file) == ".scree", loaded.sandbox.about(), loaded.digest});
    history_.replace(std::move(loaded.sandbox), "Open", documents_.size() - 1);
    document().opened_version = history_.version();
    note_file_is_current();
    timer_.reset();
    editor.selection.drop();
    probes = {};
    after_a_jump();
    camera.fit();
    if (has_file()) {
        folder_ = whole.parent_path();
        note_recent(preferences.recent_files, whole.string());
    }
    notice = shortened(sandbox().about().description, 200);
    shows_hint = false;
    if (puzzle() != nullptr) {
        tools.choose(InkKind::Material);
        tools.radius = 1;
        notice = "Build in the dashed box, and then press Run. The right button erases.";
    }
    if (loaded.report && !loaded.warnings.empty()) return show(ImportSummary{loaded.report});
    show(loaded.warnings.empty() ? Dialog() : Message{"Opened, with warnings", std::move(loaded.warnings)});
}

void Game::new_world(Size size) {
    unless_edits_would_be_lost([this, size] {
        attempt("Cannot make that world", [&] { adopt({Sandbox(size, options_.materials), {}}); });
    });
}

void Game::open(const LibraryItem& item) {
    if (item.built_in == nullptr && took_as_picture(item.file)) return;
    const auto open_it = [this, item] {
        attempt("Cannot open that file", [&] { adopt(item.load(options_.materials), item.file); });
        if (item.built_in != nullptr) paused = is_building();
    };
    // An attempt that has solved its puzzle has done its job, so going on to the next takes no question.
    if (solved_ && !has_file() && item.built_in != nullptr && !workshop.has_unsaved_draft()) return open_it();
    unless_edits_would_be_lost(open_it);
}

void Game::start_timer(int seconds) {
    unless_edits_would_be_lost([this, seconds] {
        if (timer_) leave_timer();
        document_before_timer_ = history_.document();
        adopt({hourglass::make(seconds, options_.materials), {}});
        timer_.emplace(seconds);
        paused = false;
    });
}

void Game::leave_timer() {
    timer_.reset();
    while (history_.document() != document_before_timer_ && !history_.undo_name().empty()) history_.undo();
    history_.forget_redo();
    after_a_jump();
    notice.clear();
    if (history_.document() != document_before_timer_)
        adopt(items_of(assets::scenes()).front().load(options_.materials));
}

void Game::choose_file_to_open() {
    unless_edits_would_be_lost([this] { show(FileChooser(FileChooser::Mode::Open, folder_, "")); });
}

void Game::quit() {
    unless_edits_would_be_lost([this] { quitting_ = true; });
}

void Game::revert() {
    attempt("Cannot revert", [&] {
        Loaded loaded = load(document().file, {.materials = options_.materials});
        if (loaded.digest != document().digest) {
            // Undo then leads to a document that still knows that the file holds someone else's work.
            documents_.push_back(
                {document().file, document().may_overwrite, loaded.sandbox.about(), loaded.digest});
            history_.replace(std::move(loaded.sandbox), "Revert", documents_.size() - 1);
            after_a_jump();
        } else {
            replace_world(std::move(loaded.sandbox), "Revert");
        }
        document().opened_version = history_.version();
        note_file_is_current();
        notice = "Back to the file as it was saved. Undo brings your edits back.";
    });
}

void Game::save() {
    if (document().may_overwrite) {
        attempt("Cannot save", [&] { write(document().file); });
    } else {
        choose_file_to_save();
    }
}

void Game::choose_file_to_save(FileChooser::Mode mode, const std::string& extension) {
    std::string name = has_file() ? document().file.stem().string() : file_name_for(document_name());
    if (mode == FileChooser::Mode::Replay) name += " replay";
    if (std::holds_alternative<OverwriteQuestion>(dialog_)) name += " copy";
    FileChooser chooser(mode, folder_, name + extension);
    chooser.extension = extension;
    show(std::move(chooser));
}

void Game::overwrite() {
    const fs::path file = std::get<OverwriteQuestion>(dialog_).file;
    attempt("Cannot save", [&] { write(file, /*forced=*/true); });
}

bool Game::write_document(const Sandbox& contents, const fs::path& file, bool forced) {
    return naming(file.string(), [&] {
        const std::string bytes =
            extension_of(file) == ".json" ? write_scene(contents, contents.pending()) : write_save(contents);
        const bool guarded = !forced && is_same_file(file, document().file);
        if (!write_file_if_unchanged(file, bytes, guarded ? document().digest : std::nullopt)) return false;
        document().file = file;
        document().may_overwrite = true;
        document().digest = digest_of(bytes);
        note_file_is_current();
        return true;
    });
}

void Game::write(const fs::path& file, bool forced) {
    const std::optional<Sandbox> copy = signed_copy();
    const Sandbox& contents = copy ? *copy : sandbox();
    if (extension_of(file) == ".png") {
        // It holds the world too, but Save does not go on writing to it.
        save_png(picture_of(sandbox().world(), {view, preferences.light, look().found}), contents, file);
    } else if (!write_document(contents, file, forced)) {
        return show(OverwriteQuestion{file});
    }
    folder_ = file.parent_path();
    notice = "Saved " + printable(file.string());
    if (history_.has_later_edits()) notice += ", without the edits that come later on the timeline.";
    note_recent(preferences.recent_files, file.string());
    discard_edits();
}

void Game::use_chosen(const fs::path& file) {
    auto& chooser = std::get<FileChooser>(dialog_);
    // A controller or a changed material file can edit the world behind the dialog.
    if (chooser.mode() == FileChooser::Mode::Open && has_unsaved_edits() && history_.version() != given_up_)
        return open(file);
    try {
        if (chooser.mode() == FileChooser::Mode::Open && offer_picture(file, /*may_lose_edits=*/true)) return;
        if (chooser.mode() == FileChooser::Mode::Open)
            return adopt(load(file, {.materials = options_.materials}), file);
        if (chooser.mode() == FileChooser::Mode::Save) return write(file);
        if (chooser.mode() != FileChooser::Mode::Replay) {
            folder_ = file.parent_path();
            return record_to(*this, file);
        }
        const std::uint64_t ticks = save_replay(history_, file);
        notice = fmt::format("Saved a replay of {} ticks as {}", ticks, printable(file.string()));
        note_recent(preferences.recent_files, file.string());
        cancel();
    } catch (const Error& error) {
        chooser.to_overwrite.reset();
        chooser.problem = error.what();
    }
}

void Game::browse(Shelf shelf) {
    const auto own = [&](const char* folder) {
        return has_user_folder() ? newest_files_in(options_.user_folder / folder, {".scree", ".json"})
                                 : std::vector<fs::path>();
    };
    std::vector<fs::path> files;
    if (shelf == Shelf::Recent)
        files.assign(preferences.recent_files.begin(), preferences.recent_files.end());
    if (shelf == Shelf::Stamps) files = own("stamps");
    if (shelf == Shelf::Saves) {
        files = own("saves");
        if (folder_ != options_.user_folder / "saves")
            std::ranges::copy(newest_files_in(folder_, {".scree"}), std::back_inserter(files));
    }
    show(SceneBrowser{shelf, shelf == Shelf::Examples  ? items_of(assets::scenes())
                             : shelf == Shelf::Puzzles ? items_of(assets::puzzles())
                                                       : items_of(files)});
    if (shelf == Shelf::Stamps)
        std::ranges::copy(items_of(assets::stamps()),
                          std::back_inserter(std::get<SceneBrowser>(dialog_).items));
}

void Game::offer_to_restore() {
    if (auto slot = autosave_.find_abandoned()) {
        const auto items = items_of(std::vector{slot->file()});
        if (!items.empty()) show(RestoreQuestion{std::move(slot), items.front()});
    }
}

void Game::restore(std::shared_ptr<AutosaveSlot> slot) {
    attempt("Cannot restore that work", [&] {
        adopt(load(slot->file(), {.materials = options_.materials}), slot->origin());
        // Undoing the opening would leave nothing unsaved, and so delete the only copy.
        history_.forget_the_past();
        document().opened_version = document().saved_version = std::nullopt;
        document().may_overwrite = false;  // the file may have changed since
        document().digest.reset();
        autosave_.take_over(std::move(slot));
        paused = true;
        notice = "Your work is restored, and paused. It is not saved yet.";
    });
}

void Game::discard_edits() {
    given_up_ = history_.version();
    show({});
    if (const auto proceed = std::exchange(interrupted_, nullptr)) proceed();
}

void Game::unless_edits_would_be_lost(std::function<void()> proceed) {
    if (workshop.has_unsaved_draft())
        return workshop.leave([this, proceed] { unless_edits_would_be_lost(proceed); });
    editor.interrupt();
    interrupted_ = std::move(proceed);
    if (has_unsaved_edits()) {
        show(UnsavedQuestion{});
    } else {
        discard_edits();
    }
}

}  // namespace scree
