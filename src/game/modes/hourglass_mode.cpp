#include "hourglass_mode.hpp"

#include <cmath>

#include "game.hpp"
#include "hourglass.hpp"
#include "view/gravity_control.hpp"

namespace scree {
namespace {

constexpr std::string_view hourglass_label = "hourglass";

}  // namespace

HourglassMode::HourglassMode(Game& game)
    : Mode(game), glass_(game.world.settings().neck.seconds), painter_(game.world.cells()) {}

void HourglassMode::start(Game& game, int seconds) {
    game.files.unless_edits_would_be_lost([&game, seconds] {
        game.files.adopt({hourglass::make(seconds, game.options.materials), {}}, {}, hourglass_label);
        game.world.paused = false;
    });
}

bool HourglassMode::suits(const Game& game) {
    return game.documents.current().scratch_of == hourglass_label;
}

bool HourglassMode::allows(std::string_view action) const {
    return action != "help.tour" &&
           is_among(action, {"file", "gravity", "help", "sound", "time.pause", "play.puzzles", "world.clear",
                             "world.hourglass", "view.full_screen"});
}

std::string HourglassMode::title() const {
    return glass_.has_run_out() ? "Time is up"
                                : hourglass::clock_text(hourglass::seconds_left(game_.world.cells()));
}

bool HourglassMode::is_moving() const {
    return glass_.is_turning() || (game_.is_running() && (!glass_.has_run_out() || game_.world.was_awake()));
}

void HourglassMode::before_tick() {
    const Gravity gravity = glass_.turn();
    if (gravity != game_.world.settings().gravity)
        game_.world.adjust("Turn the glass", SettingsChange{.gravity = gravity});
}

void HourglassMode::after_tick() {
    glass_.watch(game_.world.cells());
}

void HourglassMode::before_drawing() {
    picture_ = &painter_.paint(game_.world.cells(), glass_.angle());
}

void HourglassMode::set_gravity(Gravity gravity) {
    if (gravity != Gravity{0, 0}) glass_.turn_to(angle_of(gravity));
}

// Undo must never lead back into the hourglass.
void HourglassMode::leave_scratch() {
    game_.notices.dismiss();
    if (game_.world.abandon_document()) return;
    game_.documents.open({}, items_of(assets::scenes()).front().load(game_.options.materials).sandbox,
                         "Open");
    game_.world.forget_the_past();
}

void HourglassMode::point(Pointer pointer) {
    const Point from_pivot = pointer.pixel - game_.camera.viewport().corner_of(HourglassPainter::pivot);
    const double bearing = std::atan2(from_pivot.y, from_pivot.x);
    switch (pointer.does) {
        case Pointer::Does::Press: return glass_.grab(bearing);
        case Pointer::Does::Move: return glass_.drag(bearing);
        case Pointer::Does::Release: return glass_.let_go();
    }
}

}  // namespace scree
