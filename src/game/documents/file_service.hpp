#pragma once

#include "dialog.hpp"
#include "documents.hpp"

namespace scree {

class Game;

// Opens and saves documents in the background, and asks whatever it takes to lose no edit on the way. Its
// jobs are in opening.cpp and saving.cpp.
class FileService {
public:
    explicit FileService(Game& game);
    FileService(const FileService&) = delete;
    FileService& operator=(const FileService&) = delete;
    ~FileService();

    // Each of these first asks about unsaved edits.
    void unless_edits_would_be_lost(std::function<void()> proceed);
    void new_world(Size size);
    void open(const LibraryItem& item);
    void open(const std::filesystem::path& file) { open({.name = {}, .file = file}); }
    void choose_file_to_open();
    // This asks about a recording too, unless that question is already open.
    void quit();
    [[nodiscard]] bool wants_to_quit() const { return quitting_; }

    // These functions ask nothing about unsaved edits.
    void adopt(Loaded loaded, const std::filesystem::path& file = {}, std::string_view scratch_of = {});
    void open_first_example();
    // Goes back to the file as it was last saved, which can be undone.
    void revert();
    // Asks what to make of a file that holds only a picture. For any other, it calls `otherwise`.
    void offer_picture(const std::filesystem::path& file, const std::function<void()>& otherwise);
    void browse(Shelf shelf);
    void offer_to_restore();
    void restore(const std::shared_ptr<AutosaveSlot>& slot);

    void save();
    void choose_file_to_save(FileChooser::Mode mode = FileChooser::Mode::Save,
                             const std::string& extension = ".scree");
    // Call after each frame.
    void autosave(std::chrono::nanoseconds elapsed);
    [[nodiscard]] bool cannot_autosave() const { return !autosave_.problem().empty(); }
    [[nodiscard]] bool is_busy() const { return autosave_.is_behind(); }

    // A web page can keep and hand over only what is in its folder of saves. The player then chooses no
    // folder, and is shown no paths.
    [[nodiscard]] bool has_fixed_folder() const { return has_fixed_folder_; }

    // These functions act on the answers to dialogs.
    void discard_edits();
    void overwrite();
    void use_chosen(const std::filesystem::path& file);
    void use_picture();

    // Other services read and write on this queue too, so that files are used in the order of asking.
    [[nodiscard]] WorkerQueue& queue() { return queue_; }

private:
    using Failure = std::function<void(const std::string&)>;

    void load(const LibraryItem& item, const Failure& failed, const std::function<void(Loaded)>& done);
    void read_picture(const std::filesystem::path& file, bool may_lose_edits, const Failure& failed,
                      const std::function<void()>& otherwise);
    // Unless `forced`, asks first if the document's own file has changed.
    void write(const std::filesystem::path& file, bool forced, const Failure& failed);
    void write_replay(const std::filesystem::path& file, const Failure& failed);
    // Returns whether a save is under way, and if so, calls `then` after it.
    bool waits_for_save(std::function<void()> then);
    void end_save();

    Game& game_;
    Autosave autosave_;
    std::filesystem::path folder_;  // The file dialog starts here.
    bool has_fixed_folder_;
    History::Version given_up_{};  // The player may leave this version without another question.
    // The list exists while a save is under way.
    std::optional<std::vector<std::function<void()>>> after_save_;
    bool quitting_ = false;
    WorkerQueue queue_{0};
};

}  // namespace scree
