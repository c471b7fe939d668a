#pragma once

#include <string_view>
#include <variant>

#include "timeline.hpp"

namespace scree {

// Holds what undo and redo need besides the timeline: the descriptions, which are outside time, and all that
// has been undone.
class UndoStack {
public:
    // Each gives the name of the step that it would act on, or nothing.
    [[nodiscard]] std::string_view undo_name(const Timeline& timeline) const;
    [[nodiscard]] std::string_view redo_name() const;
    // Each gives nothing if that step is a description, or there is none.
    [[nodiscard]] std::optional<std::size_t> gesture_to_undo(const Timeline& timeline) const;
    [[nodiscard]] const Timeline::Branch* branch_to_redo() const;

    [[nodiscard]] std::uint64_t description_revision() const { return revision_; }
    // Each of these changes the description that is `shown`. The last two return whether there was a step.
    void describe(About& shown, About fresh, std::uint64_t revision, std::string name);
    void amend_description(About& shown, About fresh, std::uint64_t revision);
    bool undo_description(About& shown);
    bool redo_description(About& shown);

    void push_branch(Timeline::Branch branch) { undone_.emplace_back(std::move(branch)); }
    Timeline::Branch pop_branch();

    void forget_redo() { undone_.clear(); }
    // Returns whether there were any. The caller puts back the description that was shown before them.
    bool forget_descriptions_after(std::uint64_t revision);
    void forget_descriptions_before(std::uint64_t revision);
    [[nodiscard]] std::size_t bytes() const;

private:
    // Holds a description that an edit or an undo has replaced.
    struct Description {
        std::uint64_t made;  // The change took this revision, which orders it among the gestures.
        std::uint64_t revision;
        About about;
        std::string name;
    };

    void swap(About& shown, Description& other);

    std::vector<Description> descriptions_;
    std::vector<std::variant<Timeline::Branch, Description>> undone_;
    std::uint64_t revision_ = 0;
};

}  // namespace scree
