// The editor's gestures on rigid bodies: loose strokes, the hand and joints.
#include "bodies/joints.hpp"
#include "editor.hpp"
#include "joining.hpp"
#include "names.hpp"

namespace scree {

void Editor::extend_loose_stroke(Point cell) {
    std::vector<Point>& passed = drag_->passed;
    if (!passed.empty() && passed.back() == cell) return;
    // Each segment makes the whole body anew, so one runs on for as long as it keeps within a cell of the
    // path.
    const auto strays = [&](Point each) {
        const Vec place = Vec::of(each);
        return (nearest_between(Vec::of(drag_->last), Vec::of(cell), place) - place).length() > 1;
    };
    if (std::ranges::any_of(passed, strays)) {
        drag_->segments.push_back(dab(drag_->last, passed.back(), Tool::Brush));
        drag_->last = passed.back();
        passed.clear();
    }
    passed.push_back(cell);
}

std::vector<Shape> Editor::loose_stroke() const {
    std::vector<Shape> shapes;
    if (!is_stroking_loose()) return shapes;
    const auto add = [&](const Line& segment) {
        std::ranges::copy(with_mirrors(segment, Tool::Brush), std::back_inserter(shapes));
    };
    std::ranges::for_each(drag_->segments, add);
    add(dab(drag_->last, aim(Tool::Brush), Tool::Brush));
    return shapes;
}

void Editor::take_hold() {
    const Rig& rig = history_.sandbox().world().rig;
    const Tie tie = rig.tie_at(pointer_, joint_reach);
    if (tie.body == no_body) return;
    drag_->grip = Grip{tie, rig.count()};
    if (drag_->tool == Tool::Grab) drag_->edit.apply(Tug{pointer_, pointer_});
}

void Editor::pull(bool world_runs) {
    const std::optional<Hand>& hand = history_.sandbox().world().rig.hand;
    // A paused world may still be stepped, which tires the hand.
    if (hand && (world_runs || hand->target != pointer_ || hand->ticks_left < 2))
        drag_->edit.apply(Tug{pointer_});
}

void Editor::let_go() {
    // It takes hold of nothing. Left to tire, it would pull toward where it stopped, and spoil the throw.
    constexpr Point nowhere{-2 * joint_reach, -2 * joint_reach};
    if (history_.sandbox().world().rig.hand) drag_->edit.apply(Tug{pointer_, nowhere});
}

std::optional<Point> Editor::grip() const {
    const Rig& rig = history_.sandbox().world().rig;
    if (!drag_ || !drag_->grip || drag_->tool != Tool::Grab || !rig.hand) return std::nullopt;
    return rig.anchor_of(rig.hand->grip).cell();
}

std::optional<Join> Editor::joint() const {
    if (!drag_ || drag_->tool != Tool::Joint) return std::nullopt;
    const World& world = history_.sandbox().world();
    Join join{tools_.joint, drag_->start};
    // It stays on the place that was pressed, while the body moves on. With more or fewer bodies, the index
    // may be another's.
    if (const auto& grip = drag_->grip; grip && grip->bodies == world.rig.count())
        join.at = world.rig.anchor_of(grip->tie).cell();
    const Point end = aim(Tool::Joint);
    const bool dragged = Vec::of(end - drag_->start).length() > 1.5F;
    if (dragged && join.kind != JointKind::Pin)
        join.to = join.kind >= JointKind::Motor ? terminal_near(end, world) : end;
    if (join.kind == JointKind::Motor)
        join.spin = tools_.motor_clockwise ? tools_.motor_speed : -tools_.motor_speed;
    return join;
}

void Editor::fasten(const Join& join) {
    if (auto objection = objection_to(join, history_.sandbox().world()))
        return history_.notify(std::move(*objection));
    history_.edit("Add a " + std::string(joint_names.of(join.kind)), join);
}

void Editor::unfasten() {
    const auto removal = removal_at(pointer_, history_.sandbox().world());
    if (removal) history_.edit("Remove a joint", *removal);
}

}  // namespace scree
