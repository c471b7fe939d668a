// Draws a puzzle's panel, and its marks on the world.
#include <fmt/core.h>

#include "mode_panels.hpp"
#include "panels.hpp"
#include "puzzle_cards.hpp"

namespace scree {
namespace {

constexpr Colour goal_green = 0xff4cc38a;

void meter(Rect bar, double share, Colour colour) {
    fill(bar, theme().pressed, px(2));
    bar.right = bar.left + static_cast<int>(bar.width() * std::clamp(share, 0.0, 1.0));
    if (!bar.empty()) fill(bar, colour, px(2));
}

void goal_row(const Game& game, std::size_t index) {
    const PuzzleMode& mode = puzzle_mode(game);
    const Puzzle::Goal& goal = mode.puzzle().goals[index];
    const int count = mode.tally().goal_cells[index];
    const bool in_range = count >= goal.least && count <= goal.most;
    const std::uint64_t tick = game.world.tick();
    paragraph(shortened(goal.text, longest_puzzle_text));
    std::string state = goal.most != Puzzle::Goal::any_number
                            ? fmt::format("{}, of {} at most", count, goal.most)
                            : fmt::format("{} of {}", count, goal.least);
    double share = goal.least > 0 ? static_cast<double>(count) / goal.least : 1;
    if (tick < goal.after) {
        state += fmt::format(" · {} s to go", (goal.after - tick + tick_rate - 1) / tick_rate);
        if (in_range) share = static_cast<double>(tick) / static_cast<double>(goal.after);
    }
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(4)});
    meter(item_area(), share,
          count > goal.most               ? theme().danger
          : mode.tally().goals_met[index] ? goal_green
                                          : theme().accent);
    label(state, theme().faint);
    ImGui::Dummy(px(0, 2));
}

void supply_row(Game& game, std::size_t index, const PanelCache& cache) {
    const Puzzle::Supply& supply = puzzle_mode(game).puzzle().palette[index];
    const Catalogue& materials = game.world.catalogue();
    const auto material = std::ranges::find(materials, supply.material, &Material::name);
    ImGui::PushID(&supply);
    if (ImGui::InvisibleButton("supply", {ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()}))
        game.tools.pick(supply.material);
    ImGui::PopID();
    const Rect area = item_area();
    const ImVec2 corner = to_imgui(area.first());
    const bool chosen = game.tools.ink == InkKind::Material && game.tools.material == supply.material;
    if (chosen || ImGui::IsItemHovered()) fill(area, chosen ? theme().accent_dim : theme().raised, px(6));
    cache.draw_swatch(shifted(corner, px(4), px(4)), px(20),
                      static_cast<std::size_t>(material - materials.begin()));
    const int left = puzzle_mode(game).tally().supplies_left[index];
    const std::string count = puzzle_mode(game).is_building() ? fmt::format("{} left", left) : "";
    const float count_left = static_cast<float>(area.width()) - px(8) - width_of(count);
    draw_text(shifted(corner, count_left, px(6)), count, left == 0 ? theme().danger : theme().faint);
    draw_text_within(shifted(corner, px(32), px(6)), count_left - px(36), material_title(supply.material),
                     chosen ? theme().accent_text : theme().text);
    tooltip(material_title(supply.material), printable(material->description));
}

void puzzle_buttons(Game& game) {
    const float full = ImGui::GetContentRegionAvail().x;
    const float half = (full - ImGui::GetStyle().ItemSpacing.x) / 2;
    const bool building = puzzle_mode(game).is_building();
    const std::string main =
        building ? fmt::format("{}  Run", icon::play) : fmt::format("{}  Build again", icon::undo);
    if (button(main.c_str(), true, full))
        building ? void(game.world.paused = false) : ask_puzzle(game, &PuzzleMode::build_again);
    tooltip(building ? "Let time start  ·  Space" : "Back to the start, with what you built");
    if (button("Clear", false, half)) action("world.clear").run(game);
    tooltip("Take away all that you built");
    ImGui::SameLine();
    const Puzzle& puzzle = puzzle_mode(game).puzzle();
    const bool hints = !puzzle_mode(game).shows_hint && !puzzle.hint.empty();
    ImGui::BeginDisabled(!hints && puzzle.solution.empty());
    if (button(hints ? "Hint" : "Solution", false, half))
        hints ? void(puzzle_mode(game).shows_hint = true)
              : ask_puzzle(game, [](PuzzleMode& mode) { mode.build_anew(true); });
    ImGui::EndDisabled();
    // Free play would leave a maker with the middle of a test in place of the starting scene.
    const bool is_own = puzzle_mode(game).is_the_players_own();
    if (button("Puzzles", false, is_own ? full : half)) action("play.puzzles").run(game);
    if (is_own) return;
    ImGui::SameLine();
    if (button("Free play", false, half)) ask_puzzle(game, &PuzzleMode::leave);
    tooltip("Keep the scene, and drop its rules");
}

