#include "widgets.hpp"

#include <imgui_internal.h>
#include <cstring>

#include <cmath>

#include "text.hpp"

namespace scree {
namespace {

int grow_text(ImGuiInputTextCallbackData* data, std::string& kept) {
    kept.resize(static_cast<std::size_t>(data->BufTextLen));
    data->Buf = kept.data();
    return 0;
}

// ImGui's fields cannot wrap. So one is given a copy in which some spaces are line ends: the length is the
// same, and the cursor, the selection and the field's undo stay true.
struct WrappedText {
    std::string& text;
    float width;
    std::string shown{};
    std::string buffer{};  // ImGui writes to this buffer.

    void wrap() {
        shown = text;
        std::size_t line = 0;
        for (std::size_t word = 0, end = 0; word <= text.size(); word = end + 1) {
            end = std::min(text.find_first_of(" \n", word), text.size());
            if (word > line && end > word &&
                width_of(std::string_view(text).substr(line, end - line)) > width) {
                shown[word - 1] = '\n';
                line = word;
            }
            if (text[end] == '\n') line = end + 1;
        }
    }

    // Makes the field's edit to the real text. The edit ends at the cursor or after it.
    void follow(std::string_view edited, std::size_t cursor) {
        const auto same_end =
            std::mismatch(shown.rbegin(), shown.rend(), edited.rbegin(), edited.rend()).first;
        const auto tail =
            std::min(static_cast<std::size_t>(same_end - shown.rbegin()), edited.size() - cursor);
        edited.remove_suffix(tail);
        const std::string_view before(shown.data(), shown.size() - tail);
        const auto head =
            static_cast<std::size_t>(std::ranges::mismatch(before, edited).in1 - before.begin());
        text.replace(head, before.size() - head, edited.substr(head));
        wrap();
    }
};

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

bool text_field(const char* id, std::string& text, ImGuiInputTextFlags flags, std::string_view hint) {
    const auto grow = [](ImGuiInputTextCallbackData* data) {
        return grow_text(data, *static_cast<std::string*>(data->UserData));
    };
    flags |= ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackResize;
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const ImVec2 start = shifted(ImGui::GetCursorScreenPos(), padding.x, padding.y);
    const bool entered = ImGui::InputText(id, text.data(), text.capacity() + 1, flags, grow, &text);
    if (text.empty() && !hint.empty()) draw_text(start, hint, theme().faint);
    return entered;
}

void text_area(const char* id, std::string& text, int lines) {
    const auto respond = [](ImGuiInputTextCallbackData* data) {
        auto& wrapped = *static_cast<WrappedText*>(data->UserData);
        if (data->EventFlag == ImGuiInputTextFlags_CallbackResize) return grow_text(data, wrapped.buffer);
        wrapped.follow(data->Buf, static_cast<std::size_t>(data->CursorPos));
        wrapped.shown.copy(data->Buf, wrapped.shown.size());
        data->BufDirty = true;
        return 0;
    };
    const ImGuiStyle& style = ImGui::GetStyle();
    WrappedText wrapped{text, ImGui::CalcItemWidth() - 2 * style.FramePadding.x - style.ScrollbarSize};
    wrapped.wrap();
    wrapped.buffer = wrapped.shown;
    ImGui::InputTextMultiline(
        id, wrapped.buffer.data(), wrapped.buffer.capacity() + 1,
        {0, ImGui::GetFontSize() * static_cast<float>(lines) + 2 * style.FramePadding.y},
        ImGuiInputTextFlags_CtrlEnterForNewLine | ImGuiInputTextFlags_CallbackEdit |
            ImGuiInputTextFlags_CallbackResize,
        respond, &wrapped);
}

bool code_area(const char* id, std::string& text, float height, int marked_line) {
    const auto grow = [](ImGuiInputTextCallbackData* data) {
        return grow_text(data, *static_cast<std::string*>(data->UserData));
    };
    push_font(Font::Code);
    const float gutter = width_of("0000");
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::SetCursorScreenPos(shifted(corner, gutter, 0));
    // Escape only leaves the field. ImGui would also take back all that was typed.
    if (ImGui::IsKeyPressed(ImGuiKey_Escape) && ImGui::GetActiveID() == ImGui::GetID(id))
        ImGui::ClearActiveID();
    const bool has_changed = ImGui::InputTextMultiline(
        id, text.data(), text.capacity() + 1, {-FLT_MIN, height},
        ImGuiInputTextFlags_AllowTabInput | ImGuiInputTextFlags_CallbackResize, grow, &text);
    text.resize(std::strlen(text.c_str()));
    // ImGui gives the field a window of its own, and has no call for how far that is scrolled.
    const ImVector<ImGuiWindow*>& children = ImGui::GetCurrentWindow()->DC.ChildWindows;
    const float scrolled = children.empty() ? 0 : children.back()->Scroll.y;
    const float line_height = ImGui::GetFontSize();
    const ImVec2 end{ImGui::GetItemRectMax().x, corner.y + height};
    ImGui::PushClipRect(corner, end, true);
    const auto lines = static_cast<int>(std::ranges::count(text, '\n')) + 1;
    for (int line = std::max(static_cast<int>(scrolled / line_height), 1); line <= lines; ++line) {
        const float top = corner.y + ImGui::GetStyle().FramePadding.y +
                          static_cast<float>(line - 1) * line_height - scrolled;
        if (top > end.y) break;
        const std::string number = std::to_string(line);
        draw_text({corner.x + gutter - px(4) - width_of(number), top}, number,
                  line == marked_line ? theme().danger : theme().faint);
        if (line == marked_line && !children.empty() && top >= corner.y && top + line_height <= end.y)
            children.back()->DrawList->AddRectFilled({corner.x, top}, {end.x, top + line_height},
                                                     to_imgui(theme().danger & 0x40ffffffU));
    }
    ImGui::PopClipRect();
    ImGui::PopFont();
    return has_changed;
}

std::string row_of_stars(int earned) {
    std::string row;
    for (int star = 0; star < 3; ++star) row += star < earned ? icon::star : icon::no_star;
    return row;
}

void give_keyboard_to_next() {
#if IMGUI_VERSION_NUM >= 19000
    // ImGui 1.90.1 would look for the item only in the window that had the keyboard before.
    ImGuiContext& context = *ImGui::GetCurrentContext();
    context.NavFocusScopeId = context.CurrentFocusScopeId;
#endif
    ImGui::SetKeyboardFocusHere();
}

void focus_next() {
    // No item is active in the frame in which Tab hands the keyboard on.
    const bool tabbing = ImGui::GetCurrentContext()->NavJustMovedToId != 0;
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown() && !tabbing) give_keyboard_to_next();
}

bool temperature_field(const char* id, double& degrees) {
    const auto& range = limits::temperature;
    double value = degrees;
    const bool changed = ImGui::DragScalar(id, ImGuiDataType_Double, &value, 2, &range.least, &range.most,
                                           "%.0f °C", ImGuiSliderFlags_AlwaysClamp) &&
                         range.holds(value);
    tooltip("Temperature", "Drag, or double-click to type.");
    if (changed) degrees = value;
    return changed;
}

bool key_pressed(ImGuiKey key) {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    const bool under_a_popup = context.BeginPopupStack.Size < context.OpenPopupStack.Size;
    return context.TempInputId == 0 && !under_a_popup && ImGui::IsKeyPressed(key, false);
}

std::string printable_lines(std::string_view text) {
    std::string lines;
    while (true) {
        const std::size_t end = text.find('\n');
        const std::string_view line = text.substr(0, end);
        lines += printable(line.ends_with('\r') ? line.substr(0, line.size() - 1) : line);
        if (end == std::string_view::npos) return lines;
        lines += '\n';
        text.remove_prefix(end + 1);
    }
}

}  // namespace scree
