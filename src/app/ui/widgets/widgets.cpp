#include "widgets.hpp"

#include <cmath>

#include "text.hpp"

namespace scree {
namespace {

// The typeface has no paint bucket. This one is tipped over, and a drop falls from its lip.
void draw_bucket(ImVec2 middle, ImU32 ink) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto at = [&](float right, float down) { return shifted(middle, px(right), px(down)); };
    list.AddQuad(at(-2, -6), at(5, 1), at(-2, 8), at(-9, 1), ink, px(2));
    list.AddTriangleFilled(at(-9, 1), at(5, 1), at(-2, 8), ink);
    list.AddLine(at(-2, -6), at(-5, -9), ink, px(2));
    list.AddTriangleFilled(at(8, 2), at(10, 6), at(6, 6), ink);
    list.AddCircleFilled(at(8, 7), px(2), ink, 12);
}

}  // namespace

Rect item_area() {
    return Rect::between(to_point(ImGui::GetItemRectMin()), to_point(ImGui::GetItemRectMax()) - Point{1, 1});
}

Rect window_area() {
    const Point extent = to_point(ImGui::GetWindowSize());
    return Rect::at(to_point(ImGui::GetWindowPos()), {extent.x, extent.y});
}

void begin_panel(const char* id, Rect area, ImVec2 padding, ImGuiWindowFlags flags, bool in_front) {
    if (!in_front) flags |= ImGuiWindowFlags_NoBringToFrontOnFocus;
    ImGui::SetNextWindowPos(to_imgui(Point{area.left, area.top}));
    ImGui::SetNextWindowSize(to_imgui(Point{area.width(), area.height()}));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, ImVec2{1, 1});
    ImGui::Begin(id, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav);
    ImGui::PopStyleVar(4);
}

void push_font(Font font) {
    ImFont* const face = ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)];
#if IMGUI_VERSION_NUM >= 19200
    ImGui::PushFont(face, size_of(font));
#else
    ImGui::PushFont(face);
#endif
}

void label(std::string_view text, Colour colour, Font font) {
    push_font(font);
    ImGui::PushStyleColor(ImGuiCol_Text, to_imgui(colour));
    ImGui::TextUnformatted(text.empty() ? "" : text.data(),
                           text.empty() ? nullptr : text.data() + text.size());
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

void paragraph(std::string_view text, Colour colour) {
    ImGui::PushTextWrapPos(0);
    label(text, colour);
    ImGui::PopTextWrapPos();
}

void heading(std::string_view text) {
    label(text, theme().text, Font::Title);
}

void section(std::string_view title) {
    ImGui::Dummy(px(0, 2));
    label(title, theme().faint, Font::Caption);
}

void draw_text(ImVec2 at, std::string_view text, Colour colour) {
    ImGui::GetWindowDrawList()->AddText(at, to_imgui(colour), text.data(), text.data() + text.size());
}

void draw_caption(ImVec2 at, std::string_view text, Colour colour) {
    push_font(Font::Caption);
    draw_text(at, text, colour);
    ImGui::PopFont();
}

void draw_text_within(ImVec2 at, float width, std::string_view text, Colour colour) {
    if (width_of(text) <= width) return draw_text(at, text, colour);
    const char* end = nullptr;
    ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), width - width_of("…"), 0, text.data(),
                                    text.data() + text.size(), &end);
    draw_text(at, std::string(text.data(), end) + "…", colour);
}

void fill(Rect pixels, Colour colour, float rounding) {
    ImGui::GetWindowDrawList()->AddRectFilled(
        to_imgui(pixels.first()), to_imgui(Point{pixels.right, pixels.bottom}), to_imgui(colour), rounding);
}

void draw_image(ImTextureID texture, Rect pixels, ImVec2 from, ImVec2 to) {
    ImGui::GetWindowDrawList()->AddImage(texture, to_imgui(pixels.first()),
                                         to_imgui(Point{pixels.right, pixels.bottom}), from, to);
}

void card(Rect area) {
    fill(area, theme().line, px(8));
    fill(area.grown(-whole_px(1)), theme().popup, px(7));
}

int table_card_height(std::size_t rows) {
    return whole_px(21) * static_cast<int>(rows) + whole_px(15);
}

void table_card(Point corner, int width, std::span<const std::pair<std::string, std::string>> rows) {
    card(Rect::at(corner, {width, table_card_height(rows.size())}));
    ImVec2 at = shifted(to_imgui(corner), px(12), px(10));
    const float inner = static_cast<float>(width) - px(24);
    for (const auto& [name, value] : rows) {
        const float room = std::min(width_of(value), inner - width_of(name) - px(8));
        draw_text(at, name, theme().faint);
        draw_text_within(shifted(at, inner - room, 0), room, value);
        at.y += px(21);
    }
}

void draw_frame(Rect pixels, Colour colour, int thickness) {
    const Rect outer = pixels.grown(thickness);
    fill({outer.left, outer.top, outer.right, pixels.top}, colour);
    fill({outer.left, pixels.bottom, outer.right, outer.bottom}, colour);
    fill({outer.left, pixels.top, pixels.left, pixels.bottom}, colour);
    fill({pixels.right, pixels.top, outer.right, pixels.bottom}, colour);
}

