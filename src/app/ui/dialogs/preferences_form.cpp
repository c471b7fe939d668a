#include <fmt/core.h>

#include <cmath>

#include "dialogs.hpp"

namespace scree {

void show_dialog(Game& game, PreferencesForm& /*form*/) {
    Preferences& preferences = game.preferences;
    heading("Settings");
    form_row("Theme");
    choose_one(preferences.theme, {"System", "Dark", "Light"});

    // The size has buttons, since a slider would move from under the pointer as the panels grow.
    form_row("Panel size");
    const auto resize = [&](const char* text, double by) {
        if (button(text, false, px(36)))
            preferences.scale =
                std::clamp(preferences.scale + by, Preferences::least_scale, Preferences::most_scale);
        ImGui::SameLine();
    };
    resize("−", -0.25);
    resize("+", 0.25);
    label(fmt::format("{:.0f}%", preferences.scale * 100));
    ImGui::SameLine();
    label("as far as it fits", theme().faint);

    form_row("Grid");
    number_slider("grid", preferences.grid_cells,
                  {2, Preferences::most_grid, 1, SliderScale::Curve::Logarithmic},
                  fmt::format("{} cells a square", preferences.grid_cells));
    form_row("Your name");
    text_field("##author", preferences.author, 0, "For the scenes that you describe");
    form_row("Links lead to");
    text_field("##site", preferences.site, 0,
               game.options.browser ? "This page" : "The address of Scree for browsers");
    form_row("Picture");
    if (bool light = game.look().light; ImGui::Checkbox("Light effects", &light))
        game.frame_budget.set_light(light);
    ImGui::SameLine(0, px(16));
    ImGui::Checkbox("Minimap", &preferences.minimap);
    is_narrow() ? form_row("") : ImGui::SameLine(0, px(16));
    ImGui::Checkbox("Signs", &preferences.signs);
    form_row("Blasts");
    ImGui::Checkbox("Flash, and shake the view", &preferences.flashes);
    form_row("Volume");
    if (auto percent = static_cast<int>(std::lround(preferences.volume * 100)); number_slider(
            "volume", percent, {0, 100, 1}, preferences.muted ? "Muted" : fmt::format("{}%", percent))) {
        preferences.volume = percent / 100.0;
        preferences.muted = false;
    }
    form_row("");
    ImGui::Checkbox("Mute", &preferences.muted);

    section("WHEN THE MACHINE CANNOT KEEP UP");
    paragraph(
        "Light effects go first. If that is not enough, the world's resolution can be halved, which can be "
        "undone.",
        theme().faint);
    choose_one(preferences.when_slow, {"Ask to halve", "Halve unasked", "Change nothing"});
    if (dialog_buttons({"Close"}) == 0) close_dialog(game);
}

}  // namespace scree
