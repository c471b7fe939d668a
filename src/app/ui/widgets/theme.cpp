#include "theme.hpp"

#include <array>
#include <cmath>
#include <initializer_list>

#include "assets.hpp"
#include "widgets.hpp"

namespace scree {
namespace {

void add_font(const assets::File& file, float pixels, const ImWchar* ranges, bool merge = false) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.MergeMode = merge;
    // Without oversampling, glyphs map to pixels one to one, which every SDL renderer draws alike.
    config.OversampleH = 1;
    config.PixelSnapH = true;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.bytes.data()),
                                               static_cast<int>(file.bytes.size()), pixels, &config, ranges);
}

}  // namespace

void load_fonts() {
    ImGui::GetIO().Fonts->Clear();
    // The typeface has Latin, Greek, Cyrillic, Vietnamese, punctuation and arrows.
    static constexpr std::array<ImWchar, 9> letters{0x20,   0x24f,  0x370,  0x52f, 0x1e00,
                                                    0x1eff, 0x2010, 0x2212, 0};
    static constexpr std::array<ImWchar, 3> icons{0xf000, 0xf2e0, 0};
    const auto files = assets::fonts();
    // The fonts are added in the order of Font.
    add_font(files[0], size_of(Font::Body), letters.data());
    add_font(files[2], px(14), icons.data(), true);
    add_font(files[1], size_of(Font::Title), letters.data());
    add_font(files[1], size_of(Font::Caption), letters.data());
    // ImGui's own typeface has a fixed width, but only Latin letters.
    ImFontConfig code;
    code.SizePixels = size_of(Font::Code);
    code.OversampleH = code.OversampleV = 1;
    code.PixelSnapH = true;
    ImGui::GetIO().Fonts->AddFontDefault(&code);
    add_font(files[0], size_of(Font::Code), letters.data(), true);
}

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