float width_of(std::string_view text) {
    return ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

float caption_width_of(std::string_view text) {
    push_font(Font::Caption);
    const float width = width_of(text);
    ImGui::PopFont();
    return width;
}

void tooltip(std::string_view title, std::string_view detail) {
    if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyMouseDown() ||
        theme().is_compact)
        return;
    // The tooltip keeps clear of a control in one of the top bars, which it would hide.
    if (ImGui::GetItemRectMax().y < px(80))
        ImGui::SetNextWindowPos({std::min(ImGui::GetMousePos().x, ImGui::GetIO().DisplaySize.x - px(330)),
                                 ImGui::GetItemRectMax().y + px(8)});
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(px(300));
    label(title);
    if (!detail.empty()) label(detail, theme().faint);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool button(const char* text, bool highlighted, float width) {
    if (!highlighted) return ImGui::Button(text, {width, 0});
    ImGui::PushStyleColor(ImGuiCol_Button, to_imgui(theme().accent));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, to_imgui(theme().accent_bright));
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, to_imgui(theme().accent_bright));
    ImGui::PushStyleColor(ImGuiCol_Text, to_imgui(theme().on_accent));
    const bool clicked = ImGui::Button(text, {width, 0});
    ImGui::PopStyleColor(4);
    return clicked;
}

bool icon_button(const char* icon, bool highlighted, float side) {
    const bool clicked = ImGui::InvisibleButton(icon, {side, side});
    const Rect area = item_area();
    if (highlighted || ImGui::IsItemHovered())
        fill(area, highlighted ? theme().accent : theme().hovered, px(6));
    // The colour goes through ImGui, which fades it while the item is disabled.
    const ImU32 ink = ImGui::GetColorU32(to_imgui(highlighted ? theme().on_accent : theme().text));
    const ImVec2 middle = to_imgui(area.middle());
    if (std::string_view(icon) == icon::line) {
        ImGui::GetWindowDrawList()->AddLine(shifted(middle, -px(6), px(6)), shifted(middle, px(6), -px(6)),
                                            ink, px(2));
    } else if (std::string_view(icon) == tool::fill.icon) {
        draw_bucket(middle, ink);
    } else {
        ImGui::GetWindowDrawList()->AddText(shifted(middle, -width_of(icon) / 2, -ImGui::GetFontSize() / 2),
                                            ink, icon);
    }
    return clicked;
}

void action_button(Game& game, const ActionIcon& button, float side) {
    const Action& which = action(button.action);
    ImGui::PushID(which.name.c_str());
    ImGui::BeginDisabled(!which.is_possible(game));
    if (icon_button(button.icon, which.is_on(game), side)) which.run(game);
    ImGui::EndDisabled();
    ImGui::PopID();
    tooltip(caption_of(which), button.hint);
}

void action_button(Game& game, const char* text, std::string_view name, std::string_view hint) {
    const Action& which = action(name);
    if (button(text, which.is_on(game))) which.run(game);
    tooltip(caption_of(which), hint);
}

void action_row(Game& game, std::span<const ActionIcon> buttons) {
    for (const ActionIcon& each : buttons) {
        if (&each != buttons.data()) ImGui::SameLine(0, px(2));
        action_button(game, each, ImGui::GetFrameHeight());
    }
}

bool choose_one(int& chosen, std::initializer_list<const char*> labels) {
    const int before = chosen;
    const int count = static_cast<int>(labels.size());
    const bool has_long_labels =
        std::ranges::any_of(labels, [](const char* text) { return width_of(text) > px(50); });
    const int columns = is_narrow() && count > 4 && has_long_labels ? (count + 1) / 2 : count;
    const float width =
        std::floor((ImGui::GetContentRegionAvail().x + px(4)) / static_cast<float>(columns)) - px(4);
    for (int index = 0; index < count; ++index) {
        if (index % columns != 0) ImGui::SameLine(0, px(4));
        if (button(labels.begin()[index], index == before, width)) chosen = index;
    }
    return chosen != before;
}

bool list_row(std::string_view text, bool chosen) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::PushID(text.data(), text.data() + text.size());
    const float margin = theme().is_compact ? px(13) : 0;
    const bool clicked = ImGui::Selectable("##row", chosen, 0, {0, ImGui::GetFontSize() + 2 * margin});
    ImGui::PopID();
    draw_text_within(shifted(at, px(4), margin), width - px(4), text);
    return clicked;
}

void form_row(std::string_view name, float name_width) {
    ImGui::AlignTextToFramePadding();
    const float left = ImGui::GetCursorPosX();
    label(name, theme().faint);
    ImGui::SameLine(left + px(name_width));
    ImGui::SetNextItemWidth(-FLT_MIN);
}

std::string row_of_stars(int earned) {
    std::string row;
    for (int star = 0; star < 3; ++star) row += star < earned ? icon::star : icon::no_star;
    return row;
}

std::string printable_lines(std::string_view text) {
    std::string lines;
    for (const std::string& line : lines_of(text)) lines += printable(line) + '\n';
    if (!lines.empty()) lines.pop_back();
    return lines;
}

}  // namespace scree
