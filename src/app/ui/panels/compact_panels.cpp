// Draws the panels of a small window, such as a phone's.
#include <fmt/core.h>

#include "panels.hpp"

namespace scree {
namespace {

void drawer_button(Game& game, const char* picture, Drawer which) {
    Display& display = game.display;
    ImGui::PushID(static_cast<int>(which));
    if (icon_button(picture, display.drawer == which, ImGui::GetFrameHeight())) {
        display.drawer = display.drawer == which ? Drawer::None : which;
        display.show_encyclopedia = false;
        display.side_panel = SidePanel::None;
    }
    ImGui::PopID();
    ImGui::SameLine();
}

void brush_controls(Game& game, float width) {
    Toolbox& tools = game.tools;
    const float right = ImGui::GetCursorPosX() + width;
    if (!game.options.is_embedded) drawer_button(game, tools.tool->icon, Drawer::Tools);
    if (icon_button(icon::eraser, tools.ink == InkKind::Erase, ImGui::GetFrameHeight()))
        action(tools.ink == InkKind::Erase ? "ink.material" : "ink.erase").run(game);
    ImGui::SameLine();
    if (game.options.is_embedded) return action_row(game, {{icon::undo, "edit.undo"}});
    int across = 2 * tools.radius + 1;
    ImGui::SetNextItemWidth(right - ImGui::GetCursorPosX());
    number_slider("size", across, {1, 2 * Toolbox::most_radius + 1, 2, SliderScale::Curve::SquareRoot},
                  fmt::format("Size {}", across));
    tools.radius = across / 2;
}

// Shows as many of the basics as fit. A material from elsewhere takes the last place.
void material_row(Game& game, const PanelCache& cache) {
    const float side = ImGui::GetFrameHeight();
    if (!game.options.is_embedded) drawer_button(game, icon::grid, Drawer::Materials);
    const auto room =
        static_cast<std::size_t>(std::max(ImGui::GetContentRegionAvail().x / (side + px(4)), 1.F));
    std::vector<std::string_view> names(Palette::basics.begin(), Palette::basics.end());
    names.resize(std::min(names.size(), room));
    const std::string in_hand = game.tools.material;
    if (std::ranges::count(names, in_hand) == 0) names.back() = in_hand;
    const Catalogue& materials = game.world.catalogue();
    for (const std::string_view name : names) {
        const auto index =
            static_cast<std::size_t>(std::ranges::find(materials, name, &Material::name) - materials.begin());
        if (index == materials.size()) continue;
        ImGui::PushID(static_cast<int>(index));
        if (ImGui::InvisibleButton("material", {side, side})) game.tools.pick(std::string(name));
        ImGui::PopID();
        const Rect area = item_area();
        const bool is_chosen = name == in_hand && game.tools.ink == InkKind::Material;
        if (is_chosen) fill(area.grown(whole_px(2)), theme().accent, px(6));
        cache.draw_swatch(Rect{area.left + whole_px(1), area.top + whole_px(1), area.right - whole_px(1),
                               area.bottom - whole_px(14)},
                          index);
        const std::string title = shortened(material_title(name), 7);
        draw_caption(shifted(to_imgui(Point{area.middle().x, area.bottom}),
                             -std::floor(caption_width_of(title) / 2), -px(13)),
                     title, is_chosen ? theme().on_accent : theme().text);
        ImGui::SameLine();
    }
}

void gear_row(Game& game) {
    if (game.mode().rules().is_free) {
        if (icon_button(icon::close, false, ImGui::GetFrameHeight()))
            game.tools.choose(*game.tools.last_shape);
        ImGui::SameLine();
    }
    ImGui::AlignTextToFramePadding();
    if (!game.pilot.seen().character)
        return label("Drag on the left to steer, and hold the right to thrust.", theme().faint);
    int gear = static_cast<int>(game.pilot.touch_gear) - static_cast<int>(Control::Dig);
    if (!choose_one(gear, {"Dig", "Scoop", "Pour", "Bomb"})) return;
    game.pilot.use_button(game.pilot.touch_gear, false);
    game.pilot.touch_gear = static_cast<Control>(gear + static_cast<int>(Control::Dig));
}

}  // namespace

void compact_bar(Game& game, Layout& layout, bool veiled) {
    begin_panel("compact bar", layout.menu, px(6, 5), no_scrolling);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(4, 0));
    if (icon_button(icon::menu, false, ImGui::GetFrameHeight()))
        game.request([&game] { game.dialogs.show(MenuList{}); });
    ImGui::SameLine();
    action_row(game, {{icon::undo, "edit.undo"},
                      {icon::redo, "edit.redo"},
                      {game.world.paused ? icon::play : icon::pause, "time.pause"}});
    ImGui::SameLine();
    layout.timeline =
        game.mode().rules().shows_cells ? timeline(game, ImGui::GetContentRegionAvail().x - px(6)) : Rect{};
    ImGui::PopStyleVar();
    if (veiled) fill(layout.menu, theme().veil);
    ImGui::End();
}

void dock(Game& game, Rect area, const PanelCache& cache) {
    begin_panel("dock", area, px(6, 5), no_scrolling);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(4, 10));
    const bool has_materials = game.mode().rules().is_free;
    const bool is_one_row = area.height() < whole_px(80);
    if (game.pilot.is_steering()) {
        gear_row(game);
    } else {
        brush_controls(game, has_materials && is_one_row ? px(240) : ImGui::GetContentRegionAvail().x);
        if (is_one_row) ImGui::SameLine();
        if (has_materials) material_row(game, cache);
    }
    ImGui::PopStyleVar();
    ImGui::End();
}

void tool_drawer(Game& game, Rect area) {
    begin_panel("tool drawer", area, px(8, 8));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(4, 4));
    const int columns = std::max(area.width() / whole_px(130), 1);
    const float width = std::floor(ImGui::GetContentRegionAvail().x / static_cast<float>(columns)) - px(4);
    for (int place = 0; const Tool* const each : tool::all) {
        const Action& choose = action(fmt::format("tool.{}", each->name));
        if (!choose.is_possible(game)) continue;
        if (place++ % columns != 0) ImGui::SameLine();
        // The icons that are drawn by hand cannot be part of a text.
        const char* const picture = each == &tool::line   ? "/"
                                    : each == &tool::fill ? icon::square
                                                          : each->icon;
        if (!button(fmt::format("{}  {}", picture, each == &tool::spawn ? "Creatures" : each->label).c_str(),
                    choose.is_on(game), width))
            continue;
        choose.run(game);
        game.notices.reply(std::string(each->hint));
        game.display.drawer = Drawer::None;
    }
    ImGui::PopStyleVar();
    ImGui::End();
}

void notice_card(const Game& game, Rect canvas) {
    const std::string& text = game.notices.shown();
    if (text.empty() || game.options.is_embedded || !game.mode().rules().is_free) return;
    const Point size = to_point(
        ImGui::CalcTextSize(text.c_str(), nullptr, false, static_cast<float>(canvas.width()) - px(44)));
    const Rect area = Rect::at({canvas.middle().x - size.x / 2, canvas.top + whole_px(16)}, {size.x, size.y});
    card(area.grown({whole_px(10), whole_px(6)}));
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, to_imgui(area.first()), to_imgui(theme().accent_text),
                                        text.c_str(), nullptr, static_cast<float>(size.x + 1));
}

}  // namespace scree
