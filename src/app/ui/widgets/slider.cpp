#include "slider.hpp"

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <array>
#include <cmath>
#include <cstdlib>

#include "widgets.hpp"

namespace scree {
namespace {

double on_a_step(double value, const SliderScale& scale) {
    if (scale.step > 0) value = scale.least + std::round((value - scale.least) / scale.step) * scale.step;
    return std::clamp(value, scale.least, scale.most);
}

// Returns a place from 0 to 1.
double place_on_track(double value, const SliderScale& scale) {
    if (scale.most <= scale.least) return 1;
    value = std::clamp(value, scale.least, scale.most);
    if (scale.curve == SliderScale::Curve::Logarithmic)
        return std::log(value / scale.least) / std::log(scale.most / scale.least);
    const double share = (value - scale.least) / (scale.most - scale.least);
    return scale.curve == SliderScale::Curve::SquareRoot ? std::sqrt(share) : share;
}

double value_at_place(double place, const SliderScale& scale) {
    if (scale.curve == SliderScale::Curve::Logarithmic)
        return scale.least * std::pow(scale.most / scale.least, place);
    return std::lerp(scale.least, scale.most,
                     scale.curve == SliderScale::Curve::SquareRoot ? place * place : place);
}

// Holds a slider's state between frames. ImGui keeps it by the slider's id, and only in floats.
struct SliderMemory {
    static float& of(const char* what) {
        return *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID(what), NAN);
    }

    static float& before() { return of("before"); }          // The value was this at the last press.
    static float& pressed_at() { return of("pressed at"); }  // seconds
    static float& typed() { return of("typed"); }            // This was typed, but is not yet applied.
};

Rect next_item_area(float width) {
    return Rect::at(to_point(ImGui::GetCursorScreenPos()),
                    {static_cast<int>(width), static_cast<int>(ImGui::GetFrameHeight())});
}

bool is_clicked(Rect area) {
    const bool disabled = (ImGui::GetCurrentContext()->CurrentItemFlags & ImGuiItemFlags_Disabled) != 0;
    return !disabled && ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
           ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
           area.contains(to_point(ImGui::GetMousePos()));
}

// Shows a field in the control's place, and returns true, from the click that `begins` it until it ends.
bool number_field(double& value, const SliderScale& scale, float width, bool begins) {
    ImGuiContext& context = *ImGui::GetCurrentContext();
    const ImGuiID id = ImGui::GetID("##number");
    const bool shown = begins || context.ActiveId == id;
    if (shown) {
        std::array<char, 32> text{};
        fmt::format_to_n(text.data(), text.size() - 1, "{:g}", value + 0.0);
        ImGui::SetNextItemWidth(width);
        if (ImGui::InputText("##number", text.data(), text.size(), ImGuiInputTextFlags_AutoSelectAll))
            SliderMemory::typed() = static_cast<float>(
                std::clamp(number_in(text.data()).value_or(SliderMemory::before()), scale.least, scale.most));
        // ImGui marks its own temporary fields this way, which keeps Enter and Escape from the dialog.
        context.TempInputId = id;
        if (ImGui::IsKeyPressed(ImGuiKey_Escape))
            SliderMemory::typed() = scale.waits_for_the_end ? NAN : SliderMemory::before();
    }
    if (!std::isnan(SliderMemory::typed()) && (context.ActiveId != id || !scale.waits_for_the_end))
        value = on_a_step(std::exchange(SliderMemory::typed(), NAN), scale);
    return shown;
}

// Passes the colour through ImGui, which fades it while the item is disabled.
Colour faded(Colour colour) {
    return to_imgui(Colour{ImGui::GetColorU32(to_imgui(colour))});
}

void draw_middle(Rect area, std::string_view text, Colour colour) {
    draw_text(shifted(to_imgui(Point{area.middle().x, area.top}), -std::floor(width_of(text) / 2),
                      ImGui::GetStyle().FramePadding.y),
              text, faded(colour));
}

// `keys` is the end of the track where a click begins the typing, if it has one.
void slider_track(double& value, const SliderScale& scale, std::string_view text, Rect area, Rect keys) {
    ImGui::InvisibleButton("track", to_imgui(Point{area.width(), area.height()}));
    const Rect front{area.left, area.top, keys.left, area.bottom};
    const Rect track = front.grown(-whole_px(3));
    if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
        const double place =
            (ImGui::GetMousePos().x - static_cast<float>(track.left)) / static_cast<float>(track.width() - 1);
        value = on_a_step(value_at_place(std::clamp(place, 0.0, 1.0), scale), scale);
    }
    const bool hovered = ImGui::IsItemHovered();
    fill(area,
         faded(ImGui::IsItemActive() ? theme().pressed
               : hovered             ? theme().hovered
                                     : theme().raised),
         px(6));
    // The value shows as a bar under the text, which a handle would hide.
    const int length =
        whole_px(4) + static_cast<int>((track.width() - whole_px(4)) * place_on_track(value, scale));
    fill({track.left, track.bottom - whole_px(2), track.left + length, track.bottom + 1},
         faded(theme().accent), px(1));
    draw_middle(front, text, theme().text);
    if (keys.empty()) return;
    const bool on_keys = hovered && keys.contains(to_point(ImGui::GetMousePos()));
    draw_middle(keys, icon::keyboard, on_keys ? theme().accent_text : theme().faint);
    if (on_keys) tooltip("Type the number");
}

}  // namespace

