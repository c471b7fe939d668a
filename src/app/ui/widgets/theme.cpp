#include "theme.hpp"

#include <array>
#include <cmath>
#include <initializer_list>

#include "widgets.hpp"

namespace scree {

const Theme& theme() {
    return *static_cast<const Theme*>(ImGui::GetIO().UserData);
}

float px(float points) {
    return std::round(points * theme().scale);
}

bool is_narrow() {
    return ImGui::GetIO().DisplaySize.x < px(700);
}

float size_of(Font font) {
    constexpr std::array<float, 4> points{16, 21, 13, 13};
    return px(points[static_cast<std::size_t>(font)]);
}

void apply_theme(Theme& chosen) {
    ImGui::GetIO().UserData = &chosen;
    ImGuiStyle& style = ImGui::GetStyle();
    style = {};
    style.WindowPadding = {12, 10};
    style.FramePadding = {10, chosen.is_compact ? 14.F : 6.F};
    style.ItemSpacing = {8, 8};
    style.ItemInnerSpacing = {8, 4};
    style.WindowRounding = 10;
    style.PopupRounding = style.ChildRounding = style.FrameRounding = 6;
    style.ScrollbarSize = 12;
    style.ScaleAllSizes(chosen.scale);
    style.AntiAliasedLinesUseTex = false;  // Textured lines need a filtered texture.

    const auto use = [&](Colour colour, std::initializer_list<ImGuiCol> roles) {
        for (const ImGuiCol role : roles)
            style.Colors[role] = ImGui::ColorConvertU32ToFloat4(to_imgui(colour));
    };
    use(chosen.text, {ImGuiCol_Text});
    use(chosen.faint, {ImGuiCol_TextDisabled});
    use(chosen.panel, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg});
    use(chosen.popup, {ImGuiCol_PopupBg});
    use(chosen.line, {ImGuiCol_Border, ImGuiCol_Separator});
    use(chosen.raised, {ImGuiCol_FrameBg, ImGuiCol_Button});
    use(chosen.hovered,
        {ImGuiCol_FrameBgHovered, ImGuiCol_HeaderHovered, ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrab});
    use(chosen.pressed, {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive,
                         ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    use(chosen.accent_dim, {ImGuiCol_Header});
    use(chosen.accent_text, {ImGuiCol_CheckMark});
    use(chosen.accent & 0x60ffffffU, {ImGuiCol_TextSelectedBg});
    use(0, {ImGuiCol_ScrollbarBg, ImGuiCol_ModalWindowDimBg, ImGuiCol_NavHighlight, ImGuiCol_SliderGrab,
            ImGuiCol_SliderGrabActive});
}

}  // namespace scree
