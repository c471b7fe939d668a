#include "touch.hpp"

#include "mouse_buttons.hpp"
#include "ui/widgets/scrolling.hpp"

namespace scree {

// The event joins the queue, so that it takes its turn as a real mouse's would.
void Touch::send(Uint32 type, const Finger& finger, Point pixel) const {
    const Point at = window_.to_desktop(Rect::of(pixel)).first();
    SDL_Event event{};
    if (type == SDL_MOUSEMOTION) {
        event.motion = {type, 0,    0, 0, finger.role == Role::Mouse ? Uint32{SDL_BUTTON_LMASK} : 0,
                        at.x, at.y, 0, 0};
    } else {
        const Uint8 state = type == SDL_MOUSEBUTTONDOWN ? SDL_PRESSED : SDL_RELEASED;
        event.button = {type,
                        0,
                        0,
                        finger.role == Role::Pinch ? MouseButtons::cancelling_mouse : 0,
                        SDL_BUTTON_LEFT,
                        state,
                        1,
                        0,
                        at.x,
                        at.y};
    }
    SDL_PushEvent(&event);
}

void Touch::press(Finger& finger) const {
    send(SDL_MOUSEBUTTONDOWN, finger, finger.start);
    finger.role = Role::Mouse;
}

void Touch::land(Finger finger, Game& game) {
    if (finger.is_on_world && game.pilot.is_steering() && !game.pilot.has_a_script_tool()) {
        const bool has_stick = std::ranges::count(fingers_, Role::Stick, &Finger::role) > 0;
        const Rect canvas = game.camera.canvas();
        finger.role = !has_stick && finger.at.x < canvas.left + canvas.width() / 3 ? Role::Stick : Role::Gear;
    } else if (std::ranges::all_of(fingers_, [](const Finger& other) { return other.role == Role::Stick; })) {
        held_ = {};
        send(SDL_MOUSEMOTION, finger, finger.at);
    } else if (Finger& first = fingers_.front();
               fingers_.size() == 1 && first.is_on_world && finger.is_on_world) {
        if (std::exchange(first.role, Role::Pinch) == Role::Mouse) send(SDL_MOUSEBUTTONUP, first, first.at);
        finger.role = Role::Pinch;
    } else {
        finger.role = Role::Spent;
    }
    fingers_.push_back(finger);
}

void Touch::slide(Finger& finger, Point to, Game& game) {
    const Point from = std::exchange(finger.at, to);
    if (const Point moved = to - finger.start;
        finger.role == Role::Undecided && Vec::of(moved).length() > px(10)) {
        const bool is_upright = std::abs(moved.y) > std::abs(moved.x);
        !finger.is_on_world&& can_scroll(is_upright) ? void(finger.role = Role::Scroll) : press(finger);
    }
    if (finger.role == Role::Mouse) send(SDL_MOUSEMOTION, finger, to);
    if (finger.role == Role::Scroll) scroll_by(from - to);
    if (finger.role != Role::Pinch || fingers_.size() < 2 || !game.mode().rules().shows_cells) return;
    const Point other = fingers_[&finger == fingers_.data() ? 1 : 0].at;
    const auto middle = [&](Point at) { return Point{(at.x + other.x) / 2, (at.y + other.y) / 2}; };
    const auto span = [&](Point at) { return std::max(Vec::of(at - other).length(), px(20)); };
    game.camera.pan(middle(to) - middle(from));
    game.camera.pinch(span(to) / span(from), middle(to));
}

void Touch::lift(const Finger& finger) const {
    if (finger.role == Role::Undecided) send(SDL_MOUSEBUTTONDOWN, finger, finger.at);
    if (finger.role == Role::Undecided || finger.role == Role::Mouse)
        send(SDL_MOUSEBUTTONUP, finger, finger.at);
    // Nothing stays lit under a finger that has gone.
    SDL_Event left{};
    left.window.type = SDL_WINDOWEVENT;
    left.window.event = SDL_WINDOWEVENT_LEAVE;
    SDL_PushEvent(&left);
}

void Touch::steer(Game& game) const {
    Pilot::Sticks sticks;
    bool uses = false;
    const std::optional<Actor>& character = game.pilot.seen().character;
    for (const Finger& finger : fingers_) {
        if (finger.role == Role::Stick)
            sticks.move = (Vec::of(finger.at - finger.start) * (1 / px(36))).no_longer_than(1);
        if (finger.role != Role::Gear) continue;
        uses = true;
        if (character)
            sticks.aim =
                Vec::of(finger.at - game.camera.viewport().corner_of(character->feet() - Point{0, 4}))
                    .no_longer_than(1);
    }
    game.pilot.use_sticks(sticks);
    // With no character, as in a lander, the second finger is the jump button.
    game.pilot.use_button(Control::Jump, sticks.move.y < -0.5F || (uses && !character));
    game.pilot.use_button(game.pilot.touch_gear, uses);
}

void Touch::handle(const SDL_TouchFingerEvent& event, Game& game) {
    // A trackpad's fingers move the mouse already.
    if (SDL_GetTouchDeviceType(event.touchId) > SDL_TOUCH_DEVICE_DIRECT) return;
    const Size size = window_.size();
    const Point at =
        Vec{event.x * static_cast<float>(size.width), event.y * static_cast<float>(size.height)}.cell();
    const auto is_steering = [](const Finger& each) {
        return each.role == Role::Stick || each.role == Role::Gear;
    };
    const bool was_steering = std::ranges::any_of(fingers_, is_steering);
    if (const auto finger = std::ranges::find(fingers_, event.fingerId, &Finger::id);
        finger == fingers_.end()) {
        const bool is_on_world =
            !game.dialogs.is_open() && !Interface::has_open_menu() && interface_.shows_world_at(at);
        if (event.type == SDL_FINGERDOWN) land({event.fingerId, at, at, is_on_world, Role::Undecided}, game);
    } else if (event.type == SDL_FINGERMOTION) {
        slide(*finger, at, game);
    } else if (event.type == SDL_FINGERUP) {
        lift(*finger);
        fingers_.erase(finger);
    }
    if (was_steering || std::ranges::any_of(fingers_, is_steering)) steer(game);
}

// The first finger waits a moment before it paints, in case a second is on its way.
void Touch::advance(std::chrono::nanoseconds elapsed) {
    constexpr std::chrono::milliseconds patience{90};
    if (fingers_.size() != 1 || fingers_.front().role != Role::Undecided || !fingers_.front().is_on_world)
        return;
    if (std::exchange(held_, held_ + elapsed) > patience) press(fingers_.front());
}

}  // namespace scree
