#include "editor.hpp"

#include <cmath>
#include <numbers>

#include "clearance.hpp"
#include "puzzle.hpp"

namespace scree {
namespace {

constexpr int widest_hand = 40;  // cells of radius

bool is_freehand(Tool tool) {
    return tool == Tool::Brush || tool == Tool::Spray || tool == Tool::Stir || tool == Tool::Wind;
}

int floor_to(int value, int step) {
    return value - (value % step + step) % step;
}

// To the nearest 15 degrees.
Point at_a_round_angle(Point step) {
    constexpr double mark = std::numbers::pi / 12;
    const double angle = std::round(std::atan2(step.y, step.x) / mark) * mark;
    const double length = step.x * std::cos(angle) + step.y * std::sin(angle);
    return {static_cast<int>(std::lround(length * std::cos(angle))),
            static_cast<int>(std::lround(length * std::sin(angle)))};
}

Velocity limited(Velocity speed, double most) {
    const double share = most / std::max(most, std::hypot(speed.x, speed.y));
    const auto rounded = [&](double part) { return std::trunc(part * share * 16) / 16; };
    return {rounded(speed.x), rounded(speed.y)};
}

std::string gesture_name(Tool tool, const Ink& ink) {
    if (tool == Tool::Grab) return "Grab";
    if (tool == Tool::Fill) return "Fill";
    if (ink.body) return "Paint a body";
    if (ink.material) return ink.material == "empty" ? "Erase" : "Paint";
    if (ink.colour) return "Decorate";
    if (ink.stir) return "Stir";
    if (ink.spark) return "Spark";
    if (ink.wind || ink.pressure != 0) return "Move the air";
    return ink.crush ? "Crush" : "Change temperature";
}

}  // namespace

Point Editor::snapped(Point cell) const {
    const int step = preferences_.snap ? preferences_.grid_cells : 1;
    return {floor_to(cell.x + step / 2, step), floor_to(cell.y + step / 2, step)};
}

Point Editor::aim(Tool tool) const {
    return (tool <= Tool::Line ? snapped(pointer_) : pointer_) + nudged_;
}

Rect Editor::dragged_box() const {
    Point step = pointer_ - drag_->start;
    if (shift_) {
        const int side = std::max(std::abs(step.x), std::abs(step.y));
        step = {step.x < 0 ? -side : side, step.y < 0 ? -side : side};
    }
    const Rect box = Rect::between(drag_->start, drag_->start + step);
    const int square = preferences_.snap ? preferences_.grid_cells : 1;
    const Rect whole_squares{floor_to(box.left, square), floor_to(box.top, square),
                             floor_to(box.right - 1, square) + square,
                             floor_to(box.bottom - 1, square) + square};
    return Rect::at(whole_squares.first() + nudged_, whole_squares.size());
}

Line Editor::dab(Point from, Point to, Tool tool) const {
    if (tool == Tool::Grab) return {from, to, std::min(tools_.radius + 2, widest_hand)};
    return {from, to, tools_.radius, tools_.tip};
}

Shape Editor::dragged_shape() const {
    if (drag_->tool == Tool::Line) {
        const Point from = snapped(drag_->start) + nudged_;
        const Point step = aim(Tool::Line) - from;
        return dab(from, from + (shift_ ? at_a_round_angle(step) : step), Tool::Line);
    }
    const Rect box = dragged_box();
    const int outline = tools_.outline ? tools_.thickness : 0;
    if (drag_->tool == Tool::Box) return Box{box.first(), box.last(), outline};
    return Ellipse{box.first(), box.last(), outline};
}

std::vector<Shape> Editor::with_mirrors(const Shape& shape, Tool tool) const {
    std::vector<Shape> shapes{shape};
    const Point last = Rect::of(history_.sandbox().size()).last();
    const auto add_mirrors = [&](int Point::*axis) {
        const auto reflect = [&](auto& each) {
            if constexpr (requires { each.at; }) {
                each.at.*axis = last.*axis - each.at.*axis;
            } else {
                for (Point* end : {&each.from, &each.to}) end->*axis = last.*axis - end->*axis;
            }
        };
        for (Shape mirrored : std::vector(shapes)) {
            std::visit(reflect, mirrored);
            if (std::ranges::count(shapes, mirrored) == 0) shapes.push_back(mirrored);
        }
    };
    if (tools_.mirror_across && tool <= Tool::Fill) add_mirrors(&Point::x);
    if (tools_.mirror_down && tool <= Tool::Fill) add_mirrors(&Point::y);
    return shapes;
}

void Editor::draw(const Shape& shape, const Ink& ink) {
    const Sandbox& sandbox = history_.sandbox();
    const Puzzle* const puzzle = sandbox.about().puzzle.get();
    if (puzzle == nullptr) {
        for (const Shape& each : with_mirrors(shape, drag_->tool)) drag_->edit.apply(Paint{each, ink});
    } else if (sandbox.tick() == history_.first_tick()) {
        for (const Paint& part : allowed_part(*puzzle, {shape, ink}, sandbox.world()))
            drag_->edit.apply(part);
    }
}

void Editor::stroke_to(Point cell) {
    Ink ink = drag_->ink;
    if (const Point step = cell - drag_->last; drag_->tool == Tool::Stir && step != Point{})
        ink.velocity = limited({step.x * 0.6, step.y * 0.6}, 3);
    // It goes on blowing that way while the pointer rests.
    if (const Point step = cell - drag_->last; drag_->tool == Tool::Wind && step != Point{})
        drag_->ink.wind = ink.wind = limited({(ink.wind->x + step.x) * 0.8, (ink.wind->y + step.y) * 0.8}, 6);
    draw(dab(drag_->last, cell, drag_->tool), ink);
    drag_->last = cell;
}

void Editor::carry(Velocity velocity) {
    constexpr int furthest = 96;  // cells a tick
    // Just enough more to cancel a tick's fall.
    const Gravity gravity = history_.sandbox().settings().gravity;
    velocity = limited({velocity.x - 0.32 * gravity.x, velocity.y - 0.32 * gravity.y}, limits::speed.most);
    const Point way = aim(Tool::Grab) - drag_->last;
    const Point step{std::clamp(way.x, -furthest, furthest), std::clamp(way.y, -furthest, furthest)};
    draw(dab(drag_->last, drag_->last, Tool::Grab), {.carry = step, .velocity = velocity});
    drag_->last = drag_->last + step;
}

void Editor::move(Point cell, bool shift) {
    // Far enough outside for any drag, and far from the limit on coordinates.
    const Rect bounds = Rect::of(history_.sandbox().size()).grown(limits::world_side);
    pointer_ = {std::clamp(cell.x, bounds.left, bounds.right), std::clamp(cell.y, bounds.top, bounds.bottom)};
    shift_ = shift;
    if (!drag_ && !held_) nudged_ = {};
    if (is_stroking_loose()) return extend_loose_stroke(aim(Tool::Brush));
    if (!drag_ || !is_freehand(drag_->tool) || aim(drag_->tool) == drag_->last) return;
    stroke_to(aim(drag_->tool));
    drag_->moved = true;
}

void Editor::press(bool erasing) {
    if (held_) return erasing ? back_out() : land_held();
    if (erasing && tools_.tool == Tool::Select) return back_out();
    if (erasing && tools_.tool == Tool::Joint) return unfasten();
    const World& world = history_.sandbox().world();
    const Tool tool = erasing && !tools_.draws() ? Tool::Brush : tools_.tool;
    const MaterialId under = world.size().contains(pointer_) ? world.material_at(pointer_) : empty_id;
    nudged_ = {};
    Ink ink = tools_.mix_ink(erasing, world.materials(), under);
    if (tool == Tool::Stir) ink = {.coverage = 0.5, .stir = true};
    if (tool == Tool::Wind) ink = {.wind = Velocity{}};
    drag_ = Drag{tool, ink, Transaction(history_, gesture_name(tool, ink)), pointer_, aim(tool)};
    if (tool == Tool::Select && selection.contains(pointer_)) drag_->lifted = selection.cells();
    if (tool == Tool::Grab || tool == Tool::Joint) take_hold();
    if (is_freehand(tool) && !is_stroking_loose()) stroke_to(drag_->last);
    if (tool == Tool::Fill && world.size().contains(pointer_)) draw(Fill{pointer_, tools_.decorates()}, ink);
}

void Editor::release() {
    if (!drag_) return;
    const Tool tool = drag_->tool;
    if (tool == Tool::Line || tool == Tool::Box || tool == Tool::Ellipse) {
        draw(dragged_shape(), drag_->ink);
    } else if (is_stroking_loose()) {
        for (const Shape& segment : loose_stroke()) drag_->edit.apply(Paint{segment, drag_->ink});
    } else if (const auto join = joint()) {
        fasten(*join);
    } else if (tool == Tool::Grab && drag_->grip) {
        let_go();
    } else if (tool == Tool::Grab) {
        carry(drag_->speed);
    } else if (drag_->lifted) {
        selection.move_to(ghost()->corner);
    } else if (tool == Tool::Select) {
        selection.select(pointer_ == drag_->start ? Rect{} : dragged_box());
    }
    drag_.reset();
}

void Editor::tick(bool world_runs) {
    if (!drag_ || is_stroking_loose()) return;
    if (drag_->tool == Tool::Grab) {
        if (drag_->grip) return pull(world_runs);
        const Point step = aim(Tool::Grab) - drag_->last;
        drag_->speed = {(drag_->speed.x * 2 + step.x) / 3, (drag_->speed.y * 2 + step.y) / 3};
        if (world_runs || step != Point{}) carry({});
        return;
    }
    if (!is_freehand(drag_->tool) || std::exchange(drag_->moved, false)) return;
    Ink ink = drag_->ink;
    if (!world_runs && ink.coverage == 1 && ink.heat == 0 && ink.pressure == 0)
        return;  // it would change nothing
    // Refilling every gap at once would pour in lumps.
    constexpr double pour_coverage = 0.3;
    if (ink.over == open_cells && tools_.radius > 1) ink.coverage = std::min(ink.coverage, pour_coverage);
    draw(dab(drag_->last, drag_->last, drag_->tool), ink);
}

bool Editor::is_previewing() const {
    return held_ || is_stroking_loose() ||
           (drag_ && !is_freehand(drag_->tool) && drag_->tool != Tool::Grab && drag_->tool != Tool::Fill);
}

void Editor::put_away() {
    interrupt();
    held_.reset();
}

void Editor::hold(Stamp stamp) {
    interrupt();
    selection.drop();
    held_ = std::move(stamp);
    nudged_ = {};
}

void Editor::land_held() {
    const Cover cover = tools_.over == Over::Everything ? Cover::All
                        : tools_.over == Over::Empty    ? Cover::Gaps
                                                        : Cover::Matter;
    selection.paste(held_, ghost()->corner, cover);
    if (!shift_) held_.reset();
}

void Editor::turn(Turn turn) {
    interrupt();
    if (held_) {
        held_ = turned(*held_, turn, history_.sandbox().world().materials());
    } else if (selection.area()) {
        selection.turn(turn);
    }
}

void Editor::back_out() {
    if (drag_) return interrupt();
    if (held_) return held_.reset();
    selection.drop();
}

bool Editor::can_nudge() const {
    return (is_previewing() && !is_stroking_loose()) || (!drag_ && selection.area());
}

void Editor::nudge(Point by) {
    if (preferences_.snap) by = by * preferences_.grid_cells;
    if (drag_ || held_) {
        nudged_ = nudged_ + by;
    } else if (selection.area()) {
        selection.move_to(selection.area()->first() + by);
    }
}

std::vector<Shape> Editor::preview() const {
    const Tool tool = drag_ ? drag_->tool : tools_.tool;
    if (held_ || tool == Tool::Select || (drag_ && drag_->grip)) return {};
    if (drag_ && tool >= Tool::Line && tool <= Tool::Ellipse) return with_mirrors(dragged_shape(), tool);
    if (tool == Tool::Fill)
        return drag_ ? std::vector<Shape>() : with_mirrors(Fill{pointer_, tools_.decorates()}, tool);
    if (tool <= Tool::Line || tool == Tool::Stir || tool == Tool::Grab || tool == Tool::Wind)
        return with_mirrors(dab(aim(tool), aim(tool), tool), tool);
    return with_mirrors(Disc{pointer_}, tool);
}

Ink Editor::ink() const {
    return drag_ ? drag_->ink : tools_.mix_ink(false, history_.sandbox().world().materials(), empty_id);
}

std::optional<Editor::Ghost> Editor::ghost() const {
    if (held_) {
        const Point aimed = snapped(pointer_ - Rect::of(held_->size).middle()) + nudged_;
        if (tools_.over == Over::Everything) return Ghost{held_, aimed};
        return Ghost{held_, clear_of_ground(*held_, aimed, history_.sandbox().world())};
    }
    if (!drag_ || !drag_->lifted) return std::nullopt;
    const Point corner = selection.area()->first();
    return Ghost{drag_->lifted,
                 (pointer_ == drag_->start ? corner : snapped(corner + pointer_ - drag_->start)) + nudged_};
}

std::optional<Rect> Editor::marquee() const {
    if (const auto landing = ghost()) return Rect::at(landing->corner, landing->stamp->size);
    if (drag_ && drag_->tool == Tool::Select)
        return dragged_box().clipped(Rect::of(history_.sandbox().size()));
    return selection.area();
}

}  // namespace scree
