// The dialogs that tools open.
#include <fmt/core.h>

#include "parts.hpp"
#include "ui/dialogs.hpp"

namespace scree {
namespace {

// Returns whether another was chosen.
bool loose_material_list(Game& game, PartForm& form) {
    const Catalogue& materials = game.sandbox().materials();
    section("POURS");
    label(capitalised(form.of), theme().accent_text);
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool entered = text_field("##search", form.search, 0, "Search");
    const Palette palette{"everything", form.search};
    const std::string before = form.of;
    bool first = true;
    ImGui::BeginChild("materials", px(0, 170));
    for (const std::size_t index : palette.listed(materials, game.preferences)) {
        const Material& material = materials[index];
        if (material.state == State::Solid) continue;
        if (list_row(capitalised(material.name), material.name == form.of) ||
            (std::exchange(first, false) && entered))
            form.of = material.name;
    }
    ImGui::EndChild();
    return form.of != before;
}

}  // namespace

void show_dialog(Game& game, SignForm& form) {
    heading(form.is_new ? "New sign" : "Edit the sign");
    ImGui::SetNextItemWidth(-FLT_MIN);
    focus_next();
    text_field("##text", form.sign.text, 0, {}, 3);
    const bool fits = code_points(form.sign.text) <= limits::sign_length;
    if (fits) {
        paragraph("Ctrl+Enter starts a new line.", theme().faint);
    } else {
        paragraph(fmt::format("A sign holds {} characters at most.", limits::sign_length), theme().danger);
    }
    const int choice =
        form.is_new ? dialog_buttons({"Cancel", "OK"}) : dialog_buttons({"Cancel", "Remove", "OK"});
    const bool removes = choice == 1 && !form.is_new;
    if (removes) form.sign.text.clear();
    if (choice > 0 && !fits && !removes) return;
    if (choice > 0 && !(form.is_new && form.sign.text.empty()))
        game.edit(form.sign.text.empty() ? "Remove a sign" : "Write a sign", form.sign);
    if (choice >= 0) game.cancel();
}

void show_dialog(Game& game, StampForm& form) {
    heading("Save as a stamp");
    ImGui::SetNextItemWidth(-FLT_MIN);
    focus_next();
    text_field("##name", form.name, 0, "Its name");
    const int choice = dialog_buttons({"Cancel", "Save"});
    if (choice == 1) game.save_stamp(std::string(form.name));
    if (choice == 0) game.cancel();
}

void show_dialog(Game& game, PartForm& form) {
    const MaterialTable& materials = game.sandbox().world().materials();
    const auto change = [&](Ink ink) {
        ink.over = form.material;
        game.adjust("Change a part", Paint{form.shape, ink});
    };
    heading(capitalised(form.material));
    const bool was_typing = ImGui::GetIO().WantTextInput;
    section("RATE");
    auto percent = static_cast<float>(form.rate * 100);
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (ImGui::SliderFloat("##rate", &percent, 0, 100, percent == 0 ? "Off" : "%.0f%%",
                           ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
        form.rate = std::round(percent) / 100.0;
        change({.rate = form.rate});
    }
    if (pours(materials[materials.id_of(form.material)]) && loose_material_list(game, form))
        change({.of = form.of});
    if (dialog_buttons({"Done"}, !was_typing) == 0) game.cancel();
}

}  // namespace scree
