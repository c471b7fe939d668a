#include "puzzle_maker.hpp"

#include <fmt/core.h>

#include "game.hpp"
#include "materials/wording.hpp"

namespace scree {

const Puzzle& PuzzleMaker::rules() const {
    static const Puzzle none;
    const auto& draft = game_.world.about().puzzle_draft;
    return draft ? *draft : none;
}

void PuzzleMaker::change(Puzzle rules) {
    if (rules == this->rules() || !game_.mode().rules().is_free) return;
    About about = game_.world.about();
    about.puzzle_draft = rules == Puzzle{} ? nullptr : std::make_shared<Puzzle>(std::move(rules));
    game_.world.redescribe("Change the puzzle's rules", std::move(about));
}

void PuzzleMaker::change_in_one_step(Puzzle rules) {
    game_.world.end_step();
    change(std::move(rules));
    game_.world.end_step();
}

void PuzzleMaker::add_supply() {
    Puzzle draft = rules();
    const std::string& material = game_.tools.material;
    if (draft.palette.size() < Puzzle::longest_list && material != "empty" &&
        std::ranges::count(draft.palette, material, &Puzzle::Supply::material) == 0)
        draft.palette.push_back({material, 300});
    change_in_one_step(std::move(draft));
}

void PuzzleMaker::add_area() {
    Puzzle draft = rules();
    if (const auto area = game_.editor.selection.area(); area && draft.areas.size() < Puzzle::longest_list)
        draft.areas.push_back(*area);
    game_.editor.selection.drop();
    change_in_one_step(std::move(draft));
}

void PuzzleMaker::add_goal() {
    Puzzle draft = rules();
    const std::string& material = game_.tools.material;
    if (const auto area = game_.editor.selection.area(); area && draft.goals.size() < Puzzle::longest_list) {
        // Some is always spilt, so the goal asks for half of what there is at most.
        std::int64_t cells = area->size().area() / 4;
        if (const std::int64_t all = cells_to_be_had(material); all > 0) cells = std::min(cells, all / 2);
        draft.goals.push_back({material_title(material) + " in the box", material, *area,
                               std::max(static_cast<int>(cells), 1)});
    }
    game_.editor.selection.drop();
    change_in_one_step(std::move(draft));
}

std::int64_t PuzzleMaker::cells_to_be_had(const std::string& material) const {
    const World& world = game_.world.cells();
    std::int64_t cells = cells_counted({"", material, Rect::of(world.size())}, world);
    for (const Puzzle::Supply& supply : rules().palette) {
        if (supply.material == material) cells += cells_left(rules(), supply, world);
    }
    return cells;
}

std::string PuzzleMaker::find_doubt() const {
    if (!lack().empty()) return {};
    const World& world = game_.world.cells();
    for (const Puzzle::Goal& goal : rules().goals) {
        const std::string word = shortened(material_word(goal.material), 30);
        if (const std::int64_t room = goal.area.clipped(Rect::of(world.size())).size().area();
            goal.least > room)
            return fmt::format("A goal wants {} cells of {}, but its box holds only {}.", goal.least, word,
                               room);
        if (const std::int64_t all = cells_to_be_had(goal.material); goal.least > all)
            return fmt::format(
                "A goal wants {} cells of {}, but there are only {}. It cannot be met unless something makes "
                "more.",
                goal.least, word, all);
    }
    return is_solved(rules(), world) ? "The goals are met before anything is built." : "";
}

void PuzzleMaker::tend() {
    if (game_.display.side_panel != SidePanel::Puzzle || game_.editor.is_dragging()) return;
    const std::pair now{game_.world.history().changes(), game_.world.tick() / tick_rate};
    if (std::exchange(doubted_, now) != now) doubt_ = find_doubt();
}

std::string_view PuzzleMaker::lack() const {
    const Puzzle& rules = this->rules();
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
    Puzzle rules = this->rules();
    Sandbox puzzle = game_.world.now().rebuild();
    // Goals count their time from the start.
    if (puzzle.pending().empty()) puzzle.world().counters.tick = 0;
    std::erase_if(rules.solution, [&](const Paint& step) {
        return !game_.world.materials().has(step.ink.material.value_or(""));
    });
    puzzle.about().puzzle = std::make_shared<Puzzle>(rules);
    puzzle.about().puzzle_draft.reset();
    game_.editor.selection.drop();
    const bool starts_solved = is_solved(rules, puzzle.world());
    game_.world.replace(std::move(puzzle), "Make a puzzle");
    if (starts_solved)
        return game_.notices.reply("This puzzle is solved before it starts. Edit it, and change a goal.");
    game_.notices.reply(
        "This is a puzzle now, and saves and share codes keep it so. Solve it to set its stars.");
}

}  // namespace scree
