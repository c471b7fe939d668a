// Draws the dialogs that tools open.
#include <fmt/core.h>

#include "dialogs.hpp"
#include "parts.hpp"

namespace scree {
namespace {

// Returns whether another material was chosen.
bool material_list(Game& game, PartForm& form, const PartKind& kind) {
    const Catalogue& materials = game.world.catalogue();
    label(kind.pours ? "Pours" : kind.of_means, theme().faint);
    ImGui::SameLine();
    label(material_title(form.of), theme().accent_text);
    ImGui::SetNextItemWidth(-FLT_MIN);
    focus_next();
    const bool entered = text_field("##search", form.search, 0, "Search");
    const Palette palette{"everything", form.search};
    const std::string before = form.of;
    bool first = true;
    ImGui::BeginChild("materials", px(0, 140));
    for (const std::size_t index : palette.listed(materials, game.preferences)) {
        const Material& material = materials[index];
        if (material.state == State::Solid && kind.pours) continue;
        if (list_row(material_title(material.name), material.name == form.of) ||
            (std::exchange(first, false) && entered && !form.search.empty()))
            form.of = material.name;
        if (material.name == form.of && ImGui::IsWindowAppearing()) ImGui::SetScrollHereY();
    }
    ImGui::EndChild();
    return form.of != before;
}

bool dial_slider(const PartKind& kind, double& value) {
    const Dial& dial = *kind.dial;
    label(dial.name, theme().faint);
    const double before = value;
    if (!dial.words.empty()) {
        ImGui::SetNextItemWidth(-FLT_MIN);
        if (!ImGui::BeginCombo("##word", setting_text(kind, value).c_str())) return false;
        for (int step = 0; step <= dial.steps; ++step) {
            if (ImGui::Selectable(setting_text(kind, dial.value_at(step)).c_str(),
                                  dial.value_at(step) == before))
                value = dial.value_at(step);
        }
        ImGui::EndCombo();
        return value != before;
    }
    const double shown_as = kind.has_rate ? 100 : 1;
    const SliderScale scale{.least = dial.value_at(0) * shown_as,
                            .most = dial.value_at(dial.steps) * shown_as,
                            .step = 0,
                            .waits_for_the_end = true};
    ImGui::SetNextItemWidth(-2 * (ImGui::GetFrameHeight() + px(4)));
    if (double shown = value * shown_as; number_slider("dial", shown, scale, setting_text(kind, value)))
        value = dial.value_at(dial.step_of(shown / shown_as));
    for (const int by : {-1, 1}) {
        ImGui::SameLine(0, px(4));
        if (button(by < 0 ? "−" : "+", false, ImGui::GetFrameHeight()))
            value = dial.value_at(dial.step_of(value) + by);
    }
    return value != before;
}

bool facing_buttons(int count, Facing& facing) {
    label("Facing", theme().faint);
    const Facing before = facing;
    const float width =
        std::floor((ImGui::GetContentRegionAvail().x + px(4)) / static_cast<float>(count)) - px(4);
    for (std::size_t way = 0; way < icon::facings.size();
         way += icon::facings.size() / static_cast<std::size_t>(count)) {
        if (way > 0) ImGui::SameLine(0, px(4));
        if (button(icon::facings[way], static_cast<Facing>(way) == before, width))
            facing = static_cast<Facing>(way);
    }
    return facing != before;
}

}  // namespace

void show_dialog(Game& game, SignForm& form) {
    heading(form.is_new ? "New sign" : "Edit the sign");
    ImGui::SetNextItemWidth(-FLT_MIN);
    focus_next();
    text_area("##text", form.sign.text, 4);
    const bool fits = code_points(form.sign.text) <= limits::sign_length;
    if (fits) {
        paragraph(
            "Ctrl+Enter starts a new line. {temperature}, {pressure}, {material} and {count sand} show live "
            "readings.",
            theme().faint);
    } else {
        paragraph(fmt::format("A sign holds {} characters at most.", limits::sign_length), theme().danger);
    }
    const int choice =
        form.is_new ? dialog_buttons({"Cancel", "OK"}) : dialog_buttons({"Cancel", "Remove", "OK"});
    const bool removes = choice == 1 && !form.is_new;
    if (removes) form.sign.text.clear();
    if (choice > 0 && !fits && !removes) return;
    if (choice > 0 && !(form.is_new && form.sign.text.empty()))
        game.answer([=, &game] {
            game.world.edit(form.sign.text.empty() ? "Remove a sign" : "Write a sign", form.sign);
        });
    if (choice >= 0) close_dialog(game);
}

void show_dialog(Game& game, StampForm& form) {
    heading("Save as a stamp");
    ImGui::SetNextItemWidth(-FLT_MIN);
    focus_next();
    text_field("##name", form.name, 0, "Its name");
    const int choice = dialog_buttons({"Cancel", "Save"});
    if (choice == 1) game.answer([=, &game] { game.clipboard.save_stamp(std::string(form.name)); });
    if (choice == 0) close_dialog(game);
}

void show_dialog(Game& game, PartForm& form) {
    const MaterialIndex& materials = game.world.materials();
    const auto change = [&](Ink ink) {
        ink.over = form.material;
        game.answer([&game, paint = Paint{form.shape, ink}] { game.world.adjust("Change a part", paint); });
    };
    heading(material_title(form.material));
    const PartKind kind = part_kind_of(materials.named(form.material));
    if (kind.dial && dial_slider(kind, form.value))
        change(kind.has_rate ? Ink{.rate = form.value} : Ink{.setting = form.value});
    if (kind.facings > 0 && facing_buttons(kind.facings, form.facing)) change({.facing = form.facing});
    if (!kind.on_means.empty() && ImGui::Checkbox(std::string(kind.on_means).c_str(), &form.on))
        change({.on = form.on});
    if (kind.may_be_wired && ImGui::Checkbox("Only while it has power", &form.wired))
        change({.wired = form.wired});
    if (kind.takes_a_material() && material_list(game, form, kind)) change({.of = form.of});
    if (dialog_buttons({"Done"}) == 0) close_dialog(game);
}

}  // namespace scree
