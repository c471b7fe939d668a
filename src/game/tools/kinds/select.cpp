#include "tools/gestures.hpp"

namespace scree {
namespace {

class MarqueeDrag : public Gesture {
public:
    explicit MarqueeDrag(Game& game) : game_(game), start_(game.editor.pointer()) {}

    void release() override {
        Editor& editor = game_.editor;
        editor.selection.select(editor.pointer() == start_ ? Rect{} : editor.dragged_box(start_));
    }
    [[nodiscard]] ToolPreview preview() const override {
        return {.marquee = game_.editor.dragged_box(start_).clipped(Rect::of(game_.world.size()))};
    }
    [[nodiscard]] bool lands_on_release() const override { return true; }

private:
    Game& game_;
    Point start_;
};

class SelectionDrag : public Gesture {
public:
    explicit SelectionDrag(Editor& editor)
        : editor_(editor),
          start_(editor.pointer()),
          from_(editor.selection.area()->first()),
          lifted_(editor.selection.cells()) {}

    void release() override { editor_.selection.move_to(corner()); }
    [[nodiscard]] ToolPreview preview() const override {
        return {.ghost = ToolPreview::Ghost{lifted_, corner()}};
    }
    [[nodiscard]] bool lands_on_release() const override { return true; }

private:
    [[nodiscard]] Point corner() const {
        const Point moved = editor_.pointer() - start_;
        return (moved == Point{} ? from_ : editor_.snapped(from_ + moved)) + editor_.nudged();
    }

    Editor& editor_;
    Point start_;
    Point from_;
    Stamp lifted_;
};

std::unique_ptr<Gesture> press_select(Game& game, bool right_button) {
    if (right_button) {
        game.editor.selection.drop();
        return nullptr;
    }
    if (game.editor.selection.contains(game.editor.pointer()))
        return std::make_unique<SelectionDrag>(game.editor);
    return std::make_unique<MarqueeDrag>(game);
}

}  // namespace

constinit const Tool tool::select{
    .name = "select",
    .label = "Select and move",
    .shortcut = {'m'},
    .icon = "\uf247",
    .options = Tool::Options::Selection,
    .uses_right_button = true,
    .press = press_select,
    .hover = [](const Game& /*game*/) { return std::vector<Shape>(); },
};

}  // namespace scree
