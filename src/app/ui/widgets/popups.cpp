#include "popups.hpp"

#include <imgui.h>
#include <imgui_internal.h>

namespace scree {

bool close_popups() {
    const auto& popups = ImGui::GetCurrentContext()->OpenPopupStack;
    const int open = popups.Size;
    ImGui::ClosePopupsExceptModals();
    return popups.Size < open;
}

void close_dialog_popup() {
    if (ImGui::IsPopupOpen(dialog_popup)) ImGui::ClosePopupToLevel(0, true);
}

void close_abandoned_popups() {
    const auto& popups = ImGui::GetCurrentContext()->OpenPopupStack;
    for (int level = 0; level < popups.Size; ++level) {
        const ImGuiPopupData& popup = popups[level];
        const bool is_shown = popup.Window != nullptr && popup.Window->Active;
        if (!is_shown && popup.OpenFrameCount < ImGui::GetFrameCount())
            return ImGui::ClosePopupToLevel(level, true);
    }
}

}  // namespace scree
