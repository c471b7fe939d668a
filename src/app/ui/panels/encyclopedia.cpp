#include <fmt/format.h>
#include <fmt/ranges.h>

#include "materials/material_facts.hpp"
#include "names.hpp"
#include "panels.hpp"
#include "sightings.hpp"

namespace scree {
namespace {

// The live picture plays the change that is pointed at, and otherwise each of the page's in turn.
class Page {
public:
    Page(Game& game, PanelCache& cache) : game_(game), cache_(cache) {}

    // Leaves room for the picture, and starts the part that scrolls.
    void begin_list() {
        const float width = ImGui::GetContentRegionAvail().x;
        ImGui::Dummy({width, width * Demonstration::size.height / Demonstration::size.width});
        picture_ = item_area();
        ImGui::Dummy({width, size_of(Font::Caption)});
        caption_ = item_area();
        ImGui::BeginChild("facts");
    }

    // A click picks the first material that the line leads to, and so turns the page.
    void line(const std::string& text, const Change& change, std::span<const std::string> leads_to) {
        paragraph(capitalised(text));
        if (ImGui::IsItemVisible()) changes_.push_back(change);
        if (!ImGui::IsItemHovered()) return;
        pointed_ = change;
        const auto link = std::ranges::find_if(leads_to, [&](const std::string& name) {
            return name != game_.tools.material && name != "empty" && game_.world.materials().has(name);
        });
        ImGui::GetWindowDrawList()->AddLine({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y},
                                            ImGui::GetItemRectMax(), to_imgui(theme().accent));
        if (link == leads_to.end() || !ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return;
        game_.tools.pick(*link);
        game_.display.show_discoveries = false;
    }

    void end_list() {
        ImGui::EndChild();
        if (!pointed_ && !changes_.empty()) pointed_ = game_.demonstration.next_of(changes_);
        if (!pointed_) return fill(picture_, theme().raised, px(6));
        game_.demonstration.show(*pointed_, game_.world.catalogue());
        draw_picture(pointed_->number == change::AtWork ? "" : capitalised(sentence_for(*pointed_)));
    }

    void draw_picture(const std::string& caption) const {
        cache_.encyclopedia_pictures.draw_world(*game_.demonstration.sandbox(), picture_);
        ImGui::PushClipRect(to_imgui(caption_.first()), to_imgui(caption_.grown({0, 4}).last()), true);
        draw_caption(to_imgui(caption_.first()), caption);
        ImGui::PopClipRect();
    }

private:
    Game& game_;
    PanelCache& cache_;
    Rect picture_;
    Rect caption_;
    std::vector<Change> changes_;
    std::optional<Change> pointed_;
};

void page_title(const std::string& title, const std::string& detail, float side) {
    ImGui::Indent(side + px(12));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(8, 2));
    label(title, theme().accent_text, Font::Title);
    ImGui::PopStyleVar();
    label(detail, theme().faint);
    ImGui::Unindent(side + px(12));
}

void list_facts(Page& page, std::string_view title, const std::vector<Fact>& facts) {
    if (facts.empty()) return;
    section(title);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(8, 3));
    for (const Fact& fact : facts) page.line(fact.text, fact.change, fact.materials);
    ImGui::PopStyleVar();
    ImGui::Spacing();
}

void list_way(Page& page, const std::string& name, const Recipes& recipes) {
    const std::vector<Change> steps = recipes.way_to(name);
    std::vector<std::string> picked = recipes.picked_for(name);
    if (steps.empty()) {
        if (!picked.empty()) paragraph("A raw material: pick it from the palette.", theme().faint);
        return;
    }
    section("FROM THE BASICS");
    std::ranges::transform(picked, picked.begin(), material_word);
    if (!picked.empty()) paragraph(fmt::format("You also need {}.", fmt::join(picked, ", ")), theme().faint);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(8, 3));
    for (int number = 1; const Change& step : steps)
        page.line(fmt::format("{}. {}", number++, capitalised(sentence_for(step))), step,
                  std::array{step.material});
    ImGui::PopStyleVar();
    ImGui::Spacing();
}

