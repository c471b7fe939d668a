// Share codes, and credit for what is remixed.
#include <fmt/core.h>

#include "game.hpp"
#include "share/share_code.hpp"

namespace scree {

About Game::with_credits(About about) const {
    const About& original = document().opened_as;
    const About& now = sandbox().about();
    const Credit maker{original.title, original.author};
    // A world that has been cleared names neither the maker nor those before, and owes them nothing.
    const bool is_remix = (!now.remixes.empty() && now.remixes.front() == maker) ||
                          (now.remixes == original.remixes &&
                           (!now.remixes.empty() || folded(now.author) == folded(maker.author)));
    about.remixes = is_remix ? original.remixes : now.remixes;
    if (is_remix && !maker.author.empty() && folded(about.author) != folded(maker.author)) {
        about.remixes.insert(about.remixes.begin(), maker);
        // The first maker keeps the credit.
        if (about.remixes.size() > limits::remixes) about.remixes.erase(about.remixes.end() - 2);
    }
    return about;
}

void Game::describe(About about) {
    document().stated_author = about.author;
    if (about.author != sandbox().about().author && about.author != document().opened_as.author)
        preferences.author = about.author;
    history_.describe(with_credits(std::move(about)));
}

About Game::signed_about() const {
    About about = sandbox().about();
    const bool is_own_work =
        !timer_ && puzzle() == nullptr && document().opened_version != history_.version();
    if (!is_own_work || preferences.author.empty() || document().stated_author == about.author) return about;
    about.author = preferences.author;
    return with_credits(std::move(about));
}

// Signing is no edit, or saving would add an undo step and leave nothing to redo.
std::optional<Sandbox> Game::signed_copy() {
    About about = signed_about();
    if (about == sandbox().about()) return std::nullopt;
    Sandbox copy = history_.now().rebuild();
    copy.about() = std::move(about);
    return copy;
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
            const std::optional<Sandbox> copy = signed_copy();
            code = write_share_code(copy ? *copy : sandbox(), Shared::Scene);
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
