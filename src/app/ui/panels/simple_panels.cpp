// Draws the simple layout: a few big things, each with its name.
#include <fmt/core.h>

#include <cmath>

#include "panels.hpp"

namespace scree {
namespace {

constexpr float big_button_height = 56;  // points

// Fills the last item's area as a button's face, and returns it.
Rect button_face(bool is_chosen, Colour under_pointer) {
    const Rect area = item_area();
    fill(area, is_chosen ? theme().accent : ImGui::IsItemHovered() ? under_pointer : theme().raised, px(10));
    return area;
}

// Draws an icon over a word.
bool big_button(const char* picture, const char* word, bool is_chosen) {
    ImGui::PushID(picture);
    const bool clicked = ImGui::InvisibleButton(
        "big", {std::clamp(std::floor(ImGui::GetWindowWidth() / 13), px(58), px(78)), px(big_button_height)});
    ImGui::PopID();
    const Rect area = button_face(is_chosen, theme().hovered);
    // The colour goes through ImGui, which fades it while the item is disabled.
    const ImU32 ink = ImGui::GetColorU32(to_imgui(is_chosen ? theme().on_accent : theme().text));
    const ImVec2 middle = to_imgui(area.middle());
    ImGui::GetWindowDrawList()->AddText(shifted(middle, -width_of(picture) / 2, -px(19)), ink, picture);
    ImGui::GetWindowDrawList()->AddText(shifted(middle, -width_of(word) / 2, px(3)), ink, word);
    ImGui::SameLine(0, px(4));
    return clicked;
}

Rect big_action(Game& game, const char* picture, const char* word, std::string_view name) {
    const Action& which = action(name);
    ImGui::BeginDisabled(!which.is_possible(game));
    if (big_button(picture, word, which.is_on(game))) which.run(game);
    ImGui::EndDisabled();
    return item_area();
}

void big_gap() {
    ImGui::SameLine(0, std::clamp(std::floor((ImGui::GetWindowWidth() - px(750)) / 12), px(6), px(28)));
}

Rect simple_tools(Game& game) {
    Toolbox& tools = game.tools;
    const auto brush_button = [&](const char* picture, const char* word, InkKind ink) {
        if (!big_button(picture, word, tools.tool == &tool::brush && tools.ink == ink)) return;
        tools.ink = ink;
        action("tool.brush").run(game);
    };
    brush_button(icon::brush, "Brush", InkKind::Material);
    const Rect first = item_area();
    brush_button(icon::eraser, "Eraser", InkKind::Erase);
    return first.joined(big_action(game, tool::grab.icon, "Grab", "tool.grab"));
}

// The sizes are dots to choose from. The wheel still gives those in between, and the nearest is lit.
void simple_sizes(Toolbox& tools) {
    constexpr std::array radii{1, 6, 14, 30};
    const int nearest =
        std::ranges::min(radii, {}, [&](int radius) { return std::abs(radius - tools.radius); });
    const float width = std::clamp(std::floor(ImGui::GetWindowWidth() / 36), px(22), px(36));
    const Rect area = Rect::at(to_point(ImGui::GetCursorScreenPos()),
                               {static_cast<int>(width * radii.size() + px(8)), whole_px(big_button_height)});
    fill(area, theme().raised, px(10));
    draw_text(shifted(to_imgui(area.middle()), -width_of("Size") / 2, px(3)), "Size");
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(4));
    for (float dot = 3; const int radius : radii) {
        ImGui::PushID(radius);
        if (ImGui::InvisibleButton("size", {width, px(big_button_height)})) tools.radius = radius;
        ImGui::PopID();
        const Colour colour = radius == nearest        ? theme().accent
                              : ImGui::IsItemHovered() ? theme().text
                                                       : theme().faint;
        ImGui::GetWindowDrawList()->AddCircleFilled(shifted(to_imgui(item_area().middle()), 0, -px(11)),
                                                    px(dot), to_imgui(colour), 24);
        dot += 2.5F;
        ImGui::SameLine(0, 0);
    }
    ImGui::Dummy({px(4), 0});
}

struct BigTile {
    bool is_clicked = false;
    Rect picture;
};

// Lays out the next place of the grid, with its name. The caller draws the picture.
BigTile big_tile(int place, ImVec2 size, const std::string& name, bool is_chosen) {
    if (place % 2 != 0) ImGui::SameLine();
    ImGui::PushID(place);
    const bool is_clicked = ImGui::InvisibleButton("tile", size);
    ImGui::PopID();
    const Rect area = button_face(is_chosen, theme().pressed);
    Rect picture = area.grown(-whole_px(6));
    picture.bottom = std::max(area.bottom - whole_px(28), picture.top + 1);
    const float width = std::min(width_of(name), size.x - px(8));
    draw_text_within(shifted(to_imgui(Point{area.middle().x, picture.bottom}), -width / 2, px(5)), width,
                     name, is_chosen ? theme().on_accent : theme().text);
    return {is_clicked, picture};
}

void big_tiles(Game& game, float height, const PanelCache& cache) {
    constexpr float rows = 5;
    Toolbox& tools = game.tools;
    std::vector<std::string> names{"sand", "water", "stone", "wood", "fire", "plant", "lava", "cloud", "tnt"};
    // A material that came by a key or a search takes the last place.
    if (std::ranges::count(names, tools.material) == 0) names.back() = tools.material;
    const float gap = px(6);
    const ImVec2 size{std::floor((ImGui::GetContentRegionAvail().x - gap) / 2),
                      std::clamp(std::floor(height / rows) - gap, px(36), px(128))};
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{gap, gap});
    const Catalogue& materials = game.world.catalogue();
    int place = 0;
    for (const std::string& name : names) {
        const auto material = std::ranges::find(materials, name, &Material::name);
        if (material == materials.end()) continue;
        const BigTile tile =
            big_tile(place++, size, material_title(name),
                     name == tools.material && tools.ink == InkKind::Material && tools.draws());
        cache.draw_swatch(tile.picture, static_cast<std::size_t>(material - materials.begin()));
        // A sample of fire is all pale core, without the red tips by which a flame is known.
        if (name == "fire") {
            const ImU32 tips = to_imgui(Colour{0xf0e03a10});
            const ImU32 core = to_imgui(Colour{0x10ffb020});
            ImGui::GetWindowDrawList()->AddRectFilledMultiColor(
                to_imgui(tile.picture.first()), to_imgui(Point{tile.picture.right, tile.picture.bottom}),
                tips, tips, core, core);
        }
        if (tile.is_clicked) tools.pick(name);
    }
    const BigTile tile = big_tile(place, size, capitalised(tools.species), tools.tool == &tool::spawn);
    const int side = std::min(tile.picture.width(), tile.picture.height());
    fill(tile.picture, portrait_ground);
    cache.draw_portrait(Rect::at(tile.picture.middle() - Point{side / 2, side / 2}, {side, side}),
                        species_id_of(tools.species));
    if (tile.is_clicked) tools.choose(tool::spawn);
    ImGui::PopStyleVar();
}

}  // namespace