void material_page(Game& game, PanelCache& cache) {
    const float side = px(40);
    const Catalogue& materials = game.world.catalogue();
    const auto material = std::ranges::find(materials, game.tools.material, &Material::name);
    if (material == materials.end()) return paragraph("Pick a material to read about it.", theme().faint);
    cache.draw_swatch(ImGui::GetCursorScreenPos(), side,
                      static_cast<std::size_t>(material - materials.begin()));
    page_title(material_title(material->name),
               fmt::format("{}, {:g} kg/m³", capitalised(state_names.of(material->state)), material->density),
               side);
    Page page(game, cache);
    page.begin_list();
    if (has_work_to_show(*material)) {
        page.line(printable(material->description),
                  {.material = material->name,
                   .number = change::AtWork,
                   .cause = "",
                   .partner = "",
                   .products = {}},
                  {});
    } else {
        paragraph(printable(material->description));
    }
    if (!material->tags.empty()) paragraph(tags_sentence(*material), theme().faint);
    const MaterialFacts& facts = cache.facts(*material);
    list_facts(page, "BECOMES", facts.becomes);
    list_way(page, material->name, cache.recipes());
    list_facts(page, "REACTS", facts.reacts);
    list_facts(page, "MADE FROM", facts.made_from);
    page.end_list();
}

void species_page(Game& game, PanelCache& cache) {
    const SpeciesId id = species_id_of(game.tools.species);
    const Species& species = all_species()[id];
    const Rect portrait = Rect::at(to_point(ImGui::GetCursorScreenPos()), {whole_px(42), whole_px(42)});
    fill(portrait, portrait_ground, px(4));
    cache.draw_portrait(portrait, id);
    page_title(capitalised(species.name), fmt::format("{} cells tall", species.sprite.size.height), px(42));
    Page page(game, cache);
    page.begin_list();
    paragraph(species.description);
    const auto list = [](std::string_view title, const std::vector<std::string>& names) {
        if (names.empty()) return;
        section(title);
        paragraph(capitalised(fmt::format("{}", fmt::join(names, ", "))));
    };
    std::vector<std::string> hunters;
    for (const Species& other : all_species()) {
        if ((other.prey >> id & 1U) != 0) hunters.push_back(other.name);
    }
    list("EATS", species.eats);
    list("HUNTS", species.hunts);
    list("IS HUNTED BY", hunters);
    ImGui::EndChild();
    game.demonstration.show_species(species.name, game.world.catalogue());
    page.draw_picture("");
}

void discoveries_page(Game& game, PanelCache& cache) {
    const std::vector<std::string>& log = game.preferences.discoveries;
    const DiscoveryProgress& progress = cache.discovery_progress(log);
    label(fmt::format("{} of {} seen", progress.seen.size(), progress.total), theme().accent_text,
          Font::Title);
    Page page(game, cache);
    page.begin_list();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(8, 3));
    if (!progress.hints.empty()) section("TRY");
    for (const Change& hint : progress.hints) {
        paragraph(fmt::format("{}, {} → ?", material_title(hint.material), hint.cause));
        tooltip("Click to take up " + material_word(hint.material));
        if (ImGui::IsItemClicked()) game.tools.pick(hint.material);
    }
    ImGui::Spacing();
    if (!log.empty()) section("SEEN, THE LATEST FIRST");
    std::for_each(log.rbegin(), log.rend(), [&](const std::string& line) {
        const auto seen = progress.seen.find(line);
        if (seen == progress.seen.end()) return paragraph(capitalised(line), theme().faint);
        page.line(line, seen->second, seen->second.products);
    });
    ImGui::PopStyleVar();
    page.end_list();
}

}  // namespace

void encyclopedia(Game& game, Rect area, PanelCache& cache) {
    begin_panel("encyclopedia", area, px(16, 10));
    ImGui::PushClipRect(to_imgui(area.first()), to_imgui(Point{area.right, area.bottom}), false);
    fill({area.right - 1, area.top, area.right, area.bottom}, theme().line);
    ImGui::PopClipRect();
    const float tab_width = (ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight()) / 2 - px(4);
    for (const bool is_log : {false, true}) {
        if (button(is_log ? "Discoveries" : "In hand", game.display.show_discoveries == is_log, tab_width))
            game.display.show_discoveries = is_log;
        ImGui::SameLine(0, px(4));
    }
    if (icon_button(icon::close, false, ImGui::GetFrameHeight())) game.display.show_encyclopedia = false;
    tooltip("Close  ·  Escape");
    if (game.display.show_discoveries) {
        discoveries_page(game, cache);
    } else if (game.tools.tool == &tool::spawn) {
        species_page(game, cache);
    } else {
        material_page(game, cache);
    }
    ImGui::End();
}

}  // namespace scree