bool number_slider(const char* id, double& value, const SliderScale& scale, std::string_view text) {
    constexpr float room_for_keys = 160;  // points
    const double old = value;
    const float width = ImGui::CalcItemWidth();
    const Rect area = next_item_area(width);
    const Rect keys{area.right - (width >= px(room_for_keys) ? whole_px(32) : 0), area.top, area.right,
                    area.bottom};
    ImGui::PushID(id);
    bool begins = false;
    if (is_clicked(area) && ImGui::GetActiveID() != ImGui::GetID("##number")) {
        const auto now = static_cast<float>(ImGui::GetTime());
        const bool is_second = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) &&
                               now - SliderMemory::pressed_at() <= ImGui::GetIO().MouseDoubleClickTime;
        // The first click of the two has moved the value.
        if (is_second) value = on_a_step(SliderMemory::before(), scale);
        SliderMemory::before() = static_cast<float>(value);
        SliderMemory::pressed_at() = now;
        begins = is_second || ImGui::GetIO().KeyCtrl || keys.contains(to_point(ImGui::GetMousePos()));
    }
    if (!number_field(value, scale, width, begins)) slider_track(value, scale, text, area, keys);
    ImGui::PopID();
    return value != old;
}

bool number_slider(const char* id, int& value, const SliderScale& scale, std::string_view text) {
    double exact = value;
    const bool changed = number_slider(id, exact, scale, text);
    value = static_cast<int>(std::lround(exact));
    return changed;
}

bool number_label(const char* id, double& value, const SliderScale& scale, std::string_view text,
                  Colour colour) {
    const double old = value;
    const float width = ImGui::CalcItemWidth();
    const Rect area = next_item_area(width);
    ImGui::PushID(id);
    const bool begins = is_clicked(area) && ImGui::GetActiveID() != ImGui::GetID("##number");
    if (begins) SliderMemory::before() = static_cast<float>(value);
    if (!number_field(value, scale, width, begins)) {
        ImGui::InvisibleButton("label", {width, ImGui::GetFrameHeight()});
        if (ImGui::IsItemHovered()) fill(area, theme().hovered, px(6));
        draw_middle(area, text, colour);
    }
    ImGui::PopID();
    return value != old;
}

std::optional<double> number_in(std::string_view text) {
    std::string plain(text.substr(std::min(text.find_first_not_of(" +"), text.size())));
    // A comma is a decimal one, unless it comes after a whole number and before exactly three digits.
    const std::size_t comma = plain.find(',');
    const auto digits_from = [&](std::size_t first) {
        return std::min(plain.find_first_not_of("0123456789", first), plain.size()) - first;
    };
    if (comma != std::string::npos && digits_from(comma + 1) == 3 && plain.find_first_of("123456789") < comma)
        std::erase(plain, ',');
    std::ranges::replace(plain, ',', '.');
    char* rest = nullptr;
    const double number = std::strtod(plain.c_str(), &rest);
    if (rest == plain.c_str() || !std::isfinite(number)) return std::nullopt;
    if (*rest != ':') return number;
    return 60 * number + number_in(rest + 1).value_or(0);
}

}  // namespace scree
