#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "limits.hpp"
#include "panels.hpp"
#include "view/gravity_control.hpp"

namespace scree {
namespace {

constexpr double degree = std::numbers::pi / 180;

float dial_radius() {
    return px(30);
}

// The square root puts normal gravity half way out.
float reach_of(double strength) {
    return dial_radius() * static_cast<float>(std::sqrt(strength / limits::gravity));
}

// Snaps toward the round values: none, normal strength, and the eight main directions.
Gravity pointed_at(float right, float down) {
    const double out = std::hypot(right, down) / dial_radius();
    double strength = std::round(limits::gravity * out * out * 20) / 20;
    if (std::abs(out - 0.5) < 0.1) strength = 1;
    if (out < 0.13) strength = 0;
    const double degrees = std::round(std::atan2(right, down) / degree);
    const double main = std::round(degrees / 45) * 45;
    return gravity_at((std::abs(degrees - main) < 7 ? main : degrees) * degree, strength);
}

void ask_for_gravity(Game& game, Gravity gravity) {
    game.request([&game, gravity] { game.mode().set_gravity(gravity); });
}

void gravity_numbers(Game& game, Gravity gravity) {
    double strength = std::round(strength_of(gravity) * 100) / 100;
    double degrees = std::round(angle_of(gravity) / degree) + 0.0;
    const float width = std::floor((ImGui::GetContentRegionAvail().x - px(2)) / 2);
    ImGui::SetNextItemWidth(width);
    bool typed = number_label("strength", strength,
                              {.least = 0, .most = limits::gravity, .step = 0.01, .waits_for_the_end = true},
                              fmt::format("{:g} g", strength), theme().text);
    tooltip("The strength of gravity", "Click to type it.");
    ImGui::SameLine(0, px(2));
    ImGui::SetNextItemWidth(width);
    typed |= number_label("angle", degrees, {.least = -360, .most = 360, .waits_for_the_end = true},
                          fmt::format("at {:g}°", degrees), theme().text);
    tooltip("Its angle, from down toward the right", "Click to type it.");
    if (typed) ask_for_gravity(game, gravity_at(degrees * degree, strength));
}

}  // namespace

void gravity_dial(Game& game) {
    const float radius = dial_radius();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 centre = shifted(corner, radius + 2, radius + 2);
    ImGui::InvisibleButton("gravity", {2 * radius + 4, 2 * radius + 4});
    if (ImGui::IsItemActive() && ImGui::IsMousePosValid())
        ask_for_gravity(game,
                        pointed_at(ImGui::GetMousePos().x - centre.x, ImGui::GetMousePos().y - centre.y));
    const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    tooltip("Gravity", "Drag to aim it; the ring is normal strength. Or use the arrow keys.");

    const Gravity gravity = game.world.settings().gravity;
    const auto toward = [&](double angle, float length) {
        return shifted(centre, static_cast<float>(std::sin(angle)) * length,
                       static_cast<float>(std::cos(angle)) * length);
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircleFilled(centre, radius, to_imgui(lit ? theme().hovered : theme().raised), 48);
    list.AddCircle(centre, reach_of(1), to_imgui(theme().pressed), 32);
    for (int mark = 0; mark < 360; mark += 45) {
        list.AddLine(toward(mark * degree, radius - px(6)), toward(mark * degree, radius - px(2)),
                     to_imgui(theme().faint));
    }
    const ImVec2 tip = toward(angle_of(gravity), std::min(reach_of(strength_of(gravity)), radius - px(3)));
    list.AddLine(centre, tip, to_imgui(theme().accent), px(2));
    list.AddCircleFilled(tip, px(5), to_imgui(theme().accent_text), 16);

    ImGui::SameLine(0, px(12));
    ImGui::BeginGroup();
    gravity_numbers(game, gravity);
    action_row(game,
               {{icon::flip, "gravity.flip"}, {icon::down, "gravity.reset"}, {icon::ban, "gravity.none"}});
    ImGui::EndGroup();
}

}  // namespace scree
