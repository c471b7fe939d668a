#include <array>

#include "hourglass.hpp"
#include "scree/error.hpp"
#include "ui/dialogs.hpp"
#include "ui/panels.hpp"

namespace scree {

void timer_panel(Game& game, Rect area) {
    begin_panel("timer", area, px(12, 8));
    const int seconds = game.timer()->seconds();
    action_row(game, {{game.paused ? icon::play : icon::pause, "time.pause"}, {icon::flip, "gravity.flip"}});
    section("START AFRESH");
    constexpr std::array presets{10, 30, 60, 120, 180, 300, 600, 900, 1500, 1800, 2700, 3600};
    const float full = ImGui::GetContentRegionAvail().x;
    const float third = (full - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
    for (std::size_t index = 0; index < presets.size(); ++index) {
        if (index % 3 != 0) ImGui::SameLine();
        if (button(hourglass::clock_text(presets[index]).c_str(), presets[index] == seconds, third)) {
            game.start_timer(presets[index]);
        }
    }
    if (button("Another time…", false, full)) game.show(DurationForm{hourglass::clock_text(seconds)});
    section("TURNING");
    paragraph("Drag the glass to any angle, or press F to flip it. On its side, it waits.", theme().faint);
    ImGui::Spacing();
    if (button("Back to the sandbox", false, full)) game.leave_timer();
    ImGui::End();
}

void show_dialog(Game& game, DurationForm& form) {
    heading("Hourglass");
    focus_next();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    text_field("##duration", form.text, ImGuiInputTextFlags_AutoSelectAll);
    std::optional<int> seconds;
    try {
        seconds = hourglass::parse_seconds(form.text);
        paragraph("From 10 seconds to 60 minutes, such as 90, 1:30 or 3m.", theme().faint);
    } catch (const Error& error) {
        paragraph(capitalised(error.what()), theme().danger);
    }
    const int choice = dialog_buttons({"Cancel", "Start"});
    if (choice == 1 && seconds) game.start_timer(*seconds);
    if (choice == 0) game.cancel();
}

}  // namespace scree
