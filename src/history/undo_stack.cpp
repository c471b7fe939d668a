#include "undo_stack.hpp"

namespace scree {

std::optional<std::size_t> UndoStack::gesture_to_undo(const Timeline& timeline) const {
    const auto gesture = timeline.last_gesture();
    const bool description_is_later = gesture && !descriptions_.empty() &&
                                      timeline.entries()[*gesture].revision < descriptions_.back().made;
    return description_is_later ? std::nullopt : gesture;
}

const Timeline::Branch* UndoStack::branch_to_redo() const {
    return undone_.empty() ? nullptr : std::get_if<Timeline::Branch>(&undone_.back());
}

std::string_view UndoStack::undo_name(const Timeline& timeline) const {
    if (const auto gesture = gesture_to_undo(timeline)) return timeline.entries()[*gesture].name;
    return descriptions_.empty() ? std::string_view() : descriptions_.back().name;
}

std::string_view UndoStack::redo_name() const {
    if (const Timeline::Branch* branch = branch_to_redo()) return branch->entries.front().name;
    return undone_.empty() ? std::string_view() : std::get<Description>(undone_.back()).name;
}

void UndoStack::swap(About& shown, Description& other) {
    std::swap(shown, other.about);
    std::swap(revision_, other.revision);
}

void UndoStack::describe(About& shown, About fresh, std::uint64_t revision, std::string name) {
    forget_redo();
    swap(shown,
         descriptions_.emplace_back(Description{revision, revision, std::move(fresh), std::move(name)}));
}

void UndoStack::amend_description(About& shown, About fresh, std::uint64_t revision) {
    shown = std::move(fresh);
    revision_ = revision;
}

bool UndoStack::undo_description(About& shown) {
    if (descriptions_.empty()) return false;
    swap(shown, descriptions_.back());
    undone_.emplace_back(std::move(descriptions_.back()));
    descriptions_.pop_back();
    return true;
}

bool UndoStack::redo_description(About& shown) {
    if (undone_.empty()) return false;
    swap(shown, descriptions_.emplace_back(std::get<Description>(std::move(undone_.back()))));
    undone_.pop_back();
    return true;
}

Timeline::Branch UndoStack::pop_branch() {
    auto branch = std::get<Timeline::Branch>(std::move(undone_.back()));
    undone_.pop_back();
    return branch;
}

bool UndoStack::forget_descriptions_after(std::uint64_t revision) {
    const std::size_t count = descriptions_.size();
    for (; !descriptions_.empty() && descriptions_.back().made > revision; descriptions_.pop_back())
        revision_ = descriptions_.back().revision;
    return descriptions_.size() != count;
}

void UndoStack::forget_descriptions_before(std::uint64_t revision) {
    std::erase_if(descriptions_, [&](const Description& each) { return each.made < revision; });
}

std::size_t UndoStack::bytes() const {
    std::size_t total = 0;
    for (const auto& step : undone_) {
        if (const auto* branch = std::get_if<Timeline::Branch>(&step))
            total += Timeline::bytes_in(branch->entries);
    }
    return total;
}

}  // namespace scree
