// Draws the cards that say what has become of the world or the window, and the news of a discovery.
#include <fmt/core.h>

#include "ui/panels/panels.hpp"

namespace scree {
namespace {

struct StateCard {
    const char* icon;
    std::string_view title;
    std::string way_back;
    std::string_view action;
};

// The whole card is a button for the way back. It stands at the top, below the cards that are there.
Rect state_card(Game& game, Layout& layout, const StateCard& content) {
    push_font(Font::Title);
    const float title_width = width_of(content.title);
    ImGui::PopFont();
    const Size size{static_cast<int>(title_width + width_of(content.way_back) + px(78)), whole_px(44)};
    const Point corner{layout.canvas.middle().x - size.width / 2,
                       layout.canvas.top + whole_px(theme().is_compact ? 64 : 12)};
    std::vector<Rect> taken = layout.play;
    taken.insert(taken.end(), {layout.tour, layout.banner, layout.recording});
    const Rect area = layout.play.emplace_back(lowered_past(Rect::at(corner, size), taken));
    begin_floating(std::string(content.action).c_str(), area, {0, 0});
    if (ImGui::InvisibleButton("back", to_imgui(Point{size.width, size.height})))
        action(content.action).run(game);
    const Rect badge = Rect::at(area.first() + Point{whole_px(7), whole_px(7)}, {whole_px(30), whole_px(30)});
    fill(badge, ImGui::IsItemHovered() ? theme().accent_bright : theme().accent, px(6));
    draw_text(shifted(to_imgui(badge.middle()), -width_of(content.icon) / 2, -ImGui::GetFontSize() / 2),
              content.icon, theme().on_accent);
    const ImVec2 at = to_imgui(Point{badge.right + whole_px(12), area.middle().y});
    push_font(Font::Title);
    draw_text(shifted(at, 0, -size_of(Font::Title) / 2 - px(1)), content.title, theme().accent_text);
    ImGui::PopFont();
    draw_text(shifted(at, title_width + px(14), -ImGui::GetFontSize() / 2), content.way_back);
    ImGui::End();
    return area;
}

std::string way_by(const Game& game, std::string_view name, std::string_view outcome) {
    if (game.options.is_handheld()) return fmt::format("Tap to {}", outcome);
    return fmt::format("Press {} to {}", describe(action(name).shortcut), outcome);
}

void paused_sign(Game& game, Layout& layout) {
    layout.paused =
        state_card(game, layout, {icon::pause, "Paused", way_by(game, "time.pause", "play"), "time.pause"});
    // The border is seen from wherever in the world the player is looking.
    const Rect edge = game.camera.viewport().area().clipped(layout.canvas).grown(-whole_px(1));
    ImGui::GetBackgroundDrawList()->AddRect(to_imgui(edge.first()), to_imgui(Point{edge.right, edge.bottom}),
                                            to_imgui(theme().accent), 0, 0, px(2));
}

}  // namespace

void state_cards(Game& game, Layout& layout) {
    layout.paused = {};
    if (game.dialogs.is_open()) return;
    if (layout.folded.everything) {
        // The card returns when the pointer goes looking for the menus. A phone has no other way back.
        const bool is_sought = ImGui::IsMousePosValid() && !game.editor.is_dragging() &&
                               ImGui::GetMousePos().y < px(theme().is_compact ? 112 : 60);
        if (game.hidden_interface.is_showing() || is_sought || game.options.is_handheld())
            state_card(
                game, layout,
                {icon::menu, "Hidden", way_by(game, "view.panels", "show the interface"), "view.panels"});
        return;
    }
    // A menu may open over the cards. A puzzle and a steered character have their own ways to say this.
    if (Interface::has_open_menu() || !game.mode().rules().is_free || game.pilot.is_steering()) return;
    if (game.world.paused && game.preferences.paused_sign) paused_sign(game, layout);
    if (game.cleared_world.is_showing())
        state_card(game, layout,
                   {icon::undo, "Cleared", way_by(game, "edit.undo", "bring it back"), "edit.undo"});
}

void discovery_card(const Game& game, Rect canvas, const PanelCache& cache) {
    const std::string made = game.discoveries.news();
    if (made.empty() || !game.mode().rules().is_free || game.options.is_embedded) return;
    const std::string title = fmt::format("You made {}!", shortened(material_word(made), 30));
    const std::string detail =
        theme().is_compact
            ? "A new discovery"
            : fmt::format("{} shows your discoveries", describe(action("help.discoveries").shortcut));
    push_font(Font::Title);
    const float text_width = width_of(title);
    ImGui::PopFont();
    const Size size{static_cast<int>(std::max(text_width, width_of(detail)) + px(88)), whole_px(64)};
    const Rect area =
        Rect::at({canvas.middle().x - size.width / 2, canvas.bottom - size.height - whole_px(16)}, size);
    fill(area.grown(whole_px(2)), theme().accent, px(12));
    fill(area, theme().popup, px(10));
    const Rect sample =
        Rect::at(area.first() + Point{whole_px(10), whole_px(10)}, {whole_px(44), whole_px(44)});
    // A melt has no swatch of its own, and shows as the solid that it sets into.
    const Catalogue& materials = game.world.catalogue();
    auto material = std::ranges::find(materials, made, &Material::name);
    if (material == materials.end())
        material = std::ranges::find(materials, made.substr(made.find(' ') + 1), &Material::name);
    fill(sample.grown(whole_px(1)), theme().pressed, px(2));
    if (material != materials.end())
        cache.draw_swatch(sample, static_cast<std::size_t>(material - materials.begin()));
    const ImVec2 at = shifted(to_imgui(Point{sample.right, sample.top}), px(14), 0);
    push_font(Font::Title);
    draw_text(at, title, theme().accent_text);
    ImGui::PopFont();
    draw_text(shifted(at, 0, px(26)), detail, theme().faint);
}

}  // namespace scree
