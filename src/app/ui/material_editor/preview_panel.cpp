// Draws the preview world and its brushes.
#include <fmt/core.h>

#include <array>

#include "materials/material_facts.hpp"
#include "sheet.hpp"

namespace scree {
namespace {

// A cell takes whole pixels, so that every cell is the same size.
int preview_cell_pixels() {
    return std::max(1, static_cast<int>(px(3)));
}

void ground_view(const Sheet& sheet, PreviewWorld& ground) {
    const auto side = static_cast<float>(PreviewWorld::size.width * preview_cell_pixels());
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::floor((sheet.room() - side) / 2));
    ImGui::InvisibleButton("ground", {side, side},
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
    sheet.note("ground");
    const Rect area = item_area();
    std::optional<Point>& stroke = sheet.form.stroke;
    if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
        const Point cell = Viewport(area, PreviewWorld::size).cell_at(to_point(ImGui::GetMousePos()));
        ground.draw(stroke.value_or(cell), cell, ImGui::IsMouseDown(ImGuiMouseButton_Right));
        stroke = cell;
    } else {
        stroke.reset();
    }
    fill(area, dark_theme.surround);
    if (Sandbox* sandbox = ground.sandbox()) sheet.cache.editor_pictures.draw_world(*sandbox, area);
    if (sheet.draft().specimen()) return;
    const Rect banner{area.left, area.top, area.right, area.top + whole_px(28)};
    fill(banner, dark_theme.veil | 0xe0000000U);
    draw_centred(
        banner,
        ground.sandbox() != nullptr ? "As it was before the problem" : "Waiting for the problem to be mended",
        dark_theme.danger);
}

// Shows what the encyclopedia will say.
void draft_facts(const Sheet& sheet) {
    if (!sheet.draft().specimen()) return;
    const Material& specimen = sheet.draft().specimen()->material;
    const MaterialFacts all =
        own_facts_of(with_name_changed(specimen, specimen.name, "itself"), sheet.draft().others());
    std::vector<Fact> facts = all.becomes;
    facts.insert(facts.end(), all.reacts.begin(), all.reacts.end());
    if (facts.empty() || ImGui::GetContentRegionAvail().y < px(35) + ImGui::GetFontSize()) return;
    section("IN SHORT");
    // A reaction's result comes last, so its line wraps rather than being cut short.
    ImGui::BeginChild("facts");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 4));
    for (const Fact& fact : facts) paragraph(capitalised(fact.text));
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

}  // namespace

int ground_panel_width() {
    return std::max(PreviewWorld::size.width * preview_cell_pixels(), whole_px(288));
}

void ground_panel(Sheet& sheet) {
    using Brush = PreviewWorld::Brush;
    struct BrushButton {
        Brush brush;
        const char* id;
        const char* icon;
        const char* hint;
    };
    static constexpr std::array<BrushButton, 5> brushes{{
        {Brush::Draft, "draw", icon::brush, "Draw this material"},
        {Brush::Other, "draw other", icon::cubes, "Draw another material"},
        {Brush::Heat, "warm", icon::flame, "Heat"},
        {Brush::Cool, "cool", icon::frost, "Cool"},
        {Brush::Erase, "erase", icon::eraser, "Erase, as the right button does"},
    }};
    PreviewWorld& ground = sheet.game.material_editor.ground();
    ground_view(sheet, ground);
    for (const BrushButton& each : brushes) {
        if (small_icon(sheet, each.id, each.icon, each.hint, true, ground.brush == each.brush))
            ground.brush = each.brush;
        ImGui::SameLine(0, px(2));
    }
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + sheet.room() - 2 * ImGui::GetFrameHeight());
    if (small_icon(sheet, "pause", ground.paused ? icon::play : icon::pause,
                   ground.paused ? "Play" : "Pause"))
        ground.paused = !ground.paused;
    if (small_icon(sheet, "restart", icon::flip, "Start again")) ground.restart();
    end_line();
    if (ground.brush == Brush::Other) {
        say("Draw with", theme().faint);
        material_list(sheet, "other", ground.other, {.self = false}, sheet.room() / theme().scale);
        end_line();
    } else {
        label("Draw in the picture to try it out.", theme().faint);
    }
    draft_facts(sheet);
}

}  // namespace scree
