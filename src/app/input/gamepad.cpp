#include "gamepad.hpp"

#include <cmath>
#include <utility>

#include "actions/actions.hpp"
#include "view/gravity_control.hpp"

namespace scree {
namespace {

void steer(Game& game, Gravity gravity) {
    game.request([&game, gravity] { game.mode().set_gravity(gravity); });
}

}  // namespace

Gamepad::Gamepad() {
    // If this fails there are no controllers, which is no reason to stop.
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

// Returns whether the event was for the character.
bool Gamepad::play(const SDL_Event& event, Game& game) {
    constexpr std::array<std::pair<int, Control>, 6> buttons{
        {{SDL_CONTROLLER_BUTTON_A, Control::Jump},
         {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, Control::Pour},
         {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, Control::Bomb},
         {SDL_CONTROLLER_BUTTON_DPAD_LEFT, Control::Left},
         {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, Control::Right},
         {SDL_CONTROLLER_BUTTON_DPAD_DOWN, Control::Down}}};
    if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
        sticks_ = {};
        game.pilot.let_go();
    }
    if (game.tools.tool != &tool::play) return false;
    if (event.type == SDL_CONTROLLERAXISMOTION) {
        const float value = static_cast<float>(event.caxis.value) / 32767;
        switch (event.caxis.axis) {
            case SDL_CONTROLLER_AXIS_LEFTX: sticks_.move.x = value; break;
            case SDL_CONTROLLER_AXIS_LEFTY: sticks_.move.y = value; break;
            case SDL_CONTROLLER_AXIS_RIGHTX: sticks_.aim.x = value; break;
            case SDL_CONTROLLER_AXIS_RIGHTY: sticks_.aim.y = value; break;
            case SDL_CONTROLLER_AXIS_TRIGGERLEFT: game.pilot.use_button(Control::Scoop, value > 0.3F); break;
            default: game.pilot.use_button(Control::Dig, value > 0.3F);
        }
        game.pilot.use_sticks(sticks_);
        return true;
    }
    if (event.type != SDL_CONTROLLERBUTTONDOWN && event.type != SDL_CONTROLLERBUTTONUP) return false;
    const bool is_down = event.type == SDL_CONTROLLERBUTTONDOWN;
    for (const auto& [button, control] : buttons) {
        if (button == event.cbutton.button) game.pilot.use_button(control, is_down);
    }
    if (is_down && event.cbutton.button == SDL_CONTROLLER_BUTTON_BACK) action("play.rewind").run(game);
    return event.cbutton.button != SDL_CONTROLLER_BUTTON_START;
}

void Gamepad::handle(const SDL_Event& event, Game& game) {
    if (play(event, game)) return;
    switch (event.type) {
        case SDL_CONTROLLERDEVICEADDED: controller_.reset(SDL_GameControllerOpen(event.cdevice.which)); break;
        case SDL_CONTROLLERDEVICEREMOVED:
            stick_ = {0, 0};
            push_stick(game);
            break;
        case SDL_CONTROLLERAXISMOTION:
            if (event.caxis.axis == SDL_CONTROLLER_AXIS_LEFTX) stick_.x = event.caxis.value / 32767.0;
            if (event.caxis.axis == SDL_CONTROLLER_AXIS_LEFTY) stick_.y = event.caxis.value / 32767.0;
            push_stick(game);
            break;
        case SDL_CONTROLLERBUTTONDOWN:
            if (game.dialogs.is_open()) break;
            if (event.cbutton.button == SDL_CONTROLLER_BUTTON_A) action("gravity.flip").run(game);
            if (event.cbutton.button == SDL_CONTROLLER_BUTTON_Y) action("gravity.sensor").run(game);
            if (event.cbutton.button == SDL_CONTROLLER_BUTTON_START) action("time.pause").run(game);
            break;
        case SDL_CONTROLLERSENSORUPDATE: tilt(event.csensor, game); break;
        default: break;
    }
}

// The sensor is off unless asked for: it reports without end, and a controller on the desk would hold
// gravity.
void Gamepad::follow_settings(const Game& game) {
    if (!controller_) return;
    SDL_GameControllerSetSensorEnabled(controller_.get(), SDL_SENSOR_ACCEL,
                                       game.follows_tilt_sensor ? SDL_TRUE : SDL_FALSE);
}

void Gamepad::push_stick(Game& game) {
    constexpr double dead_zone = 0.3;
    if (strength_of(stick_) > dead_zone) {
        if (!before_push_) before_push_ = game.world.settings().gravity;
        steer(game, gravity_at(angle_of(stick_), std::min(strength_of(stick_), 1.0)));
    } else if (const auto before = std::exchange(before_push_, std::nullopt)) {
        steer(game, *before);
    }
}

// SDL's axes are right, up and toward the player, and at rest the sensor reads the push against gravity.
void Gamepad::tilt(const SDL_ControllerSensorEvent& event, Game& game) {
    constexpr double smoothing = 0.1;
    constexpr double least_change = 0.02;  // A smaller share of normal gravity is only a shaking hand.
    if (event.sensor != SDL_SENSOR_ACCEL || !game.follows_tilt_sensor || before_push_) return;
    const double right = -event.data[0] / SDL_STANDARD_GRAVITY;
    const double down =
        std::copysign(std::hypot(event.data[1], event.data[2]), event.data[1] + event.data[2]) /
        SDL_STANDARD_GRAVITY;
    smoothed_tilt_.x += (right - smoothed_tilt_.x) * smoothing;
    smoothed_tilt_.y += (down - smoothed_tilt_.y) * smoothing;
    const Gravity now = game.world.settings().gravity;
    if (std::hypot(smoothed_tilt_.x - now.x, smoothed_tilt_.y - now.y) > least_change) {
        steer(game, gravity_at(angle_of(smoothed_tilt_), strength_of(smoothed_tilt_)));
    }
}

}  // namespace scree
