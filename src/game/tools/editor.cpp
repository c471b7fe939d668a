#include "editor.hpp"

#include "clearance.hpp"
#include "gestures.hpp"

namespace scree {
namespace {

int floor_to(int value, int step) {
    return value - (value % step + step) % step;
}

}  // namespace

Editor::Editor(Game& game) : selection(game.world), game_(game) {}

int Editor::grid_step() const {
    return game_.preferences.snap ? game_.preferences.grid_cells : 1;
}

Point Editor::snapped(Point cell) const {
    const int step = grid_step();
    return {floor_to(cell.x + step / 2, step), floor_to(cell.y + step / 2, step)};
}

Rect Editor::dragged_box(Point start) const {
    Point step = pointer_ - start;
    if (shift_) {
        const int side = std::max(std::abs(step.x), std::abs(step.y));
        step = {step.x < 0 ? -side : side, step.y < 0 ? -side : side};
    }
    const Rect box = Rect::between(start, start + step);
    const int square = grid_step();
    const Rect whole_squares{floor_to(box.left, square), floor_to(box.top, square),
                             floor_to(box.right - 1, square) + square,
                             floor_to(box.bottom - 1, square) + square};
    return Rect::at(whole_squares.first() + nudged_, whole_squares.size());
}

void Editor::point_at(Point cell, bool shift) {
    // The bounds are far enough outside for any drag, and far from the limit on coordinates.
    const Rect bounds = Rect::of(game_.world.size()).grown(limits::world_side);
    pointer_ = {std::clamp(cell.x, bounds.left, bounds.right), std::clamp(cell.y, bounds.top, bounds.bottom)};
    shift_ = shift;
    if (!gesture_ && !held_) nudged_ = {};
}

void Editor::move(Point cell, bool shift) {
    point_at(cell, shift);
    find_clearance();
    if (gesture_) gesture_->drag();
}

void Editor::press(Point cell, bool right_button, bool shift) {
    game_.notices.dismiss();
    move(cell, shift);
    if (game_.mode().takes_press()) return;
    if (held_ && right_button) return back_out();
    if (held_) {
        const bool drops_a_body =
            !game_.world.paused && !held_->components.of<BodyComponent>().bodies.empty();
        land_held();
        if (drops_a_body) selection.drop();  // A body would fall out of its box at once.
        return;
    }
    Toolbox& tools = game_.tools;
    if (!right_button && tools.draws() && tools.ink == InkKind::Material)
        note_recent(game_.preferences.recent_materials, tools.material);
    if (!right_button && tools.draws() && tools.ink == InkKind::Decorate)
        note_recent(game_.preferences.recent_colours, tools.colour);
    tools.remember_if_poured(game_.world.materials());
    interrupt();
    nudged_ = {};
    const Tool& used = right_button && !tools.tool->uses_right_button ? tool::brush : *tools.tool;
    if (used.press != nullptr) gesture_ = used.press(game_, right_button);
}

void Editor::release() {
    // The gesture is taken out first, since its edit interrupts whatever the editor holds.
    if (const std::unique_ptr<Gesture> ended = std::move(gesture_)) ended->release();
}

void Editor::tick(bool world_runs) {
    if (gesture_) gesture_->hold(world_runs);
}

void Editor::put_away() {
    interrupt();
    held_.reset();
}

void Editor::back_out() {
    if (gesture_) return interrupt();
    if (held_) return held_.reset();
    selection.drop();
}

void Editor::hold(Stamp stamp) {
    interrupt();
    selection.drop();
    held_ = std::move(stamp);
    nudged_ = {};
    find_clearance();
}

Point Editor::held_corner() const {
    return snapped(pointer_ - Rect::of(held_->size).middle()) + nudged_ + clearance_;
}

void Editor::find_clearance() {
    clearance_ = {};
    if (held_ && game_.tools.over != Over::Everything)
        clearance_ = clear_of_ground(*held_, held_corner(), game_.world.cells()) - held_corner();
}

void Editor::land_held() {
    find_clearance();
    const Over over = game_.tools.over;
    selection.paste(held_, held_corner(),
                    over == Over::Everything ? Cover::All
                    : over == Over::Empty    ? Cover::Gaps
                                             : Cover::Matter);
    if (!shift_) held_.reset();
}

void Editor::turn(Turn turn) {
    interrupt();
    if (held_) {
        held_ = turned(*held_, turn, *game_.world.shared_materials());
    } else if (selection.area()) {
        selection.turn(turn);
    }
}

bool Editor::can_nudge() const {
    return gesture_ ? gesture_->can_be_nudged() : held_ || selection.area();
}

void Editor::nudge(Point by) {
    if (gesture_ || held_) {
        nudged_ = nudged_ + by * grid_step();
    } else if (selection.area()) {
        selection.move_to(selection.area()->first() + by * grid_step());
    }
}

ToolPreview Editor::preview() const {
    ToolPreview shown;
    const Tool& in_hand = *game_.tools.tool;
    if (held_) {
        shown.ghost = {held_, held_corner()};
    } else if (gesture_) {
        shown = gesture_->preview();
    } else if (in_hand.hover != nullptr) {
        shown.shapes = in_hand.hover(game_);
    } else {
        shown.shapes =
            in_hand.draws() ? with_mirrors(game_, Disc{pointer_}) : std::vector<Shape>{Disc{pointer_}};
    }
    if (shown.ghost) shown.marquee = Rect::at(shown.ghost->corner, shown.ghost->stamp->size);
    if (!shown.marquee) shown.marquee = selection.area();
    return shown;
}

}  // namespace scree
