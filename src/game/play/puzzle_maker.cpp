#include "puzzle_maker.hpp"

#include "game.hpp"
#include "materials/wording.hpp"

namespace scree {

void PuzzleMaker::add_supply() {
    const std::string& material = game_.tools.material;
    if (rules.palette.size() < Puzzle::longest_list && material != "empty" &&
        std::ranges::count(rules.palette, material, &Puzzle::Supply::material) == 0)
        rules.palette.push_back({material, 300});
}

void PuzzleMaker::add_area() {
    if (const auto area = game_.editor.selection.area(); area && rules.areas.size() < Puzzle::longest_list)
        rules.areas.push_back(*area);
    game_.editor.selection.drop();
}

void PuzzleMaker::add_goal() {
    const std::string& material = game_.tools.material;
    if (const auto area = game_.editor.selection.area(); area && rules.goals.size() < Puzzle::longest_list)
        rules.goals.push_back({material_title(material) + " in the box", material, *area,
                               std::max(static_cast<int>(area->size().area() / 4), 1)});
    game_.editor.selection.drop();
}

std::string_view PuzzleMaker::lack() const {
    const auto is_unknown = [&](const auto& entry) { return !game_.world.materials().has(entry.material); };
    if (rules.palette.empty()) return "Give the player a material.";
    if (rules.areas.empty()) return "Give the player a place to build.";
    if (rules.goals.empty()) return "Give the player a goal.";
    if (std::ranges::any_of(rules.palette, is_unknown) || std::ranges::any_of(rules.goals, is_unknown))
        return "This world lacks one of these materials.";
    return {};
}

void PuzzleMaker::play() {
    if (!lack().empty()) return;
    Sandbox puzzle = game_.world.now().rebuild();
    // Goals count their time from the start.
    if (puzzle.pending().empty()) puzzle.world().counters.tick = 0;
    std::erase_if(rules.solution, [&](const Paint& step) {
        return !game_.world.materials().has(step.ink.material.value_or(""));
    });
    puzzle.about().puzzle = std::make_shared<Puzzle>(rules);
    game_.editor.selection.drop();
    const bool starts_solved = is_solved(rules, puzzle.world());
    game_.world.replace(std::move(puzzle), "Make a puzzle");
    if (starts_solved)
        return game_.notices.reply("This puzzle is solved before it starts. Undo, and change a goal.");
    game_.notices.reply(
        "This is a puzzle now, and saves and share codes keep it so. Solve it to set its stars.");
}

}  // namespace scree
