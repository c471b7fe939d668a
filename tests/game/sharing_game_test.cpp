#include "playing.hpp"

namespace scree::test {
namespace {

struct Chatting : Playing {
    explicit Chatting(std::string& clipboard) {
        game.clipboard.system.read = [&] { return clipboard; };
        game.clipboard.system.write = [&](const std::string& text) { clipboard = text; };
    }
};

}  // namespace

TEST_CASE("a pasted code opens a scene after asking, and puts a selection in the hand") {
    std::string clipboard;
    Chatting ann(clipboard);
    Chatting bo(clipboard);
    ann.game.world.edit("Draw", Paint{Box{{0, 0}, {9, 9}}, {.material = "iron"}});
    bo.game.world.edit("Draw", Paint{Box{{0, 39}, {4, 39}}, {.material = "wood"}});
    SECTION("a scene") {
        ann.run("file.share");
        bo.run("edit.paste");
        REQUIRE(bo.shows<UnsavedQuestion>());
        bo.game.files.discard_edits();
        CHECK(bo.game.world.sandbox().counts() == Counts{{"iron", 100}});
    }
    SECTION("a selection") {
        ann.game.editor.selection.select({0, 0, 3, 2});
        ann.run("file.share");
        bo.run("edit.paste");
        bo.dab({30, 20});
        CHECK(bo.game.world.sandbox().counts() == Counts{{"iron", 6}, {"wood", 5}});
    }
    SECTION("but not if cells were copied since") {
        ann.run("file.share");
        bo.game.editor.selection.select({0, 39, 2, 40});
        bo.run("edit.copy");
        bo.run("edit.paste");
        bo.dab({30, 20});
        CHECK(bo.game.world.sandbox().counts() == Counts{{"wood", 7}});
    }
    SECTION("and a damaged one changes nothing") {
        ann.run("file.share");
        clipboard.resize(clipboard.size() - 9);
        bo.run("edit.paste");
        CHECK(bo.shows<Message>());
        CHECK(bo.game.world.sandbox().counts() == Counts{{"wood", 5}});
    }
}

TEST_CASE("a scene that is passed on under a new name credits those before it") {
    std::string clipboard;
    const auto pass_on = [&](const std::string& author, bool edits) {
        Chatting player(clipboard);
        player.game.preferences.author = author;
        player.run("edit.paste");
        if (edits) player.dab({5, 5});
        player.run("file.share");
        return load_bytes(clipboard, "code").sandbox.about();
    };
    Chatting ann(clipboard);
    ann.game.documents.describe({"Jar", "Ann", ""});
    ann.run("file.share");
    CHECK(pass_on("Bo", false) == About{"Jar", "Ann", ""});
    CHECK(pass_on("Ann", true) == About{"Jar", "Ann", ""});
    CHECK(pass_on("Bo", true) == About{"Jar", "Bo", "", {{"Jar", "Ann"}}});

    Chatting cy(clipboard);
    cy.run("edit.paste");
    cy.game.documents.describe({"Vase", "C", ""});
    cy.game.documents.describe({"Vase", "Cy", ""});
    cy.run("file.save");
    cy.type_and_accept((cy.folder / "vase").string());
    CHECK(load(cy.folder / "vase.scree").sandbox.about() ==
          About{"Vase", "Cy", "", {{"Jar", "Bo"}, {"Jar", "Ann"}}});
}

}  // namespace scree::test
