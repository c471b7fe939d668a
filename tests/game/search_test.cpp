// What the palette's search and the command palette find.
#include "playing.hpp"
#include "services/library_search.hpp"
#include "text_search.hpp"

namespace scree::test {
namespace {

std::vector<std::string> materials_found(const std::string& text,
                                         const Catalogue& materials = builtin_materials()) {
    Palette palette;
    palette.search = text;
    std::vector<std::string> names;
    for (const std::size_t index : palette.listed(materials, {})) names.push_back(materials[index].name);
    return names;
}

}  // namespace

TEST_CASE("a search forgives a slip, but does not turn one word into another") {
    for (const char* word : {"horse", "house"}) CHECK(std::ranges::count(materials_found(word), "pipe") == 0);
    CHECK(materials_found("watre").at(0) == "water");
    CHECK(materials_found("gunpoder").at(0) == "gunpowder");
}

TEST_CASE("a search knows shelves, and The Powder Toy's codes") {
    const Catalogue materials = builtin_materials();
    CHECK(std::ranges::find(materials, materials_found("metal").at(0), &Material::name)->category ==
          "metals");
    CHECK(materials_found("btry").at(0) == "battery");
    CHECK(materials_found("PSCN").at(0) == "p silicon");
}

TEST_CASE("a search ignores case beyond ASCII") {
    Catalogue materials = builtin_materials();
    materials.front().name = "Живая вода";
    CHECK(materials_found("жив", materials) == std::vector<std::string>{"Живая вода"});
    CHECK(search_form("ÉŁŽ ЁЇҐ ΆΣ Ệ ×") == "éłž ёїґ άσ ệ ×");
    CHECK(search_form("A\xff") == "a\xff");
}

TEST_CASE_METHOD(Playing, "a search offers scenes and stamps, and opens them") {
    for (const char* name : {"car", "balloon", "tsunami"})
        CHECK(find_in_library(name, game).at(0).item.name == name);
    for (const char* title : {"Sorting factory", "8-bit computer"})
        CHECK(find_in_library(title, game).at(0).title == title);
    find_in_library("crate", game).at(0).open(game);
    CHECK(game.editor.held() != nullptr);
    find_in_library("Tsun", game).at(0).open(game);
    CHECK(game.world.about().title == "Tsunami");
}

TEST_CASE("the title and description of a built-in scene can be read without loading it", "[long]") {
    for (const auto files : {assets::scenes(), assets::games(), assets::puzzles(), assets::stamps()}) {
        for (const LibraryItem& item : items_of(files)) {
            const About about = item.load(builtin_materials()).sandbox.about();
            CHECK_FALSE(about.title.empty());
            CHECK(title_of(*item.built_in) == about.title);
            CHECK(description_of(*item.built_in) == about.description);
        }
    }
}

TEST_CASE_METHOD(Playing, "the command palette knows everyday words") {
    for (const auto& [words, name] : {std::pair{"gif", "record.last"},
                                      {"video", "record.last"},
                                      {"slow motion", "time.slower"},
                                      {"hide ui", "view.panels"},
                                      {"hide interface", "view.panels"},
                                      {"puzzles", "play.puzzles"}})
        CHECK(find_actions(words, game).at(0)->name == name);
}

}  // namespace scree::test
