#include "puzzle_mode.hpp"

#include "game.hpp"

namespace scree {

bool PuzzleMode::suits(const Game& game) {
    return game.world.about().puzzle != nullptr;
}

bool PuzzleMode::allows(std::string_view action) const {
    // A checkpoint would be a new start, in the middle of a run.
    return !is_among(action, {"time.checkpoint", "help.tour"}) &&
           is_among(action, {"file",          "record",          "time",         "view",
                             "sound",         "camera",          "help",         "nudge",
                             "play.puzzles",  "edit.undo",       "edit.redo",    "edit.paste",
                             "edit.none",     "tool.brush",      "tool.line",    "tool.box",
                             "tool.pan",      "shape.smaller",   "shape.larger", "shape.square",
                             "shape.outline", "shape.snap",      "ink.material", "ink.erase",
                             "world.clear",   "world.hourglass", "play.descent", "play.descent_at_random",
                             "play.games",    "play.leave"});
}

bool PuzzleMode::is_building() const {
    return game_.world.tick() == game_.world.history().first_tick();
}

bool PuzzleMode::is_the_players_own() const {
    return game_.documents.is_testing_a_puzzle();
}

std::uint64_t PuzzleMode::ticks_since_solved() const {
    return game_.world.tick() - solved_at_;
}

bool PuzzleMode::has_done_its_job() const {
    return solved_ && !is_the_players_own();
}

void PuzzleMode::build_again() {
    game_.world.seek_at_once(game_.world.history().first_tick());
}

void PuzzleMode::build(std::vector<Paint> strokes, std::string gesture) {
    Puzzle wanted = *puzzle_;
    wanted.solution = std::move(strokes);
    Transaction edit = game_.world.begin(std::move(gesture));
    build_solution(wanted, game_.world.cells(), [&](const Paint& step) { edit.apply(step); });
}

void PuzzleMode::build_anew(bool as_solved) {
    build_again();
    game_.documents.current().solution_was_shown = as_solved;
    as_solved ? build(puzzle_->solution, "Show a solution") : build({}, "Start afresh");
}

void PuzzleMode::remember_the_build() {
    const std::uint64_t changes = game_.world.history().changes();
    if (!remembered_ || !is_built_in_ || !is_building() || std::exchange(*remembered_, changes) == changes ||
        game_.documents.current().solution_was_shown)
        return;
    game_.outing.builds[game_.world.about().title] = what_was_built(*puzzle_, game_.world.cells());
}

void PuzzleMode::keep_as_solution() {
    build_again();
    Puzzle rules = *puzzle_;
    rules.solution = what_was_built(rules, game_.world.cells());
    const int cells = scree::cells_used(rules, game_.world.cells());
    rules.stars = {cells + cells / 2, cells + cells / 12};
    Sandbox proven = game_.world.now().rebuild();
    build_solution({rules.palette, rules.areas, {}}, proven.world(),
                   [&](const Paint& step) { proven.apply(step); });
    proven.about().puzzle = std::make_shared<Puzzle>(std::move(rules));
    game_.world.replace(std::move(proven), "Keep the solution");
    game_.notices.reply(
        "The puzzle now holds that solution, and its stars. Save it, or copy its share code.");
}

void PuzzleMode::set_rules_aside(Sandbox scene, std::string gesture) {
    const bool is_unedited =
        !game_.documents.has_unsaved_edits() || (has_done_its_job() && !game_.documents.has_file());
    scene.about().puzzle_draft = std::exchange(scene.about().puzzle, nullptr);
    game_.world.replace(std::move(scene), std::move(gesture));
    if (is_unedited) game_.documents.note_unedited();
}

void PuzzleMode::leave() {
    set_rules_aside(game_.world.now().rebuild(), "Leave the puzzle");
    game_.notices.reply("Every tool and material is yours now. Undo brings the puzzle back.");
}

void PuzzleMode::edit() {
    set_rules_aside(game_.world.history().opening_moment().rebuild(), "Edit the puzzle");
    game_.world.paused = true;
    game_.display.side_panel = SidePanel::Puzzle;
    game_.notices.reply("This is the puzzle as it starts, with its rules.");
}

std::optional<LibraryItem> PuzzleMode::next_puzzle() const {
    const std::vector<LibraryItem> all = items_of(assets::puzzles());
    const auto current = std::ranges::find(all, folded(game_.world.about().title), &LibraryItem::name);
    return current == all.end() || current + 1 == all.end() ? std::nullopt : std::optional(*(current + 1));
}

void PuzzleMode::after_opening() {
    game_.tools.choose(InkKind::Material);
    game_.tools.radius = 1;
    game_.notices.reply("Build in the dashed box, and then press Run. The right button erases.");
    if (const auto last = game_.outing.builds.find(game_.world.about().title);
        is_built_in_ && last != game_.outing.builds.end() && !last->second.empty()) {
        build(last->second, "Bring back the last attempt");
        game_.documents.note_unedited();
        game_.notices.reply("This is what you built last time. Clear takes it away.");
    }
    remembered_ = game_.world.history().changes();
}

void PuzzleMode::after_jump() {
    puzzle_ = game_.world.about().puzzle;
    solved_ = scree::is_solved(*puzzle_, game_.world.cells());
    solved_at_ = game_.world.tick();
    watch_ = {};
    is_built_in_ = !is_the_players_own() && !game_.documents.has_file() &&
                   std::ranges::count(items_of(assets::puzzles()), folded(game_.world.about().title),
                                      &LibraryItem::name) > 0;
    before_drawing();
    game_.world.paused = game_.world.paused || is_building();
    Toolbox& tools = game_.tools;
    if (std::ranges::count(puzzle_->palette, tools.material, &Puzzle::Supply::material) == 0)
        tools.material = puzzle_->palette.front().material;
    if (tools.ink != InkKind::Erase) tools.ink = InkKind::Material;
    if (tools.tool != &tool::line && tools.tool != &tool::box) tools.choose(tool::brush);
    tools.paints_bodies = tools.mirror_across = tools.mirror_down = false;
}

void PuzzleMode::before_tick() {
    remember_the_build();
    if (is_building()) cells_used_ = scree::cells_used(*puzzle_, game_.world.cells());
}

void PuzzleMode::after_tick() {
    if (solved_) return;
    if (!scree::is_solved(*puzzle_, game_.world.cells()))
        return watch_.follow(*puzzle_, game_.world.sandbox());
    solved_ = true;
    solved_at_ = game_.world.tick();
    const std::string name = folded(game_.world.about().title);
    if (is_the_players_own()) return;
    if (game_.documents.current().solution_was_shown)
        return game_.notices.reply("That was the puzzle's own solution. Build yours to earn the stars.");
    Preferences& kept = game_.preferences;
    for (int earned = 1;
         std::vector<std::string>* const list : {&kept.solved, &kept.two_stars, &kept.three_stars}) {
        if (earned++ <= std::max(stars(), 1) && std::ranges::count(*list, name) == 0) list->push_back(name);
    }
}

void PuzzleMode::before_drawing() {
    const World& world = game_.world.cells();
    before_tick();
    tally_ = {};
    for (const Puzzle::Supply& supply : puzzle_->palette)
        tally_.supplies_left.push_back(cells_left(*puzzle_, supply, world));
    for (const Puzzle::Goal& goal : puzzle_->goals) {
        tally_.goal_cells.push_back(cells_counted(goal, world));
        tally_.goals_met.push_back(is_met(goal, world));
    }
}

void PuzzleMode::before_stamp() {
    throw Error("a puzzle is built from its palette alone. Choose Free play first");
}

bool PuzzleMode::takes_press() {
    if (is_building()) return false;
    build_again();
    return true;
}

std::vector<Paint> PuzzleMode::allowed_part(const Paint& stroke) const {
    return is_building() ? scree::allowed_part(*puzzle_, stroke, game_.world.cells()) : std::vector<Paint>();
}

}  // namespace scree
