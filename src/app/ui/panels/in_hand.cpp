// Shows what the brush holds, wherever the palette has been scrolled to.
#include <fmt/core.h>

#include "colour.hpp"
#include "panels.hpp"

namespace scree {
namespace {

constexpr float in_hand_height = 46;  // points

const ActionIcon& chosen_ink(const Game& game) {
    return *std::ranges::find_if(ink_buttons,
                                 [&](const ActionIcon& ink) { return action(ink.action).is_on(game); });
}

std::string ink_title(const Game& game) {
    const Toolbox& tools = game.tools;
    if (tools.tool == &tool::spawn) return capitalised(tools.species);
    if (tools.ink == InkKind::Material && tools.sample.material == tools.material && tools.sample.of)
        return fmt::format("{} ({})", material_title(tools.material), material_word(*tools.sample.of));
    if (tools.ink == InkKind::Material) return material_title(tools.material);
    if (tools.ink == InkKind::Hold) return fmt::format("Hold at {:.0f} °C", tools.held_temperature);
    if (tools.decorates()) return tools.ink == InkKind::Decorate ? "Decorate" : "Undecorate";
    return action(chosen_ink(game).action).label;
}

// Says how the material is applied, or what is in use in its place.
std::string tool_detail(const Game& game) {
    const Toolbox& tools = game.tools;
    const std::string tool = tools.tool->label;
    if (tools.tool == &tool::spawn) return "Click to put one down";
    if (!tools.draws()) return "Tool: " + tool;
    const bool loose = tools.paints_bodies && tools.can_be_a_body(game.world.materials());
    return fmt::format("{}{}{}", tool,
                       tools.has_radius() ? fmt::format(", size {}", 2 * tools.radius + 1) : "",
                       loose ? ", loose" : "");
}

void draw_in_hand(const Game& game, Rect area, const PanelCache& cache) {
    const Toolbox& tools = game.tools;
    const int side = whole_px(30);
    const Rect sample = Rect::at({area.left + whole_px(8), area.middle().y - side / 2}, {side, side});
    const Catalogue& materials = game.world.catalogue();
    const auto material = std::ranges::find(materials, tools.material, &Material::name);
    if (tools.tool == &tool::spawn) {
        fill(sample, portrait_ground, px(4));
        cache.draw_portrait(sample.grown(-1), species_id_of(tools.species));
    } else if (tools.ink == InkKind::Material && material != materials.end()) {
        fill(sample.grown(whole_px(1)), theme().pressed, px(2));
        cache.draw_swatch(to_imgui(sample.first()), static_cast<float>(side),
                          static_cast<std::size_t>(material - materials.begin()));
    } else if (tools.ink == InkKind::Decorate) {
        fill(sample, tools.colour | opaque, px(6));
    } else {
        const char* const icon = chosen_ink(game).icon;
        fill(sample, theme().accent, px(6));
        draw_text(shifted(to_imgui(sample.middle()), -width_of(icon) / 2, -ImGui::GetFontSize() / 2), icon,
                  theme().on_accent);
    }
    const ImVec2 at = shifted(to_imgui(Point{sample.right, area.top}), px(10), px(6));
    const float room = static_cast<float>(area.right) - at.x - px(6);
    draw_text_within(at, room, ink_title(game),
                     tools.draws() || tools.tool == &tool::spawn ? theme().accent_text : theme().faint);
    draw_text_within(shifted(at, 0, px(18)), room, tool_detail(game), theme().faint);
}

}  // namespace

Rect in_hand_row(Game& game, const PanelCache& cache) {
    const bool clicked =
        ImGui::InvisibleButton("in hand", {ImGui::GetContentRegionAvail().x, px(in_hand_height)});
    const Rect area = item_area();
    fill(area, theme().line, px(8));
    fill(area.grown(-whole_px(1)), ImGui::IsItemHovered() ? theme().raised : theme().popup, px(7));
    const bool has_way_back = game.tools.ink != InkKind::Material && game.tools.draws();
    draw_in_hand(game, {area.left, area.top, area.right - whole_px(has_way_back ? 20 : 0), area.bottom},
                 cache);
    if (has_way_back)
        draw_text(shifted(to_imgui(Point{area.right, area.middle().y}), -px(22), -ImGui::GetFontSize() / 2),
                  icon::close, theme().accent_text);
    tooltip(has_way_back ? "Back to materials  ·  Escape" : "What the brush holds",
            fmt::format("Click to take up {}, and show it in the list.", material_word(game.tools.material)));
    if (clicked) {
        game.tools.choose(InkKind::Material);
        game.palette.reveal(game.tools.material, game.world.catalogue(), game.preferences);
    }
    return area;
}

Rect in_hand_card(const Game& game, const Layout& layout, const PanelCache& cache) {
    const Size size{whole_px(184), whole_px(in_hand_height)};
    const int bottom = layout.canvas.bottom - whole_px(game.display.finding ? 48 : 12);
    const Rect area = Rect::at({layout.canvas.left + whole_px(12), bottom - size.height}, size);
    card(area);
    draw_in_hand(game, area, cache);
    return area;
}

}  // namespace scree
