#include "tools/gestures.hpp"
#include "tools/joining.hpp"

namespace scree {
namespace {

// A stroke of a rigid body lands whole, or its first cells would fall while the rest were drawn.
class BodyStroke : public InkGesture {
public:
    BodyStroke(Game& game, Ink ink) : InkGesture(game, std::move(ink), true), last_(game.editor.aim(true)) {}

    void drag() override {
        const Point cell = game_.editor.aim(true);
        if (!passed_.empty() && passed_.back() == cell) return;
        // Each segment rebuilds the whole body, so a segment is extended while it keeps within a cell of the
        // path.
        const auto strays = [&](Point each) {
            const Vec place = Vec::of(each);
            return (nearest_between(Vec::of(last_), Vec::of(cell), place) - place).length() > 1;
        };
        if (std::ranges::any_of(passed_, strays)) {
            segments_.push_back(dab(game_.tools, last_, passed_.back()));
            last_ = passed_.back();
            passed_.clear();
        }
        passed_.push_back(cell);
    }
    void release() override {
        for (const Shape& segment : preview().body_stroke) edit_.apply(Paint{segment, ink_});
    }
    [[nodiscard]] ToolPreview preview() const override {
        ToolPreview shown{.shapes = hover_brush(game_), .ink = ink_};
        const auto add = [&](const Line& segment) {
            std::ranges::copy(images_of(segment), std::back_inserter(shown.body_stroke));
        };
        std::ranges::for_each(segments_, add);
        add(dab(game_.tools, last_, game_.editor.aim(true)));
        return shown;
    }
    [[nodiscard]] bool lands_on_release() const override { return true; }
    [[nodiscard]] bool can_be_nudged() const override { return false; }

private:
    std::vector<Line> segments_;
    Point last_;                 // The segments end here.
    std::vector<Point> passed_;  // The pointer has passed these cells since `last_`.
};

std::unique_ptr<Gesture> press_brush(Game& game, bool erasing) {
    Ink ink = ink_at_pointer(game, erasing);
    if (ink.body) return std::make_unique<BodyStroke>(game, std::move(ink));
    return FreehandStroke::begin<FreehandStroke>(game, std::move(ink), true);
}

}  // namespace

constinit const Tool tool::brush{
    .name = "brush",
    .label = "Brush",
    .shortcut = {'b'},
    .icon = "\uf1fc",
    .options = Tool::Options::Ink,
    .sizing = Tool::Sizing::Radius,
    .has_tip_shape = true,
    .is_freehand = true,
    .uses_right_button = true,
    .press = press_brush,
    .hover = hover_brush,
};

}  // namespace scree
