// Draws the dialogs about the world as a whole.
#include <fmt/core.h>

#include <array>

#include "dialogs.hpp"

namespace scree {
namespace {

// Returns whether a world can have the size.
bool size_fields(Size& size) {
    constexpr std::array<Size, 8> presets{{{240, 135},
                                           {480, 270},
                                           {640, 360},
                                           {960, 540},
                                           {1280, 720},
                                           {1920, 1080},
                                           {2560, 1440},
                                           {3840, 2160}}};
    const float quarter = (ImGui::GetContentRegionAvail().x - 3 * ImGui::GetStyle().ItemSpacing.x) / 4;
    for (std::size_t index = 0; index < presets.size(); ++index) {
        const Size preset = presets[index];
        if (index % 4 != 0) ImGui::SameLine();
        if (button(fmt::format("{} × {}", preset.width, preset.height).c_str(), size == preset, quarter))
            size = preset;
    }
    section("OR ANY WIDTH AND HEIGHT");
    ImGui::PushItemWidth(quarter);
    ImGui::InputInt("##width", &size.width, 0);
    ImGui::SameLine();
    ImGui::InputInt("cells##height", &size.height, 0);
    ImGui::PopItemWidth();
    try {
        limits::checked_world_size(size);
        return true;
    } catch (const Error& error) {
        paragraph(capitalised(error.what()), theme().danger);
        return false;
    }
}

void anchor_grid(Point& anchor) {
    ImGui::BeginGroup();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(3, 3));
    for (int index = 0; index < 9; ++index) {
        const Point each{index % 3, index / 3};
        if (each.x > 0) ImGui::SameLine();
        ImGui::PushID(index);
        if (button("##anchor", each == anchor, px(40))) anchor = each;
        ImGui::PopID();
    }
    ImGui::PopStyleVar();
    ImGui::EndGroup();
}

}  // namespace

void show_dialog(Game& game, NewWorldForm& form) {
    heading("New world");
    const Size fitting = world_to_fit(game.camera.canvas().size());
    const std::string fit = fmt::format("The shape of the window: {} × {}", fitting.width, fitting.height);
    if (button(fit.c_str(), form.size == fitting, ImGui::GetContentRegionAvail().x)) form.size = fitting;
    const bool valid = size_fields(form.size);
    const int choice = dialog_buttons({"Cancel", "Create"});
    if (choice == 1 && valid) game.answer([=, &game] { game.files.new_world(form.size); });
    if (choice == 0) close_dialog(game);
}

void show_dialog(Game& game, ResizeForm& form) {
    heading("Resize the world");
    const bool valid = size_fields(form.size);
    section("WHERE THE PRESENT WORLD GOES");
    anchor_grid(form.anchor);
    const Size now = game.world.size();
    ImGui::SameLine(0, px(16));
    paragraph(fmt::format("It is {} × {} now. Cells keep their size, and whatever falls outside is cut off.",
                          now.width, now.height),
              theme().faint);
    const int choice = dialog_buttons({"Cancel", "Resize"});
    if (choice == 1 && valid && form.size != now) {
        game.answer([=, &game] {
            game.world.edit("Resize", Resize{form.size,
                                             {(form.size.width - now.width) * form.anchor.x / 2,
                                              (form.size.height - now.height) * form.anchor.y / 2}});
        });
    }
    if (choice == 0 || (choice == 1 && valid)) close_dialog(game);
}

void show_dialog(Game& game, ClimateForm& /*form*/) {
    heading("Climate and collapse");
    Settings settings = game.world.settings();
    const auto change = [&](const SettingsChange& to) {
        game.answer([=, &game] { game.world.adjust("Change the climate", to); });
    };
    if (ImGui::Checkbox("Heat flows, and things melt and boil", &settings.heat))
        change({.heat = settings.heat});
    ImGui::AlignTextToFramePadding();
    label("Temperature of the air");
    ImGui::SameLine(0, px(16));
    ImGui::SetNextItemWidth(px(140));
    if (temperature_field("##ambient", settings.ambient)) change({.ambient = settings.ambient});
    if (ImGui::Checkbox("Collapse: solids with no support fall as bodies", &settings.collapse))
        action("body.collapse").run(game);
    form_row("Attraction");
    if (number_slider(
            "attraction", settings.attraction,
            {0, limits::attraction.most, 0.05, SliderScale::Curve::SquareRoot},
            settings.attraction == 0 ? "None between masses" : fmt::format("{:.2f}", settings.attraction)))
        change({.attraction = settings.attraction});
    if (dialog_buttons({"Close"}, !ImGui::GetIO().WantTextInput) == 0) close_dialog(game);
}

void about_fields(About& about, int lines) {
    form_row("Title");
    focus_next();
    text_field("##title", about.title);
    form_row("Author");
    text_field("##author", about.author);
    form_row("Description");
    text_area("##description", about.description, lines);
}

void show_dialog(Game& game, AboutForm& form) {
    heading("About this scene");
    about_fields(form.about, 6);
    constexpr std::size_t most_credits = 4;
    const std::vector<Credit>& credits = form.about.remixes;
    for (std::size_t index = 0; index < credits.size(); ++index) {
        if (index + 1 >= most_credits && index + 1 < credits.size()) continue;
        form_row(index == 0 ? "A remix of" : "which is from");
        paragraph(fmt::format("{}, by {}",
                              shortened(credits[index].title.empty() ? "Untitled" : credits[index].title, 60),
                              shortened(credits[index].author, 60)),
                  theme().faint);
    }
    const int choice = dialog_buttons({"Cancel", "OK"});
    if (choice == 1) game.answer([=, &game] { game.documents.describe(form.about); });
    if (choice >= 0) close_dialog(game);
}

}  // namespace scree
