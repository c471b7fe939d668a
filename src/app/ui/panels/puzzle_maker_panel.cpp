// Draws the panel in which the open world is given a puzzle's rules.
#include <fmt/core.h>

#include "panels.hpp"

namespace scree {
namespace {

constexpr SliderScale scale_of_cells{1, 100'000, 1, SliderScale::Curve::Logarithmic};

// Draws each entry after a button that removes it, and then a button that adds another.
template <class Entry, class Row>
void rule_list(Game& game, std::vector<Entry>& entries, Row row, const std::string& adding, bool can_add,
               void (PuzzleMaker::*add)()) {
    ImGui::PushID(&entries);
    for (std::size_t index = 0; index < entries.size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        const bool removes = icon_button(icon::bin, false, ImGui::GetFrameHeight());
        ImGui::SameLine();
        ImGui::BeginGroup();
        ImGui::PushItemWidth(-FLT_MIN);
        row(entries[index]);
        ImGui::PopItemWidth();
        ImGui::EndGroup();
        ImGui::PopID();
        if (removes) entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(index));
    }
    ImGui::BeginDisabled(!can_add || entries.size() >= Puzzle::longest_list);
    if (button((adding + "###add").c_str(), false, ImGui::GetContentRegionAvail().x))
        game.request([&game, add] { std::invoke(add, game.puzzle_maker); });
    ImGui::EndDisabled();
    ImGui::PopID();
}

void goal_fields(Puzzle::Goal& goal) {
    text_field("##text", goal.text);
    int is_upper = goal.most != Puzzle::Goal::any_number ? 1 : 0;
    int cells = is_upper != 0 ? goal.most : goal.least;
    const bool is_turned = choose_one(is_upper, {"At least", "At most"});
    if (number_slider("cells", cells, {0, scale_of_cells.most, 1, SliderScale::Curve::SquareRoot},
                      fmt::format("{} cells of {}", cells, material_word(goal.material))) ||
        is_turned) {
        goal.least = is_upper != 0 ? 0 : cells;
        goal.most = is_upper != 0 ? cells : Puzzle::Goal::any_number;
    }
    if (auto seconds = static_cast<int>(std::min<std::uint64_t>(goal.after / tick_rate, 120)); number_slider(
            "after", seconds, {0, 120}, seconds == 0 ? "At any time" : fmt::format("After {} s", seconds)))
        goal.after = static_cast<std::uint64_t>(seconds) * tick_rate;
    ImGui::Checkbox("Only live cells count", &goal.live);
}

}  // namespace

void puzzle_maker_panel(Game& game, Rect area) {
    Puzzle rules = game.puzzle_maker.rules();
    const bool has_selection = game.editor.selection.area().has_value();
    const std::string material = shortened(material_word(game.tools.material), 20);
    begin_panel("puzzle maker", area, px(10, 8), no_scrolling);
    side_panel_heading(game, "Make a puzzle");
    const std::string_view lack = game.puzzle_maker.lack();
    const bool is_doubtful = lack.empty() && !game.puzzle_maker.doubt().empty();
    const std::string advice = is_doubtful ? fmt::format("{}  {}", icon::warning, game.puzzle_maker.doubt())
                               : lack.empty() ? "The rules are saved with the world."
                                              : std::string(lack);
    const float advice_height =
        ImGui::CalcTextSize(advice.c_str(), nullptr, false, ImGui::GetContentRegionAvail().x).y;
    // Each click begins an undo step, which all of its drag or typing joins.
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && area.contains(to_point(ImGui::GetMousePos())))
        game.request([&game] { game.world.end_step(); });
    ImGui::BeginChild(
        "rules", {0, -advice_height - ImGui::GetFrameHeightWithSpacing() - ImGui::GetStyle().ItemSpacing.y});
    paragraph("Pause, and paint the scene. Mark each place with the Select tool (M).", theme().faint);
    section("THE PLAYER BUILDS WITH");
    rule_list(
        game, rules.palette,
        [](Puzzle::Supply& supply) {
            number_slider("cells", supply.cells, scale_of_cells,
                          fmt::format("{} cells of {}", supply.cells, material_word(supply.material)));
        },
        "Add " + material, true, &PuzzleMaker::add_supply);
    section("IN THESE PLACES");
    rule_list(
        game, rules.areas,
        [](const Rect& place) {
            ImGui::AlignTextToFramePadding();
            label(fmt::format("{} × {}, at {}, {}", place.width(), place.height(), place.left, place.top));
        },
        "Add the selection", has_selection, &PuzzleMaker::add_area);
    section("GOALS");
    rule_list(game, rules.goals, goal_fields, fmt::format("Want {} in the selection", material),
              has_selection, &PuzzleMaker::add_goal);
    section("HINT");
    ImGui::SetNextItemWidth(-FLT_MIN);
    text_field("##hint", rules.hint, 0, "Optional");
    ImGui::EndChild();
    if (rules != game.puzzle_maker.rules()) game.request([&game, rules] { game.puzzle_maker.change(rules); });
    paragraph(advice, is_doubtful ? theme().danger : theme().faint);
    ImGui::BeginDisabled(!lack.empty());
    if (button("Play it", true, ImGui::GetContentRegionAvail().x))
        game.request([&game] { game.puzzle_maker.play(); });
    ImGui::EndDisabled();
    ImGui::End();
}

}  // namespace scree
