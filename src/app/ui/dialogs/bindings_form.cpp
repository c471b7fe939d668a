#include "dialogs.hpp"

namespace scree {

void show_dialog(Game& game, BindingsForm& form) {
    constexpr std::array rows{"Left",      "Right", "Jump, hover", "Dive",
                              "Dig, flip", "Scoop", "Pour",        "Throw a bomb"};
    heading("The character's keys");
    paragraph(
        "Click a place, and then press a key or a mouse button. One that is in use changes places. Escape "
        "empties the place.",
        theme().faint);
    Bindings& bindings = game.preferences.bindings;
    for (std::size_t control = 0; control < bindings.size(); ++control) {
        form_row(rows[control]);
        for (std::size_t place = 0; place < bindings[control].size(); ++place) {
            if (place > 0) ImGui::SameLine();
            const bool waits = form.waiting == std::pair{control, place};
            ImGui::PushID(&bindings[control][place]);
            const std::string name = waits ? "Press…" : describe({bindings[control][place]});
            if (button((name + "##key").c_str(), waits, px(118))) form.waiting = {control, place};
            ImGui::PopID();
        }
    }
    paragraph(
        "On a controller, the sticks move and aim, A jumps, the triggers scoop and dig, the bumpers pour and "
        "throw, and Back rewinds.",
        theme().faint);
    const int choice = dialog_buttons({"Usual keys", "Close"}, !form.waiting);
    if (choice == 0) bindings = usual_bindings;
    if (choice == 1) close_dialog(game);
}

}  // namespace scree
