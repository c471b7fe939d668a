// Draws the import dialogs: what to make of a picture, and how another game's save was changed.
#include <fmt/core.h>

#include "dialogs.hpp"
#include "import/report.hpp"

namespace scree {
namespace {

// Sizes are in points.
constexpr float entry_height = 26;
constexpr float entry_text_top = 5;

// Draws a material's swatch and name, in a row that starts at `at`.
void draw_material(const Game& game, const PanelCache& cache, ImVec2 at, float width, const std::string& name,
                   Colour ink = theme().text) {
    // The swatches are those of the open world.
    const Catalogue& known = game.world.catalogue();
    if (const auto found = std::ranges::find(known, name, &Material::name); found != known.end())
        cache.draw_swatch(shifted(at, px(3), px(3)), px(20), static_cast<std::size_t>(found - known.begin()));
    draw_text_within(shifted(at, px(31), px(entry_text_top)), width - px(33), material_title(name), ink);
}

// Draws the text against the right edge of the last ImGui item.
void draw_figure(std::string_view text) {
    draw_text(
        {ImGui::GetItemRectMax().x - px(6) - width_of(text), ImGui::GetItemRectMin().y + px(entry_text_top)},
        text, theme().faint);
}

// Draws a scrolling list. `draw_entry` is given each visible row's index, just after the row's button is
// made.
template <class DrawEntry>
void entry_well(const char* id, float height, std::size_t count, DrawEntry draw_entry) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, to_imgui(theme().panel));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(5, 5));
    ImGui::BeginChild(id, {0, height}, true);
    ImGui::PopStyleVar();
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count), px(entry_height));
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            ImGui::PushID(index);
            ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{0, 0});
            ImGui::InvisibleButton("entry", {ImGui::GetContentRegionAvail().x, px(entry_height)});
            ImGui::PopStyleVar();
            ImGui::PopID();
            draw_entry(static_cast<std::size_t>(index));
        }
    }
    ImGui::EndChild();
    ImGui::PopStyleColor();
}

void share_list(const Game& game, PictureForm& form, float height, const PanelCache& cache) {
    const std::vector<PictureForm::Share>& shares = form.preview().shares;
    entry_well("shares", height, shares.size(), [&](std::size_t index) {
        const auto& [material, part] = shares[index];
        Rect bar = item_area().grown(Point{0, -whole_px(1)});
        bar.left += whole_px(26);
        bar.right = bar.left + static_cast<int>(bar.width() * part / shares.front().part);
        if (bar.width() >= whole_px(4)) fill(bar, theme().raised, px(4));
        draw_material(game, cache, ImGui::GetItemRectMin(), ImGui::GetItemRectSize().x - px(48), material);
        draw_figure(part < 0.01 ? "< 1%" : fmt::format("{:.0f}%", part * 100));
    });
}

void material_choice(const Game& game, PictureForm& form, float height, const PanelCache& cache) {
    const float bottom = ImGui::GetCursorPosY() + height;
    const Catalogue& materials = form.materials();
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool entered = text_field("##search", form.search, 0, "Search");
    const std::vector<std::size_t> listed =
        Palette{"everything", form.search}.listed(materials, game.preferences);
    if (entered && !listed.empty()) form.recipe.material = materials[listed.front()].name;
    entry_well("materials", bottom - ImGui::GetCursorPosY(), listed.size(), [&](std::size_t index) {
        const Material& material = materials[listed[index]];
        if (ImGui::IsItemClicked()) form.recipe.material = material.name;
        const bool chosen = material.name == form.recipe.material;
        if (chosen || ImGui::IsItemHovered())
            fill(item_area(), chosen ? theme().accent_dim : theme().raised, px(6));
        draw_material(game, cache, ImGui::GetItemRectMin(), ImGui::GetItemRectSize().x - px(60),
                      material.name, chosen ? theme().accent_text : theme().text);
        draw_figure(state_names.of(material.state));
        tooltip(material_title(material.name), printable(material.description));
    });
}

void size_slider(PictureForm& form) {
    const int longest = form.longest_side();
    const int shortest = std::min(16, longest);
    const std::string text = fmt::format("{} × {} cells", form.size().width, form.size().height);
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::BeginDisabled(shortest == longest);
    number_slider(
        "size", form.recipe.side,
        {static_cast<double>(shortest), static_cast<double>(longest), 1, SliderScale::Curve::Logarithmic},
        text);
    ImGui::EndDisabled();
    tooltip("Size", "Drag to shrink the picture, or type its longer side. A smaller world runs faster.");
}

void picture_choices(const Game& game, PictureForm& form, float height, const PanelCache& cache) {
    ImGui::BeginChild("choices", {0, height});
    if (PictureForm::Use use = form.use(); choose_one(use, {"A new world", "A stamp"})) form.use_as(use);
    size_slider(form);
    section("MADE OF");
    choose_one(form.recipe.matter, {"Nearest colours", "One material"});
    if (form.recipe.matter == PictureForm::Matter::Nearest) {
        share_list(game, form, ImGui::GetContentRegionAvail().y, cache);
    } else {
        material_choice(game, form, ImGui::GetContentRegionAvail().y, cache);
    }
    ImGui::EndChild();
}

