#include "pilot.hpp"

#include "game.hpp"

namespace scree {
namespace {

constexpr std::size_t bit_of(Control control) {
    return static_cast<std::size_t>(control);
}

}  // namespace

bool Pilot::is_steering() const {
    return game_.tools.tool == &tool::play && (seen_.character || seen_.script.shown().steers);
}

bool Pilot::has_a_script_tool() const {
    return std::ranges::count(seen_.script.shown().tools, script_tool) > 0;
}

Pilot::Controls Pilot::held() const {
    Controls controls = buttons_;
    for (std::size_t control = 0; control < controls.size(); ++control) {
        const auto& bound = game_.preferences.bindings[control];
        if (std::ranges::find_first_of(bound, keys_) != bound.end()) controls.set(control);
    }
    return controls;
}

bool Pilot::use_key(Key key, bool is_down) {
    if (!is_down) return std::erase(keys_, key) > 0;
    const auto has_key = [key](const auto& keys) { return std::ranges::count(keys, key) > 0; };
    if (key == key::none || !is_steering() || std::ranges::none_of(game_.preferences.bindings, has_key) ||
        (key == key::left_button && has_a_script_tool()))
        return false;
    if (has_key(keys_)) return true;
    keys_.push_back(key);
    tapped_ |= held();
    aims_by_stick_ = false;
    return true;
}

void Pilot::use_button(Control control, bool is_down) {
    buttons_.set(bit_of(control), is_down && is_steering());
    tapped_ |= buttons_;
    aims_by_stick_ = true;
}

void Pilot::let_go() {
    keys_.clear();
    buttons_ = tapped_ = {};
    sticks_ = {};
}

Input Pilot::wanted_input(Controls controls) const {
    constexpr float dead_zone = 0.3F;
    const auto is_held = [&](Control control) { return controls[bit_of(control)]; };
    // A stick has eight steps each way, so that a trembling thumb does not fill the history.
    const double lean = std::abs(sticks_.move.x) > dead_zone ? std::round(sticks_.move.x * 8) / 8 : 0;
    Input input{.move = std::clamp(
                    lean + (is_held(Control::Right) ? 1 : 0) - (is_held(Control::Left) ? 1 : 0), -1.0, 1.0),
                .jump = is_held(Control::Jump),
                .down = is_held(Control::Down) || sticks_.move.y > 2 * dead_zone};
    for (std::size_t control = bit_of(Control::Dig); control < controls.size(); ++control) {
        if (!controls[control]) continue;
        input.use = true;
        input.gear = static_cast<Gear>(control - bit_of(Control::Dig));
    }
    const Vec way = sticks_.aim.length() > dead_zone ? sticks_.aim : sticks_.move;
    if (input.use && !aims_by_stick_) input.aim = game_.editor.pointer();
    if (input.use && aims_by_stick_ && seen_.character && way.length() > dead_zone)
        input.aim = seen_.character->centre(game_.world.cells().frame()) + (way * 50).cell();
    return input;
}

void Pilot::before_tick() {
    LiveWorld& world = game_.world;
    if (world.is_seeking()) return;
    if (!is_steering() || game_.dialogs.is_open()) let_go();
    const bool is_touched = tapped_.any();
    Input input = wanted_input(held() | std::exchange(tapped_, {}));
    if (std::exchange(is_trying_again_, false)) world.paused = is_steering();
    if (is_touched) world.paused = false;
    // Watching the past must not replace the future, but touching the controls there does.
    if (world.paused || (sent_ == input && !is_touched)) return;
    sent_ = input;
    input.keys = world.cells().input.command().keys;
    if (HeldInput::of(input) != world.cells().input || world.history().is_rewound())
        world.adjust("Play", input);
}

void Pilot::try_again_from(std::uint64_t tick) {
    let_go();
    game_.world.seek(tick);
    game_.tools.choose(tool::play);
    sent_.reset();
    is_trying_again_ = true;
}

void Pilot::read() {
    const World& world = game_.world.cells();
    const Actor* const character = world.character();
    if (character != nullptr && !seen_.character && !game_.world.history().is_rewound())
        start_ = world.counters.tick;
    seen_ = {character != nullptr ? std::optional(*character) : std::nullopt, world.player, world.script};
    const bool is_over = world.player.has_died || world.script.outcome != Outcome::None;
    ending_ = is_over ? std::optional(std::min(ending_.value_or(limits::counter), world.counters.tick))
                      : std::nullopt;
    // A jump in time, or taking up the controls, brings the camera at once.
    if (!std::exchange(was_steering_, is_steering()) || game_.world.history().is_rewound() ||
        game_.world.tick() == 0)
        aim_camera(1);
}

void Pilot::after_tick() {
    read();
    aim_camera(0.12);
}

void Pilot::after_opening() {
    let_go();
    sent_ = game_.world.cells().input.others;
    was_steering_ = false;
    read();
    start_ = 0;
    const Overlay& overlay = seen_.script.shown();
    script_tool = seen_.character || overlay.tools.empty() ? "" : overlay.tools.front();
    if (seen_.character || overlay.steers || overlay.locks || !overlay.tools.empty()) {
        game_.tools.choose(tool::play);
    } else if (game_.tools.tool == &tool::play) {
        game_.tools.choose(*game_.tools.last_shape);
    }
}

void Pilot::aim_camera(double ease) {
    constexpr float usual_height = 220;  // cells
    const std::optional<Overlay::Shot>& asked = seen_.script.shown().camera;
    if (game_.tools.tool != &tool::play || (!asked && !seen_.character)) return;
    const Overlay::Shot shot =
        asked.value_or(Overlay::Shot{Vec::of(seen_.character.value_or(Actor{}).feet())});
    Camera& camera = game_.camera;
    // A whole number of pixels makes every cell the same size.
    const float exact = static_cast<float>(std::min(camera.canvas().height(), camera.canvas().width())) /
                        (shot.height > 0 ? shot.height : usual_height);
    const float scale = exact > 1 ? std::round(exact) : std::max(exact, 0.125F);
    const float now = camera.viewport().scale();
    if (shot.height > 0 ? scale != now : ease == 1 && camera.shows_everything() && scale > now) {
        camera.zoom_to(scale, camera.canvas().middle());
        ease = 1;
    }
    camera.ease_toward(shot.middle.x, shot.middle.y, ease);
}

}  // namespace scree