void simple_bar(Game& game, Layout& layout, bool veiled) {
    begin_panel("simple bar", layout.menu, px(8, 8), no_scrolling);
    if (big_button(icon::menu, "Menu", false)) game.request([&game] { game.dialogs.show(MenuList{}); });
    big_gap();
    layout.simple_tools = simple_tools(game);
    simple_sizes(game.tools);
    big_gap();
    const Rect undo = big_action(game, icon::undo, "Undo", "edit.undo");
    const bool paused = game.world.paused;
    layout.timeline = undo.joined(
        big_action(game, paused ? icon::play : icon::pause, paused ? "Play" : "Pause", "time.pause"));
    // The ways to other worlds stand apart, at the right edge.
    const float three_buttons = 3 * (ImGui::GetItemRectSize().x + px(4));
    ImGui::SameLine(ImGui::GetWindowWidth() - three_buttons - px(6));
    big_action(game, "\uf03e", "Examples", "file.browse");
    big_action(game, "\uf12e", "Puzzles", "play.puzzles");
    big_action(game, tool::play.icon, "Games", "play.games");
    if (veiled) fill(layout.menu, theme().veil);
    ImGui::End();
}

void simple_palette(Game& game, Layout& layout, const PanelCache& cache) {
    // A key or a scene may have turned gravity, and the dial is the way back.
    const bool has_dial = game.world.settings().gravity != Gravity{};
    const float button_height = px(52);
    big_tiles(game, ImGui::GetContentRegionAvail().y - button_height - (has_dial ? px(82) : 0), cache);
    if (has_dial) gravity_dial(game);
    ImGui::SetCursorPosY(ImGui::GetWindowHeight() - button_height - px(2));
    if (ImGui::InvisibleButton("unfold", {ImGui::GetContentRegionAvail().x, button_height}))
        action("view.simple").run(game);
    const Rect area = layout.unfold_button = item_area();
    fill(area, theme().accent, px(10));
    fill(area.grown(-whole_px(1)), ImGui::IsItemHovered() ? theme().hovered : theme().accent_dim, px(9));
    const std::string title = fmt::format("{}  Show everything", icon::grid);
    const std::string detail = fmt::format("{} materials, and all the tools", game.world.catalogue().size());
    const ImVec2 middle = to_imgui(area.middle());
    draw_text(shifted(middle, -width_of(title) / 2, -px(18)), title, theme().accent_text);
    draw_caption(shifted(middle, -caption_width_of(detail) / 2, px(3)), detail, theme().text);
}

}  // namespace scree
