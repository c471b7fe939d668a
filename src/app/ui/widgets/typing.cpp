#include "typing.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cstring>

#include "widgets.hpp"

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

}  // namespace scree
