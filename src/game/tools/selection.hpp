#pragma once

#include <optional>

#include "live_world.hpp"
#include "stamps.hpp"

namespace scree {

// Holds a box of the world, and makes the edits that act on it. Each edit is one undo step.
class Selection {
public:
    explicit Selection(LiveWorld& world) : world_(world) {}

    // The area may reach outside the world, once it has been moved there.
    [[nodiscard]] const std::optional<Rect>& area() const { return area_; }
    [[nodiscard]] bool contains(Point cell) const { return area_ && area_->contains(cell); }
    void select(Rect cells);
    void drop() { area_.reset(); }

    // These functions need a selection.
    [[nodiscard]] Stamp cells() const;
    void erase(std::string gesture);
    void move_to(Point corner);
    void turn(Turn turn);
    void crop();

    // Selects what it has pasted.
    void paste(const Stamp& stamp, Point corner, Cover cover);

private:
    // While nothing else has happened, what was moved or pasted is still floating: moving it on puts back
    // what it covered.
    struct Floating {
        Stamp stamp;
        Paste covered;
        std::uint64_t revision;
        std::uint64_t tick;
    };

    [[nodiscard]] bool is_floating() const;
    [[nodiscard]] Rect in_world(Rect cells) const { return cells.clipped(Rect::of(world_.size())); }
    // Returns the paste that takes the selected cells out of the world.
    [[nodiscard]] bool holds_nothing() const;
    [[nodiscard]] Paste uncovering() const;
    void put_down(Transaction& edit, const Stamp& stamp, Point corner, Cover cover);

    LiveWorld& world_;
    std::optional<Rect> area_;
    std::optional<Floating> floating_;
};

}  // namespace scree
