#include <fmt/core.h>

#include <cmath>
#include <cstdlib>
#include <random>
#include <utility>

#include "sheet.hpp"

namespace scree {
namespace {

constexpr float number_points = 112;

void keep_line_open() {
    ImGui::SameLine(0, px(6));
}

// Rounds a value, so that a file says 0.12 and not 0.11999999999999998.
double to_digits(double value, int digits) {
    return std::strtod(fmt::format("{:.{}g}", value, digits).c_str(), nullptr);
}

double share_of_track(double value, const Measure& measure) {
    const auto [least, most] = measure.slid;
    value = std::clamp(value, least, most);
    return measure.logarithmic ? std::log(value / least) / std::log(most / least)
                               : (value - least) / (most - least);
}

double value_on_track(double share, const Measure& measure) {
    const auto [least, most] = measure.slid;
    const double exact =
        measure.logarithmic ? least * std::pow(most / least, share) : std::lerp(least, most, share);
    const double shown = exact * measure.shown_as;
    const double round = measure.logarithmic ? to_digits(shown, 2) : std::round(shown);
    return std::clamp(to_digits(round / measure.shown_as, 6), least, most);
}

}  // namespace

void say(std::string_view words, Colour colour) {
    ImGui::AlignTextToFramePadding();
    label(words, colour);
    keep_line_open();
}

void end_line() {
    ImGui::NewLine();
}

void number_box(const Sheet& sheet, const char* id, double& value, const Measure& measure) {
    double shown = value * measure.shown_as;
    if (measure.shown_as < 1) shown = std::round(shown * 100) / 100;  // A tick is no round number of seconds.
    ImGui::PushID(id);
    ImGui::SetNextItemWidth(px(number_points));
    if (ImGui::InputDouble("##number", &shown, 0, 0, "%g", ImGuiInputTextFlags_AutoSelectAll) &&
        !std::isnan(shown))
        value = std::clamp(to_digits(shown / measure.shown_as, 6), measure.range.least, measure.range.most);
    ImGui::PopID();
    sheet.note(id);
    const Rect box = item_area();
    draw_text(shifted(to_imgui(Point{box.right, box.top}), -width_of(measure.unit) - px(8),
                      ImGui::GetStyle().FramePadding.y),
              measure.unit, theme().faint);
    keep_line_open();
}

bool tick_box(const Sheet& sheet, const char* id, const char* text, bool& value) {
    ImGui::PushID(id);
    const bool changed = ImGui::Checkbox(text, &value);
    ImGui::PopID();
    sheet.note(id);
    keep_line_open();
    return changed;
}

bool text_button(const Sheet& sheet, const char* id, const char* icon, std::string_view text) {
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const std::string words = fmt::format("{}  {}", icon, text);
    ImGui::PushID(id);
    const bool clicked = button("##button", false, width_of(words) + 2 * padding.x);
    ImGui::PopID();
    sheet.note(id);
    draw_text(shifted(ImGui::GetItemRectMin(), padding.x, padding.y), words);
    keep_line_open();
    return clicked;
}

bool small_icon(const Sheet& sheet, const char* id, const char* icon, std::string_view hint, bool enabled,
                bool chosen) {
    ImGui::BeginDisabled(!enabled);
    const bool clicked = icon_button(icon, chosen, ImGui::GetFrameHeight());
    ImGui::EndDisabled();
    sheet.note(id);
    tooltip(hint);
    ImGui::SameLine(0, 0);
    return clicked;
}

void row_name(std::string_view name, std::string_view help) {
    const float left = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    label(name, theme().faint);
    if (!help.empty()) tooltip(name, help);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + px(110));
}

void slider(const Sheet& sheet, const char* id, double& value, const Measure& measure) {
    const float knob = px(7);
    const float width = std::max(sheet.room() - px(number_points + 8), 4 * knob);
    ImGui::InvisibleButton(fmt::format("{} track", id).c_str(), {width, ImGui::GetFrameHeight()});
    sheet.note(fmt::format("{} track", id));
    const ImVec2 start = shifted(ImGui::GetItemRectMin(), knob, std::floor(ImGui::GetFrameHeight() / 2));
    const float length = width - 2 * knob;
    if (ImGui::IsItemActive() && ImGui::IsMousePosValid())
        value = value_on_track(std::clamp((ImGui::GetMousePos().x - start.x) / length, 0.F, 1.F), measure);

    const ImVec2 at =
        shifted(start, std::round(length * static_cast<float>(share_of_track(value, measure))), 0);
    const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(shifted(start, -px(2), -px(2)), shifted(start, length, px(2)),
                       to_imgui(theme().hovered), px(2));
    list.AddRectFilled(shifted(start, -px(2), -px(2)), shifted(at, 0, px(2)), to_imgui(theme().accent),
                       px(2));
    list.AddCircleFilled(at, lit ? knob : knob - px(1),
                         to_imgui(lit ? theme().accent_bright : theme().accent));
    ImGui::SameLine(0, px(8));
    number_box(sheet, id, value, measure);
    end_line();
}

