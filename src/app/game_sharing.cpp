// Share codes, and credit for what is remixed.
#include <fmt/core.h>

#include "game.hpp"
#include "share/share_code.hpp"

namespace scree {

void Game::describe(About about) {
    document().is_signed = true;
    const About& original = document().opened_as;
    about.remixes = original.remixes;
    if (!original.author.empty() && folded(about.author) != folded(original.author)) {
        about.remixes.insert(about.remixes.begin(), {original.title, original.author});
        // The first maker keeps the credit.
        if (about.remixes.size() > limits::remixes) about.remixes.erase(about.remixes.end() - 2);
    }
    if (about == sandbox().about()) return;
    if (about.author != sandbox().about().author && about.author != original.author)
        preferences.author = about.author;
    sandbox().about() = std::move(about);
    document().saved_revision.reset();
    ++descriptions_;
}

// Edits go out under the player's name, and not under that of whoever made the scene.
void Game::sign_edits() {
    if (!has_unsaved_edits() || preferences.author.empty() || document().is_signed) return;
    About about = sandbox().about();
    about.author = preferences.author;
    describe(std::move(about));
}

void Game::copy_share_code() {
    constexpr std::size_t longest_message = 2000;  // characters, in the strictest of the usual chats
    attempt("Cannot make a share code", [&] {
        const bool selected = editor.selection.area().has_value();
        std::string code;
        if (selected) {
            Sandbox part(world_of(*editor.selection.cells(), sandbox().world().shared_materials()));
            part.world().change(all_of(sandbox().settings()));
            code = write_share_code(part, Shared::Selection);
        } else {
            sign_edits();
            code = write_share_code(sandbox(), Shared::Scene);
        }
        system_clipboard.write(code);
        clipboard_.outdates.clear();
        notice = fmt::format(
            "Copied the share code of the {}: {} characters.{}", selected ? "selection" : "scene",
            code.size(),
            code.size() > longest_message ? " For a chat, an exported picture may suit better." : "");
    });
}

void Game::open_share_code(const std::string& text) {
    attempt("Cannot open that share code", [&] {
        Warnings warnings("The code");
        Sandbox shared = read_share_code(text, {.materials = options_.materials}, warnings);
        if (kind_of_share_code(text) == Shared::Selection && !timer_)
            return hold(
                {shared.copy({0, 0}, Rect::of(shared.size()).last()), shared.world().shared_materials()});
        const auto loaded = std::make_shared<Loaded>(Loaded{std::move(shared), warnings.lines()});
        unless_edits_would_be_lost([this, loaded] { adopt(std::move(*loaded)); });
    });
}

void Game::paste() {
    if (const std::string text = system_clipboard.read();
        text != clipboard_.outdates && holds_share_code(text))
        return open_share_code(text);
    if (!clipboard_.stamp) {
        notice = "There is nothing to paste. Copy a selection, or a share code.";
        return;
    }
    attempt("Cannot paste that", [&] { hold(clipboard_); });
}

}  // namespace scree
