#include <fmt/core.h>

#include <cmath>

#include "panels.hpp"

namespace scree {
namespace {

std::string tenths_text(std::uint64_t ticks) {
    const auto seconds = ticks / tick_rate;
    return fmt::format("{}:{:02}.{}", seconds / 60, seconds % 60, ticks % tick_rate * 10 / tick_rate);
}

std::string speed_text(int doublings) {
    return doublings < 0 ? fmt::format("1/{}×", 1 << -doublings) : fmt::format("{}×", 1 << doublings);
}

void ask_to_seek(Game& game, std::uint64_t tick) {
    game.request([&game, tick] { game.world.seek(tick); });
}

void timeline_clock(Game& game, float width) {
    const History& history = game.world.history();
    const auto seconds_at = [](std::uint64_t tick) { return static_cast<double>(tick) / tick_rate; };
    const SliderScale kept{.least = seconds_at(history.first_tick()),
                           .most = seconds_at(history.last_tick()),
                           .step = 0,
                           .waits_for_the_end = true};
    double seconds = std::floor(seconds_at(game.world.tick()) * 10) / 10;
    ImGui::SetNextItemWidth(width);
    if (number_label("clock", seconds, kept, tenths_text(game.world.tick()),
                     history.is_rewound() ? theme().accent_text : theme().faint))
        ask_to_seek(game, static_cast<std::uint64_t>(std::llround(seconds * tick_rate)));
    tooltip("The world's time", "Click to type a time to go to.");
}

void speed_picker(Game& game, float width) {
    ImGui::SetNextItemWidth(width);
    if (ImGui::BeginCombo("##speed", speed_text(game.world.speed_doublings).c_str(),
                          ImGuiComboFlags_NoArrowButton)) {
        for (int doublings = LiveWorld::most_doublings; doublings >= -LiveWorld::most_doublings;
             --doublings) {
            if (list_row(speed_text(doublings), doublings == game.world.speed_doublings))
                game.world.speed_doublings = doublings;
        }
        ImGui::EndCombo();
    }
    tooltip("Speed", "Page Up and Page Down change it.");
}

}  // namespace

Rect timeline(Game& game, float width) {
    const History& history = game.world.history();
    const std::uint64_t first = history.first_tick();
    const auto span = static_cast<double>(std::max<std::uint64_t>(history.last_tick() - first, 1));
    ImGui::InvisibleButton("timeline", {width, ImGui::GetFrameHeight()});
    const Rect area = item_area().grown({-whole_px(8), 0});
    const double part = std::clamp(
        static_cast<double>(ImGui::GetMousePos().x - static_cast<float>(area.left)) / area.width(), 0.0, 1.0);
    const std::uint64_t pointed = first + static_cast<std::uint64_t>(std::llround(part * span));
    if (ImGui::IsItemActive()) ask_to_seek(game, pointed);
    if (ImGui::IsItemHovered())
        tooltip(tenths_text(pointed), "Drag to go back in time. An edit there replaces what came after.");

    const auto x_of = [&](std::uint64_t tick) {
        return area.left + static_cast<int>(static_cast<double>(tick - first) / span * area.width());
    };
    const int now = game.world.aim() < history.last_tick() ? x_of(game.world.aim()) : area.right;
    const int middle = area.middle().y;
    const int half = whole_px(2);
    fill({area.left, middle - half, area.right, middle + half}, theme().pressed, px(2));
    fill({area.left, middle - half, now, middle + half}, theme().accent, px(2));
    int last_mark = -1;
    for (const std::uint64_t tick : history.gesture_ticks()) {
        if (std::exchange(last_mark, x_of(tick)) != x_of(tick))
            fill({last_mark, middle - 4 * half, last_mark + half, middle - 2 * half}, theme().faint);
    }
    const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    ImGui::GetWindowDrawList()->AddCircleFilled(to_imgui(Point{now, middle}), px(lit ? 7 : 6),
                                                to_imgui(theme().accent_text), 20);
    return area;
}

Rect time_controls(Game& game) {
    const float side = ImGui::GetFrameHeight();
    const float top = std::floor((ImGui::GetWindowHeight() - side) / 2);
    float left = std::max(ImGui::GetCursorPosX() + px(4), ImGui::GetWindowWidth() - px(900));
    // The controls are placed one by one, since a menu bar aligns what it holds with its own text.
    const auto place = [&](float width) {
        ImGui::SetCursorPos({std::exchange(left, left + width + px(2)), top});
    };
    for (const ActionIcon& each : {ActionIcon{icon::undo, "edit.undo"},
                                   {icon::redo, "edit.redo"},
                                   {game.world.paused ? icon::play : icon::pause, "time.pause"},
                                   {icon::step, "time.step"}}) {
        place(side);
        action_button(game, each, side);
    }
    const float clock_width = px(58);
    const float speed_width = px(52);
    const float width = ImGui::GetWindowWidth() - left - clock_width - speed_width - side - px(18);
    place(width);
    const Rect area = timeline(game, width);
    place(clock_width);
    timeline_clock(game, clock_width);
    place(speed_width + px(2));
    speed_picker(game, speed_width);
    place(side);
    action_button(game, {icon::search, "help.commands", "Find any action by its name."}, side);
    return area;
}

}  // namespace scree
