#pragma once

#include <chrono>
#include <deque>
#include <string>

#include "script_state.hpp"

namespace scree {

class Game;

// Holds the text of the script panel, and its console. What is typed reaches the world as soon as the typing
// pauses.
class ScriptEditor {
public:
    explicit ScriptEditor(Game& game) : game_(game) {}

    // The panel edits this text, and then calls `note_typing`.
    std::string text;
    std::string line;  // The console has this one-liner in its field.
    bool shows_reference = false;
    std::string reference_search;
    // Says whether the world has been rewound to before this text was written.
    [[nodiscard]] bool is_ahead() const { return is_ahead_; }
    void note_typing() { idle_ = std::chrono::nanoseconds{}; }
    [[nodiscard]] bool is_busy() const { return idle_.has_value(); }
    // The count goes up when the world has changed the text, as by an undo.
    [[nodiscard]] int replacements() const { return replacements_; }
    [[nodiscard]] const std::deque<std::string>& log() const { return log_; }

    // These need the world to be between ticks.
    void tend(std::chrono::nanoseconds elapsed);
    void flush();
    void run_line();
    void restart();
    void switch_script(bool on);

private:
    void add_to_log(std::string entry);

    Game& game_;
    SharedText known_;  // The world had this source when it was last seen.
    std::optional<std::chrono::nanoseconds> idle_;
    int replacements_ = 0;
    bool is_ahead_ = false;
    std::deque<std::string> log_;
};

// Returns the line that a script's error names, or 0.
int line_of_error(std::string_view error);

}  // namespace scree
