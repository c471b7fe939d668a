#include "scrolling.hpp"

#include <imgui.h>
#include <imgui_internal.h>

namespace scree {
namespace {

ImGuiWindow* list_under_pointer(bool upright) {
    for (ImGuiWindow* window = ImGui::GetCurrentContext()->HoveredWindow; window != nullptr;
         window = window->ParentWindow) {
        if (upright ? window->ScrollbarY : window->ScrollbarX) return window;
        if ((window->Flags & ImGuiWindowFlags_ChildWindow) == 0) break;
    }
    return nullptr;
}

}  // namespace

bool can_scroll(bool upright) {
    return list_under_pointer(upright) != nullptr;
}

// The scroll is changed at once, since a frame may bring several moves. ImGui keeps it within bounds.
void scroll_by(Point pixels) {
    if (ImGuiWindow* const list = list_under_pointer(true)) list->Scroll.y += static_cast<float>(pixels.y);
    if (ImGuiWindow* const list = list_under_pointer(false)) list->Scroll.x += static_cast<float>(pixels.x);
}

}  // namespace scree
