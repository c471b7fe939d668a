// The editor's first page lists the player's own materials, and all that a new one can start from.
#include <fmt/core.h>

#include "sheet.hpp"

namespace scree {
namespace {

struct StartingShelf {
    std::string title;
    Catalogue materials;
    Origin origin;
};

struct Start {
    Material source;
    Origin origin;
};

std::vector<StartingShelf> starting_shelves(const Game& game) {
    const MaterialFolder& folder = game.material_editor.folder();
    Catalogue foreign;
    std::ranges::copy_if(game.world.catalogue(), std::back_inserter(foreign), [&](const Material& material) {
        return game.material_editor.origin_of(material) == Origin::Scene;
    });
    return {{fmt::format("EDIT ONE OF YOURS  ·  {} OF {}", folder.own().size(), limits::own_materials),
             folder.own(), Origin::Own},
            {"KEEP ONE THAT ONLY THIS WORLD HAS", std::move(foreign), Origin::Scene},
            {"START FROM ONE THAT MOVES BY RULES", rule_examples(), Origin::Copy},
            {"START FROM A COPY OF ANY OTHER", folder.fixed(), Origin::Copy}};
}

bool start_tile(const Sheet& sheet, const Material& material, Origin origin, float width, bool first_found) {
    const bool clicked = ImGui::InvisibleButton("tile", {width, px(36)});
    if (!ImGui::IsItemVisible()) return clicked;
    sheet.note("start/" + material.name);
    const Rect area = item_area();
    if (first_found || origin != Origin::Copy || ImGui::IsItemHovered())
        fill(area,
             first_found              ? theme().accent_dim
             : ImGui::IsItemHovered() ? theme().hovered
                                      : theme().raised,
             px(6));
    const int side = whole_px(26);
    draw_swatch(sheet, material,
                Rect::at({area.left + whole_px(5), area.middle().y - side / 2}, {side, side}));
    const float mark = origin == Origin::Copy ? 0 : px(24);
    draw_text_within(shifted(to_imgui(area.first()), px(39), px(10)), width - px(42) - mark,
                     material_title(material.name), first_found ? theme().accent_text : theme().text);
    if (origin != Origin::Copy)
        draw_centred({area.right - whole_px(28), area.top, area.right, area.bottom},
                     origin == Origin::Own ? icon::pencil : icon::keep, theme().faint);
    tooltip(material_title(material.name), printable(material.description));
    return clicked;
}

void folder_faults(const Sheet& sheet) {
    const std::vector<std::string>& problems = sheet.game.material_editor.folder().problems();
    if (problems.empty()) return;
    section("FAULTY FILES, WHOSE CHANGES WAIT UNTIL THEY ARE MENDED");
    for (const std::string& problem : problems) warning(problem, sheet.room());
}

std::optional<Start> shelf_tiles(const Sheet& sheet, bool entered) {
    const int columns = is_narrow() ? 2 : 6;
    const Palette filter{"everything", sheet.form.search};
    const std::string wanted = folded(sheet.form.search);
    const std::vector<StartingShelf> shelves = starting_shelves(sheet.game);
    // Enter takes the material of exactly that name, or else the first found.
    const Material* best = nullptr;
    for (const StartingShelf& shelf : shelves) {
        if (best == nullptr) best = find_material(shelf.materials, wanted);
    }
    const float width = std::floor((sheet.room() + px(4)) / static_cast<float>(columns)) - px(4);
    std::optional<Start> start;
    for (const StartingShelf& shelf : shelves) {
        const std::vector<std::size_t> listed = filter.listed(shelf.materials, sheet.game.preferences);
        if (listed.empty()) continue;
        section(shelf.title);
        ImGui::PushID(shelf.title.c_str());
        for (int place = 0; const std::size_t index : listed) {
            const Material& material = shelf.materials[index];
            if (best == nullptr && !wanted.empty()) best = &material;
            if (place % columns != 0) ImGui::SameLine(0, px(4));
            ImGui::PushID(place++);
            ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(4, 4));
            if (start_tile(sheet, material, shelf.origin, width, &material == best) ||
                (entered && &material == best))
                start = {material, shelf.origin};
            ImGui::PopStyleVar();
            ImGui::PopID();
        }
        ImGui::PopID();
    }
    if (best == nullptr && !wanted.empty()) label("No material fits that.", theme().faint);
    return start;
}

}  // namespace

void starting_points(Sheet& sheet, float height) {
    MaterialEditor& material_editor = sheet.game.material_editor;
    const float bottom = ImGui::GetCursorPosY() + height;
    const ImVec2 search_at = shifted(ImGui::GetCursorScreenPos(), sheet.room() - px(260), 0);
    heading("Invent a material");
    paragraph("Start from one that is like what you have in mind. The original stays as it is.",
              theme().faint);
    const ImVec2 below = ImGui::GetCursorScreenPos();
    if (!is_narrow()) ImGui::SetCursorScreenPos(search_at);
    ImGui::SetNextItemWidth(is_narrow() ? -FLT_MIN : px(260));
    // A phone's keyboard would cover the list.
    if (!theme().is_compact) focus_next();
    const bool entered = text_field("##search", sheet.form.search, 0, "Search by name, tag or description");
    if (!is_narrow()) ImGui::SetCursorScreenPos(below);

    ImGui::BeginChild("shelves",
                      {0, bottom - ImGui::GetCursorPosY() - ImGui::GetFrameHeightWithSpacing() - px(4)});
    folder_faults(sheet);
    const std::optional<Start> start = shelf_tiles(sheet, entered);
    ImGui::EndChild();

    ImGui::SetCursorPosY(bottom - ImGui::GetFrameHeight());
    const std::string folder = material_editor.folder().path().string();
    const float close_left = ImGui::GetCursorPosX() + sheet.room() - px(108);
    if (!folder.empty() && !sheet.game.options.browser) {
        if (small_icon(sheet, "copy path", icon::copy, "Copy the folder's path"))
            ImGui::SetClipboardText(folder.c_str());
        draw_text_within(shifted(ImGui::GetCursorScreenPos(), px(4), ImGui::GetStyle().FramePadding.y),
                         sheet.room() - px(124), "Yours are files in " + printable(folder), theme().faint);
    }
    ImGui::SetCursorPosX(close_left);
    const bool closed = button("Close", false, px(108)) || key_pressed(ImGuiKey_Escape);
    sheet.note("close");
    if (start)
        return sheet.game.answer([&material_editor, source = Material(start->source),
                                  origin = start->origin] { material_editor.open(source, origin); });
    if (closed) sheet.game.answer([&material_editor] { material_editor.leave(); });
}

}  // namespace scree
