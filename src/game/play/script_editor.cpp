#include "script_editor.hpp"

#include <charconv>

#include "game.hpp"

namespace scree {

void ScriptEditor::tend(std::chrono::nanoseconds elapsed) {
    constexpr std::chrono::milliseconds pause_in_typing{350};
    if (idle_ && (*idle_ += elapsed) >= pause_in_typing) flush();
    for (std::string& printed : game_.world.take_printed()) add_to_log(std::move(printed));
    const std::string* const later = game_.world.later_script();
    const SharedText source = later != nullptr ? SharedText(*later) : game_.world.cells().script.source;
    is_ahead_ = source != game_.world.cells().script.source;
    if (idle_ || source == known_) return;
    known_ = source;
    text = source.view();
    ++replacements_;
}

void ScriptEditor::flush() {
    if (!std::exchange(idle_, std::nullopt)) return;
    try {
        game_.world.edit("Edit the script", Script{.source = text});
        known_ = game_.world.cells().script.source;
    } catch (const Error& error) {
        game_.notices.announce(capitalised(error.what()) + ", so this text is not in the world.");
    }
}

void ScriptEditor::run_line() {
    flush();
    if (line.empty()) return;
    add_to_log("> " + printable(line));
    if (const std::string word = folded(line); word == "help" || word == "help()" || word == "?") {
        line.clear();
        shows_reference = true;
        return add_to_log("The functions are listed above.");
    }
    game_.dialogs.attempt("Cannot run that", [&] { game_.world.edit("Run a line of Lua", Evaluate{line}); });
    line.clear();
    tend({});
    for (const std::string& news : game_.world.take_notices()) add_to_log(capitalised(news));
}

void ScriptEditor::restart() {
    flush();
    game_.world.edit("Restart the script", Script{.restart = true});
}

void ScriptEditor::switch_script(bool on) {
    flush();
    const bool is_unedited =
        game_.outing.is_under_way() && game_.mode().holds_only_an_attempt() && !game_.documents.has_file();
    game_.world.edit(on ? "Turn the script on" : "Turn the script off", Script{.on = on});
    if (is_unedited && !on) game_.documents.note_unedited();
}

void ScriptEditor::add_to_log(std::string entry) {
    constexpr std::size_t most_lines = 200;
    if (log_.size() == most_lines) log_.pop_front();
    log_.push_back(std::move(entry));
}

int line_of_error(std::string_view error) {
    constexpr std::string_view start = "line ";
    int line = 0;
    if (error.starts_with(start))
        std::from_chars(error.data() + start.size(), error.data() + error.size(), line);
    return line;
}

}  // namespace scree