void slider_row(const Sheet& sheet, const char* name, double& value, const Measure& measure,
                std::string_view help) {
    row_name(name, help);
    slider(sheet, folded(name).c_str(), value, measure);
}

void warning(std::string_view text, float width) {
    const float right = ImGui::GetCursorPosX() + width;
    label(icon::warning, theme().danger);
    ImGui::SameLine();
    ImGui::PushTextWrapPos(right);
    label(text, theme().danger);
    ImGui::PopTextWrapPos();
}

void problem_line(const Sheet& sheet, Aspect aspect) {
    const auto& problems = sheet.draft().problems();
    if (const auto problem = std::ranges::find(problems, aspect, &DraftProblem::aspect);
        problem != problems.end())
        warning(problem->text, sheet.room());
    if (sheet.form.to_reveal != aspect) return;
    ImGui::SetScrollHereY(0.7F);
    sheet.form.to_reveal.reset();
}

void draw_centred(Rect area, std::string_view text, Colour colour) {
    draw_text(shifted(to_imgui(area.middle()), -std::floor(width_of(text) / 2),
                      -std::floor(ImGui::GetFontSize() / 2)),
              text, colour);
}

void draw_swatch(const Sheet& sheet, const Material& material, Rect area) {
    constexpr int cells = 10;  // The palette's swatches are as wide.
    const Catalogue& known = sheet.game.world.catalogue();
    const Material* twin = find_material(known, material.name);
    if (sheet.game.material_editor.draft() != nullptr && &material == &sheet.material()) {
        sheet.cache.editor_pictures.draw_sample(material.colours, material.grain, area, cells);
    } else if (twin != nullptr && twin->colours == material.colours) {
        sheet.cache.draw_swatch(to_imgui(area.first()), static_cast<float>(area.width()),
                                static_cast<std::size_t>(twin - known.data()));
    } else {
        // A material that the open world lacks has no picture, and is speckled here.
        const auto edge = [&](Point cell) {
            return area.first() + Point{area.width() * cell.x / cells, area.height() * cell.y / cells};
        };
        std::minstd_rand speckles;
        for (int index = 0; index < cells * cells; ++index) {
            const Point cell{index % cells, index / cells};
            const Point end = edge(cell + Point{1, 1});
            fill({edge(cell).x, edge(cell).y, end.x, end.y},
                 material.colours[speckles() / 256 % material.colours.size()]);
        }
    }
}

void aspect_card(Sheet& sheet, Aspect aspect, std::string scope, const std::function<void()>& contents) {
    const float padding = px(10);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = sheet.room();
    ImGui::PushID(scope.c_str());
    sheet.scope = std::move(scope) + '/';
    sheet.inset += padding;
    ImGui::SetCursorScreenPos(shifted(corner, padding, padding));
    ImGui::BeginGroup();
    contents();
    problem_line(sheet, aspect);
    ImGui::EndGroup();
    sheet.scope.clear();
    sheet.inset -= padding;
    ImGui::PopID();

    const float height = ImGui::GetItemRectMax().y + padding - corner.y;
    const bool faulty = std::ranges::count(sheet.draft().problems(), aspect, &DraftProblem::aspect) > 0;
    ImGui::GetWindowDrawList()->AddRect(corner, shifted(corner, width, height),
                                        to_imgui(faulty ? theme().danger : theme().hovered), px(8));
    ImGui::SetCursorScreenPos(corner);
    ImGui::Dummy({width, height});
}

Rearrangement item_tools(const Sheet& sheet, std::size_t index, std::size_t count, std::size_t most) {
    const ImVec2 start = ImGui::GetCursorScreenPos();
    ImGui::SetCursorScreenPos(shifted(start, sheet.room() - 4 * ImGui::GetFrameHeight(), 0));
    Rearrangement wish = Rearrangement::None;
    if (small_icon(sheet, "up", icon::up, "Try it sooner", index > 0)) wish = Rearrangement::Up;
    if (small_icon(sheet, "down", icon::down, "Try it later", index + 1 < count)) wish = Rearrangement::Down;
    if (small_icon(sheet, "copy", icon::copy, "Duplicate it", count < most)) wish = Rearrangement::Copy;
    if (small_icon(sheet, "remove", icon::bin, "Remove it")) wish = Rearrangement::Remove;
    end_line();
    ImGui::SetCursorScreenPos(start);
    return wish;
}

}  // namespace scree
