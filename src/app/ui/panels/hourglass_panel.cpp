#include <array>

#include "hourglass.hpp"
#include "mode_panels.hpp"
#include "panels.hpp"
#include "scree/error.hpp"
#include "ui/dialogs/dialogs.hpp"

namespace scree {
namespace {

void ask_for_hourglass(Game& game, int seconds) {
    game.answer([&game, seconds] { HourglassMode::start(game, seconds); });
}

void hourglass_panel(Game& game, Layout& layout, const PanelCache& /*cache*/) {
    begin_panel("hourglass", layout.sidebar, px(12, 8));
    const int seconds = game.modes.as<HourglassMode>()->glass().seconds();
    action_row(game,
               {{game.world.paused ? icon::play : icon::pause, "time.pause"}, {icon::flip, "gravity.flip"}});
    section("START AFRESH");
    constexpr std::array presets{10, 30, 60, 120, 180, 300, 600, 900, 1500, 1800, 2700, 3600};
    const float full = ImGui::GetContentRegionAvail().x;
    const float third = (full - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
    for (std::size_t index = 0; index < presets.size(); ++index) {
        if (index % 3 != 0) ImGui::SameLine();
        if (button(hourglass::clock_text(presets[index]).c_str(), presets[index] == seconds, third)) {
            ask_for_hourglass(game, presets[index]);
        }
    }
    if (button("Another time…", false, full))
        game.request([&game, seconds] { game.dialogs.show(DurationForm{hourglass::clock_text(seconds)}); });
    section("TURNING");
    paragraph("Drag the glass to any angle, or press F to flip it. On its side, it waits.", theme().faint);
    ImGui::Spacing();
    if (button("Back to the sandbox", false, full)) game.request([&game] { game.mode().leave_scratch(); });
    ImGui::End();
}

}  // namespace

constinit const ModePanels hourglass_panels{hourglass_panel};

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
    if (choice == 1 && seconds) ask_for_hourglass(game, *seconds);
    if (choice == 0) close_dialog(game);
}

}  // namespace scree