void puzzle_exits(Game& game) {
    const float full = ImGui::GetContentRegionAvail().x;
    if (game.outing.is_under_way() && button(way_home().c_str(), false, full)) action("play.leave").run(game);
    if (puzzle_mode(game).is_built_in()) return;
    if (button(fmt::format("{}  Edit the puzzle", icon::brush).c_str(), false, full))
        ask_puzzle(game, &PuzzleMode::edit);
    tooltip("Back to the starting scene and its rules");
}

void dashed_frame(Rect pixels, Colour colour) {
    const int dash = std::max(whole_px(6), 2);
    const int thickness = std::max(whole_px(2), 1);
    draw_frame(pixels.grown(-thickness), 0x90101018, thickness);
    for (int x = pixels.left; x < pixels.right; x += 2 * dash) {
        for (const int y : {pixels.top, pixels.bottom - thickness})
            fill({x, y, std::min(x + dash, pixels.right), y + thickness}, colour);
    }
    for (int y = pixels.top; y < pixels.bottom; y += 2 * dash) {
        for (const int x : {pixels.left, pixels.right - thickness})
            fill({x, y, x + thickness, std::min(y + dash, pixels.bottom)}, colour);
    }
}

void puzzle_panel(Game& game, Layout& layout, const PanelCache& cache) {
    const Puzzle& puzzle = puzzle_mode(game).puzzle();
    begin_panel("puzzle", layout.sidebar, px(10, 8), no_scrolling);
    puzzle_exits(game);
    ImGui::BeginChild("rules", {0, -3 * ImGui::GetFrameHeightWithSpacing()});
    draw_text_within(ImGui::GetCursorScreenPos(), ImGui::GetContentRegionAvail().x,
                     printable(game.world.about().title), theme().accent_text);
    ImGui::NewLine();
    paragraph(shortened(game.world.about().description, longest_puzzle_text), theme().faint);
    section("BUILD WITH");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(8, 2));
    for (std::size_t index = 0; index < puzzle.palette.size(); ++index) supply_row(game, index, cache);
    ImGui::PopStyleVar();
    section(puzzle.goals.size() == 1 ? "GOAL" : "GOALS");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(8, 4));
    for (std::size_t index = 0; index < puzzle.goals.size(); ++index) goal_row(game, index);
    ImGui::PopStyleVar();
    if (const auto& limits = puzzle.stars) {
        const int used = puzzle_mode(game).cells_used();
        section(fmt::format("{} CELLS USED", used));
        for (int stars = 2; const int most : *limits)
            label(fmt::format("{}  up to {}", row_of_stars(stars++), most),
                  used <= most ? theme().accent_text : theme().faint);
    }
    ImGui::EndChild();
    puzzle_buttons(game);
    ImGui::End();
}

void puzzle_marks(const Game& game, Rect canvas) {
    rule_marks(game, puzzle_mode(game).puzzle(), puzzle_mode(game).is_building(), canvas);
}

std::string_view puzzle_advice(const Game& game) {
    return puzzle_mode(game).is_building() ? "Time stands still until you press Run."
                                           : "Click the world to go back and build again.";
}

}  // namespace

void rule_marks(const Game& game, const Puzzle& puzzle, bool shows_areas, Rect canvas) {
    const auto pixels_of = [&](Rect cells) {
        const Viewport viewport = game.camera.viewport();
        return viewport.pixels_of(cells.clipped(Rect::of(game.world.size())))
            .clipped(canvas.grown(whole_px(4)));
    };
    for (const Puzzle::Goal& goal : puzzle.goals) dashed_frame(pixels_of(goal.area), goal_green);
    if (!shows_areas) return;
    for (const Rect area : puzzle.areas) {
        if (pixels_of(area).empty()) continue;
        fill(pixels_of(area), 0x14ffffff);
        dashed_frame(pixels_of(area), dark_theme.accent);
    }
}

constinit const ModePanels puzzle_panels{puzzle_panel, puzzle_banner, puzzle_marks, puzzle_advice};

}  // namespace scree
