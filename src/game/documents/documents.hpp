#pragma once

#include <filesystem>

#include "live_world.hpp"
#include "services/preferences.hpp"

namespace scree {

// Holds the world that a player left for a puzzle or a game.
struct HomeWorld {
    std::uint64_t document;
    Moment moment;  // This stands in, once the history has dropped that world.
    bool was_saved;
    bool was_paused;
};

// A document is the file, if any, that one or more of the history's eras belong to.
struct Document {
    std::filesystem::path file{};
    bool may_overwrite = false;
    About opened_as{};
    std::optional<std::uint64_t> digest{};  // The file had this digest when this game last read or wrote it.
    std::optional<History::Version> opened_version{};
    std::optional<History::Version> saved_version{};
    std::optional<std::string> stated_author{};  // The player has named this author.
    std::string_view scratch_of{};  // A mode may make a world of its own, which never counts as unsaved.
    bool solution_was_shown = false;
    // This version differs from the saved one by nothing that the player would miss.
    std::optional<History::Version> unedited_version{};
    bool is_outing = false;  // It was opened as a puzzle or a game.
    std::shared_ptr<const HomeWorld> home{};
};

// Knows every document that undo can lead to, whether each is saved, and whom it credits.
class Documents {
public:
    Documents(LiveWorld& world, Preferences& preferences) : world_(world), preferences_(preferences) {}

    [[nodiscard]] std::uint64_t current_id() const { return world_.history().document(); }
    [[nodiscard]] const Document& current() const { return all_[static_cast<std::size_t>(current_id())]; }
    [[nodiscard]] Document& current() { return all_[static_cast<std::size_t>(current_id())]; }
    [[nodiscard]] std::string name() const;
    [[nodiscard]] bool has_file() const { return !current().file.empty(); }
    [[nodiscard]] bool has_unsaved_edits() const;
    [[nodiscard]] bool is_own_file(const std::filesystem::path& file) const;
    // Says whether the world is a puzzle whose rules the player has made or changed since it was opened.
    [[nodiscard]] bool is_testing_a_puzzle() const;

    // Puts that world in the place of the open one, as another document.
    void open(Document document, Sandbox contents, std::string gesture);
    // Takes the contents of the document's file, which has been read again and is unchanged.
    void revert(Sandbox contents);
    // Notes that this version of the document is now in the file. There is no version if the file lacks edits
    // that come later on the timeline, which then stay unsaved.
    void note_saved(std::uint64_t id, std::optional<History::Version> version,
                    const std::filesystem::path& file, std::uint64_t digest);

    void note_unedited() { current().unedited_version = world_.history().version(); }

    void describe(About about);
    // Gives the description as it is saved and shared: edits go out under the player's name, with credit to
    // the scene's maker. Signing is no edit, or saving would add an undo step and leave nothing to redo.
    [[nodiscard]] About signed_about() const;
    // A puzzle that its maker is testing goes out as it starts, without the attempt.
    [[nodiscard]] Moment signed_moment() const;

private:
    void note_opened();
    void note_in_file(Document& document, std::optional<History::Version> version);
    [[nodiscard]] About with_credits(About about) const;

    LiveWorld& world_;
    Preferences& preferences_;
    std::vector<Document> all_{1};
};

}  // namespace scree
