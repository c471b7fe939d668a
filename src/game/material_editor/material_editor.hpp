#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <set>
#include <utility>

#include "draft.hpp"
#include "play_options.hpp"
#include "preview_world.hpp"

namespace scree {

class Game;

// Manages the player's own materials: keeps the folder, new worlds and the open world in step, and holds the
// draft that is being edited.
class MaterialEditor {
public:
    // The folder should be polled this often.
    static constexpr std::chrono::milliseconds patrol{250};

    enum class Question : std::uint8_t { None, Unsaved, Delete };

    // From construction on, the game's options and thumbnails include the folder's materials.
    explicit MaterialEditor(Game& game);

    [[nodiscard]] const MaterialFolder& folder() const { return folder_; }
    // Returns how the open world came by one of its materials. The fixed ones can only be copied.
    [[nodiscard]] Origin origin_of(const Material& material) const;

    // Call after each frame.
    void tend(std::chrono::nanoseconds elapsed);
    // Polls the folder while no frames are drawn. Returns whether there is something new to show.
    bool look_at_folder();
    [[nodiscard]] bool is_busy() const;

    // These functions open the editor, on the materials to start from or on a draft. A draft that has unsaved
    // changes is taken up again instead.
    void browse();
    void open(const Material& source, Origin origin);

    // Returns null while there is no draft.
    [[nodiscard]] Draft* draft() { return draft_ ? &*draft_ : nullptr; }
    [[nodiscard]] PreviewWorld& ground() { return ground_; }
    [[nodiscard]] bool has_unsaved_draft() const { return draft_ && draft_->has_changes(); }
    // Saves and closes the editor, unless the draft has problems or `failure` has something to say.
    void save();
    void remove();
    // Returns true once after a save, when the palette should scroll to the chosen material.
    bool take_wish_to_be_seen() { return std::exchange(wishes_to_be_seen_, false); }
    // Returns why the last save or removal did not work.
    [[nodiscard]] const std::string& failure() const { return failure_; }

    // Closes the editor and goes on, once any unsaved changes have been asked about.
    void leave(std::function<void()> proceed = nullptr);
    [[nodiscard]] Question question() const { return question_; }
    // Any question but `Unsaved` also cancels a pending `leave`.
    void ask(Question question);
    void discard();

private:
    // Holds a definition that the folder once had, which worlds up to that document may have taken from it.
    struct Superseded {
        Material material;
        std::uint64_t document;
    };

    [[nodiscard]] bool is_shown() const;
    [[nodiscard]] bool came_from_folder(const Material& material) const;
    void take_up_folder();
    void report_faults();
    void update_world();
    void define(std::string gesture, const Catalogue& materials);
    void write(const Invention& invention);
    void hand_over(const Material& material);

    Game& game_;
    MaterialFolder folder_;
    Catalogue own_;  // The folder had these materials when it was last read.
    std::vector<Superseded> superseded_;
    std::vector<std::string> reported_;
    std::set<std::string> changed_;  // The open world has yet to be offered these materials.
    std::chrono::nanoseconds since_patrol_{};
    std::optional<Draft> draft_;
    PreviewWorld ground_;
    Question question_ = Question::None;
    std::function<void()> held_up_;
    std::string failure_;
    bool wishes_to_be_seen_ = false;
};

// Returns the examples of movement rules: the vine, the ball and Life.
const Catalogue& rule_examples();

}  // namespace scree
