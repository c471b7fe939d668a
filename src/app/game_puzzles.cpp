// Playing a puzzle: build while time has not started, run, and go back to build again.
#include "game.hpp"

namespace scree {

bool Game::is_building() const {
    return puzzle() != nullptr && sandbox().tick() == history_.first_tick();
}

void Game::build_again() {
    seek(history_.first_tick());
    notice.clear();
}

void Game::build_anew(bool as_solved) {
    build_again();
    Puzzle rules = *puzzle();
    if (!as_solved) rules.solution.clear();
    Transaction edit(history_, as_solved ? "Show a solution" : "Start afresh");
    build_solution(rules, sandbox().world(), [&](const Paint& step) { edit.apply(step); });
    document().solution_was_shown = as_solved;
}

void Game::leave_puzzle() {
    Sandbox free = history_.now().rebuild();
    free.about().puzzle.reset();
    replace_world(std::move(free), "Leave the puzzle");
    notice = "Every tool and material is yours now. Undo brings the puzzle back.";
}

std::optional<LibraryItem> Game::next_puzzle() const {
    const std::vector<LibraryItem> all = items_of(assets::puzzles());
    const auto current = std::ranges::find(all, folded(sandbox().about().title), &LibraryItem::name);
    return current == all.end() || current + 1 == all.end() ? std::nullopt : std::optional(*(current + 1));
}

void Game::keep_to_the_puzzle() {
    const Puzzle* const rules = puzzle();
    solved_ = rules != nullptr && is_solved(*rules, sandbox().world());
    if (rules == nullptr) return;
    paused = paused || is_building();
    if (std::ranges::count(rules->palette, tools.material, &Puzzle::Supply::material) == 0)
        tools.material = rules->palette.front().material;
    if (tools.ink != InkKind::Erase) tools.ink = InkKind::Material;
    if (tools.tool != Tool::Line && tools.tool != Tool::Box) tools.choose(Tool::Brush);
    tools.loose = tools.mirror_across = tools.mirror_down = false;
}

void Game::watch_the_goals() {
    if (puzzle() == nullptr || solved_ || !is_solved(*puzzle(), sandbox().world())) return;
    solved_ = true;
    const std::string title = folded(sandbox().about().title);
    if (!document().solution_was_shown && std::ranges::count(preferences.solved, title) == 0)
        preferences.solved.push_back(title);
}

}  // namespace scree
