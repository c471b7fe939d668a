#include "library_search.hpp"

#include <algorithm>

#include "actions/actions.hpp"
#include "text_search.hpp"

namespace scree {
namespace {

const std::vector<LibraryFind>& whole_library() {
    static const std::vector<LibraryFind> library = [] {
        std::vector<LibraryFind> all;
        for (const auto& [shelf, files] : {std::pair{Shelf::Examples, assets::scenes()},
                                           {Shelf::Stamps, assets::stamps()},
                                           {Shelf::Games, assets::games()},
                                           {Shelf::Puzzles, assets::puzzles()}}) {
            for (const LibraryItem& item : items_of(files))
                all.push_back({shelf, item, title_of(*item.built_in), description_of(*item.built_in)});
        }
        return all;
    }();
    return library;
}

}  // namespace

std::string_view LibraryFind::kind() const {
    if (shelf == Shelf::Examples) return "Example";
    return shelf == Shelf::Stamps ? "Stamp" : shelf == Shelf::Games ? "Game" : "Puzzle";
}

void LibraryFind::open(Game& game) const {
    if (item.built_in == &assets::games().front()) return action("play.descent").run(game);
    game.request([&game, found = *this] {
        found.shelf == Shelf::Stamps ? game.clipboard.take_stamp(found.item) : game.files.open(found.item);
    });
}

std::vector<LibraryFind> find_in_library(std::string_view text, const Game& game) {
    const std::string wanted = search_form(text);
    if (wanted.size() < 3) return {};  // Fewer letters would find nearly everything.
    constexpr int unmatched = 3;
    const auto rank = [&](const LibraryFind& each) {
        const std::string title = search_form(each.title);
        if (each.item.name == wanted || title == wanted) return 0;
        if (has_word_starting(each.item.name, wanted) || has_word_starting(title, wanted)) return 1;
        // What a puzzle is told in is seldom what it is about.
        return each.shelf != Shelf::Puzzles && has_whole_word(search_form(each.description), wanted)
                   ? 2
                   : unmatched;
    };
    std::vector<LibraryFind> found;
    for (const LibraryFind& each : whole_library()) {
        const bool is_allowed =
            (each.shelf != Shelf::Stamps || game.mode().allows("edit.stamps")) &&
            (each.item.built_in != &assets::games().front() || game.mode().allows("play.descent"));
        if (is_allowed && rank(each) != unmatched) found.push_back(each);
    }
    std::ranges::stable_sort(found, {}, rank);
    return found;
}

}  // namespace scree
