#pragma once

#include "attempt_watch.hpp"
#include "mode.hpp"
#include "puzzle.hpp"
#include "services/library.hpp"

namespace scree {

// In this mode the player builds while time has not started, runs the world, and goes back to build again.
class PuzzleMode : public Mode {
public:
    // The tallies date from the last drawing, and are in the order of the puzzle's own lists.
    struct Tally {
        std::vector<int> supplies_left;
        std::vector<int> goal_cells;
        std::vector<bool> goals_met;
    };

    explicit PuzzleMode(Game& game) : Mode(game) {}

    static bool suits(const Game& game);

    [[nodiscard]] const Puzzle& puzzle() const { return *puzzle_; }
    [[nodiscard]] const Tally& tally() const { return tally_; }
    [[nodiscard]] bool is_building() const;
    [[nodiscard]] bool is_solved() const { return solved_; }
    // Counts the ticks since the run was won.
    [[nodiscard]] std::uint64_t ticks_since_solved() const;
    [[nodiscard]] AttemptWatch::Verdict verdict() const { return watch_.verdict(); }
    [[nodiscard]] bool is_built_in() const { return is_built_in_; }
    [[nodiscard]] int cells_used() const { return cells_used_; }
    [[nodiscard]] int stars() const { return stars_for(*puzzle_, cells_used_); }
    [[nodiscard]] std::optional<LibraryItem> next_puzzle() const;
    void build_again();
    void build_anew(bool as_solved);
    // Makes what the player has built the puzzle's own solution, and sets the stars by it.
    void keep_as_solution();
    // Keeps the scene as it is now, and sets its rules aside as a draft.
    void leave();
    // Goes back to the starting scene, and opens its rules in the maker.
    void edit();

    [[nodiscard]] Rules rules() const override { return {.is_free = false, .is_built_at_the_start = true}; }
    [[nodiscard]] bool allows(std::string_view action) const override;
    [[nodiscard]] bool has_done_its_job() const override;
    [[nodiscard]] bool holds_only_an_attempt() const override { return is_built_in_; }
    // Says whether the player has made or changed the rules.
    [[nodiscard]] bool is_the_players_own() const;
    void after_opening() override;
    void after_jump() override;
    void before_tick() override;
    void after_tick() override;
    void before_drawing() override;
    void before_stamp() override;
    bool takes_press() override;
    [[nodiscard]] std::vector<Paint> allowed_part(const Paint& stroke) const override;
    void clear() override { build_anew(false); }
    void set_gravity(Gravity /*gravity*/) override {}

    bool shows_hint = false;

private:
    void set_rules_aside(Sandbox scene, std::string gesture);
    void build(std::vector<Paint> strokes, std::string gesture);
    void remember_the_build();

    std::shared_ptr<const Puzzle> puzzle_;
    Tally tally_;
    int cells_used_ = 0;
    bool solved_ = false;
    std::uint64_t solved_at_ = 0;
    bool is_built_in_ = false;
    std::optional<std::uint64_t> remembered_;  // The history had this count of changes then.
    AttemptWatch watch_;
};

}  // namespace scree