std::string outcome_of(const PictureForm& form) {
    if (form.recipe.matter == PictureForm::Matter::Nearest)
        return "Each pixel becomes the material that looks most like it.";
    return fmt::format("All of it becomes {}, and keeps its colours.", material_word(form.recipe.material));
}

// Returns the height of a list of `rows` rows, which may take `share` of the room that the window has left.
float table_height(std::size_t rows, float share) {
    const float room = (ImGui::GetIO().DisplaySize.y - ImGui::GetCursorPosY() - px(150)) * share;
    const float whole = px(entry_height) * static_cast<float>(rows) + px(10);
    return std::min(whole, std::clamp(room, px(62), px(322)));
}

void difference_table(const ImportReport& report) {
    // Each takes a row for the element, and one for how it differs.
    const std::size_t rows = 2 * report.differences.size();
    entry_well("differences", table_height(rows, 1), rows, [&](std::size_t row) {
        const auto& [element, how, cells] = report.differences[row / 2];
        const ImVec2 corner = ImGui::GetItemRectMin();
        const float width = ImGui::GetItemRectSize().x;
        if (row % 2 == 0) {
            draw_text_within(shifted(corner, px(6), px(entry_text_top)), width - px(102), element);
            draw_figure(counted(cells, "cell"));
        } else {
            draw_text_within(shifted(corner, px(6), 0), width - px(12), capitalised(how), theme().faint);
        }
        tooltip(element, capitalised(how) + '.');
    });
}

void stand_in_table(const Game& game, const ImportReport& report, const PanelCache& cache) {
    const float height = table_height(report.stand_ins.size(), report.differences.empty() ? 1 : 0.45F);
    entry_well("stand-ins", height, report.stand_ins.size(), [&](std::size_t index) {
        const auto& [element, material, cells] = report.stand_ins[index];
        const ImVec2 corner = ImGui::GetItemRectMin();
        const float width = ImGui::GetItemRectSize().x;
        const float middle = std::floor(width * 0.46F);
        draw_text_within(shifted(corner, px(6), px(entry_text_top)), middle - px(34), element);
        draw_text(shifted(corner, middle - px(22), px(entry_text_top)), "→", theme().faint);
        if (material == "empty") {
            draw_text(shifted(corner, middle + px(3), px(entry_text_top)), "Left out", theme().faint);
        } else {
            draw_material(game, cache, shifted(corner, middle, 0), width - middle - px(96), material);
        }
        draw_figure(counted(cells, "cell"));
    });
}

}  // namespace

void show_dialog(Game& game, PictureForm& form, PanelCache& cache) {
    heading("Open a picture");
    const std::string source = fmt::format("{} · {} × {} pixels", shortened(form.name(), 40),
                                           form.picture_size().width, form.picture_size().height);
    draw_text({ImGui::GetItemRectMin().x + ImGui::GetContentRegionAvail().x - width_of(source),
               ImGui::GetItemRectMax().y - ImGui::GetFontSize() - px(1)},
              source, theme().faint);
    const float height = std::min(ImGui::GetIO().DisplaySize.y - px(140), px(420));
    ImGui::Dummy(
        {ImGui::GetContentRegionAvail().x - (is_narrow() ? 0 : px(310)), is_narrow() ? px(200) : height});
    const Rect frame = item_area();
    if (!is_narrow()) ImGui::SameLine(0, px(16));
    const bool was_typing = ImGui::GetIO().WantTextInput;
    picture_choices(game, form, height, cache);
    fill(frame, theme().surround, px(6));
    cache.draw_picture(form.preview().picture, frame.grown(-whole_px(10)));

    const int choice =
        dialog_buttons({"Cancel", form.use() == PictureForm::Use::AsWorld ? "Open" : "Place"}, !was_typing);
    draw_text_within(
        {static_cast<float>(frame.left), ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y},
        static_cast<float>(frame.width()), outcome_of(form), theme().faint);
    if (choice == 1) game.answer([=, &game] { game.files.use_picture(); });
    if (choice == 0) close_dialog(game);
}

void show_dialog(Game& game, ImportSummary& summary, PanelCache& cache) {
    const ImportReport& report = *summary.report;
    heading("Imported from " + report.game);
    for (const std::string& note : report.notes) paragraph(capitalised(note) + '.');
    if (!report.stand_ins.empty()) {
        section("WHAT SCREE LACKS, AND WHAT STANDS IN FOR IT");
        stand_in_table(game, report, cache);
    }
    if (!report.differences.empty()) {
        section("WHAT WILL ACT DIFFERENTLY");
        difference_table(report);
    }
    paragraph("Scree has rules of its own, so circuits and machines may behave differently.", theme().faint);
    if (dialog_buttons({"OK"}) == 0) close_dialog(game);
}

}  // namespace scree
