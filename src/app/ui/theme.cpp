#include "ui/theme.hpp"

#include <array>
#include <initializer_list>

#include "assets.hpp"
#include "ui/widgets.hpp"

namespace scree::theme {
namespace {

void add_font(const assets::File& file, float pixels, const ImWchar* ranges, bool merge = false) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.MergeMode = merge;
    // Glyphs then map to pixels one to one, which every SDL renderer draws alike.
    config.OversampleH = 1;
    config.PixelSnapH = true;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.bytes.data()),
                                               static_cast<int>(file.bytes.size()), pixels, &config, ranges);
}

void load_fonts() {
    // Latin, Greek, Cyrillic, Vietnamese, punctuation and arrows: what the typeface has.
    static constexpr std::array<ImWchar, 9> letters{0x20,   0x24f,  0x370,  0x52f, 0x1e00,
                                                    0x1eff, 0x2010, 0x2212, 0};
    static constexpr std::array<ImWchar, 3> icons{0xf000, 0xf2e0, 0};
    const auto files = assets::fonts();
    // In the order of Font.
    add_font(files[0], 17, letters.data());
    add_font(files[2], 14, icons.data(), true);
    add_font(files[1], 21, letters.data());
    add_font(files[1], 13, letters.data());
}

}  // namespace

void apply() {
    load_fonts();
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {12, 12};
    style.FramePadding = {10, 6};
    style.ItemSpacing = {8, 8};
    style.WindowRounding = 10;
    style.PopupRounding = style.ChildRounding = style.FrameRounding = 6;
    style.GrabRounding = 4;
    style.ScrollbarSize = 12;
    style.WindowBorderSize = style.PopupBorderSize = 1;
    style.AntiAliasedLinesUseTex = false;  // that needs a filtered texture

    const auto use = [&](Colour colour, std::initializer_list<ImGuiCol> roles) {
        for (const ImGuiCol role : roles)
            style.Colors[role] = ImGui::ColorConvertU32ToFloat4(to_imgui(colour));
    };
    use(text, {ImGuiCol_Text});
    use(faint, {ImGuiCol_TextDisabled});
    use(panel, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg});
    use(0xff1d202d, {ImGuiCol_PopupBg});
    use(line, {ImGuiCol_Border, ImGuiCol_Separator});
    use(0xff2a2e40, {ImGuiCol_FrameBg, ImGuiCol_Button});
    use(hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab});
    use(pressed, {ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive,
                  ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    use(accent_dim, {ImGuiCol_Header});
    use(accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab});
    use(accent_bright, {ImGuiCol_SliderGrabActive});
    use(0x60e8b968, {ImGuiCol_TextSelectedBg});
    use(0, {ImGuiCol_ScrollbarBg, ImGuiCol_ModalWindowDimBg});
}

}  // namespace scree::theme
