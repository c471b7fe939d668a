#include <fmt/core.h>

#include "materials/material_facts.hpp"
#include "names.hpp"
#include "panels.hpp"

namespace scree {
namespace {

// A click on a fact picks the first material that it leads to, and so turns the page.
void list_facts(Game& game, std::string_view title, const std::vector<Fact>& facts) {
    if (facts.empty()) return;
    section(title);
    const Catalogue& materials = game.world.catalogue();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(8, 3));
    for (const Fact& fact : facts) {
        const auto link = std::ranges::find_if(fact.materials, [&](const std::string& name) {
            return name != game.tools.material && std::ranges::count(materials, name, &Material::name) > 0;
        });
        paragraph(capitalised(fact.text));
        if (link == fact.materials.end() || !ImGui::IsItemHovered()) continue;
        ImGui::GetWindowDrawList()->AddLine({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y},
                                            ImGui::GetItemRectMax(), to_imgui(theme().accent));
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) game.tools.pick(*link);
    }
    ImGui::PopStyleVar();
    ImGui::Spacing();
}

}  // namespace

void encyclopedia(Game& game, Rect area, PanelCache& cache) {
    const float side = px(40);
    begin_panel("encyclopedia", area, px(16, 14));
    ImGui::PushClipRect(to_imgui(area.first()), to_imgui(Point{area.right, area.bottom}), false);
    fill({area.right - 1, area.top, area.right, area.bottom}, theme().line);
    ImGui::PopClipRect();
    const Catalogue& materials = game.world.catalogue();
    const auto material = std::ranges::find(materials, game.tools.material, &Material::name);
    if (material == materials.end()) {
        paragraph("Pick a material to read about it.", theme().faint);
        return ImGui::End();
    }
    cache.draw_swatch(ImGui::GetCursorScreenPos(), side,
                      static_cast<std::size_t>(material - materials.begin()));
    ImGui::Indent(side + px(12));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(8, 2));
    label(material_title(material->name), theme().accent_text, Font::Title);
    ImGui::PopStyleVar();
    label(fmt::format("{}, {:g} kg/m³", capitalised(state_names.of(material->state)), material->density),
          theme().faint);
    ImGui::Unindent(side + px(12));
    paragraph(printable(material->description));
    if (!material->tags.empty()) paragraph(tags_sentence(*material), theme().faint);

    const MaterialFacts& facts = cache.facts(*material);
    list_facts(game, "BECOMES", facts.becomes);
    list_facts(game, "MADE FROM", facts.made_from);
    list_facts(game, "REACTS", facts.reacts);
    ImGui::End();
}

}  // namespace scree
