#include <fmt/core.h>

#include "dialogs.hpp"
#include "share/code_text.hpp"

namespace scree {

void show_dialog(Game& game, ShareCodeForm& form) {
    heading("Open a share code");
    ImGui::SetNextItemWidth(-px(88));
    focus_next();
    text_field("##code", form.text, ImGuiInputTextFlags_AutoSelectAll,
               "Paste the code, or a message that holds one");
    ImGui::SameLine();
    if (button("Paste", false, px(80))) form.text = game.clipboard.system.read();
    const bool has_code = holds_share_code(form.text);
    if (has_code) {
        paragraph(
            fmt::format("{}  There is a share code here. A scene opens, and a selection goes into your hand.",
                        icon::tick),
            theme().accent_text);
    } else if (form.text.empty()) {
        paragraph("A code holds a whole scene or a selection. File › Copy share code makes one.",
                  theme().faint);
    } else {
        paragraph("There is no share code in this text. Copy it again, from its very start.", theme().danger);
    }
    const int choice = dialog_buttons({"Cancel", "Open"});
    if (choice == 0) close_dialog(game);
    if (choice != 1 || !has_code) return;
    close_dialog(game);
    game.request([&game, text = form.text] { game.clipboard.open_share_code(text); });
}

}  // namespace scree
