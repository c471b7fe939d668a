#include "materials/material_folder.hpp"

#include "own_materials.hpp"

namespace scree::test {
namespace {

using FileNames = std::vector<std::string>;

struct Shelved {
    void put(std::string_view name, std::string_view text) {
        put_file(disk / name, text);
        folder.reload();
    }
    [[nodiscard]] double density(std::string_view name) const { return density_of(folder.own(), name); }
    [[nodiscard]] FileNames files() const {
        FileNames names = disk.names();
        std::ranges::sort(names);
        return names;
    }

    TempFolder disk;
    MaterialFolder folder{disk.path(), builtin_materials()};
};

}  // namespace

TEST_CASE_METHOD(Shelved, "a faulty material file is named with its line and cause, and holds up no other") {
    const auto [text, cause] = GENERATE(table<std::string, std::string>({
        {"[goo\n", "bad.toml: line 1: not valid TOML"},
        {powder_text("goo", 9, "densty = 3"), "bad.toml: line 5: \"densty\": unknown key"},
        {powder_text("goo", 9, "crushed = \"snad\""), "bad.toml: line 5: unknown material \"snad\""},
        {"\n" + powder_text("sand"), "bad.toml: line 2: there is already a material called \"sand\""},
        {powder_text("goo", 9, "reactions = [{ of = \"molten iron\" }]"), "bad.toml: unknown material"},
    }));
    put_file(disk / "a.toml", powder_text("first", 100));
    put_file(disk / "bad.toml", text);
    put_file(disk / "z.toml", powder_text("last", 200, "crushed = \"first\""));
    const MaterialFolder fresh(disk.path(), builtin_materials());
    REQUIRE(fresh.problems().size() == 1);
    CHECK_THAT(fresh.problems()[0], says(cause));
    CHECK(fresh.own() == Catalogue{powder("first", 100), powder("last", 200, "crushed = \"first\"")});
}

TEST_CASE_METHOD(Shelved,
                 "a material file that goes bad counts as its last good version until it is mended") {
    put("a.toml", powder_text("needy", 50, "crushed = \"goo\""));
    put("goo.toml", powder_text("goo", 100));
    put("goo.toml", GENERATE(std::string("[goo"), powder_text("other", 7, "crushed = \"snad\"")));
    folder.reload();
    CHECK(density("goo") == 100);
    CHECK(density("needy") == 50);
    REQUIRE(folder.problems().size() == 1);
    CHECK(folder.problems()[0].starts_with("goo.toml: line "));
    put("goo.toml", powder_text("goo", 300));
    CHECK(density("goo") == 300);
    CHECK(folder.problems().empty());
}

TEST_CASE_METHOD(Shelved, "a new material file takes neither the name nor the room of one in use") {
    put("goo.toml", powder_text("goo", 100));
    put("a copy.toml", powder_text("goo", 200));
    CHECK(density("goo") == 100);
    CHECK_THAT(folder.problems().at(0), says("a copy.toml: line 1: there is already"));

    std::string many;
    for (int number = 1; number < 255; ++number) many += powder_text(fmt::format("m{}", number));
    put("many.toml", many);
    put("a copy.toml", powder_text("extra"));
    CHECK(folder.own().size() == 255);
    CHECK(density("extra") == 0);
    CHECK_THAT(folder.problems().at(0), says("a copy.toml: line 1: the limit is 255"));
}

TEST_CASE_METHOD(Shelved, "the materials folder waits for a change to settle, and sees files come and go") {
    CHECK(!folder.follow());
    put_file(disk / "goo.toml", "[go");
    CHECK(!folder.follow());
    put_file(disk / "goo.toml", powder_text("goo"));
    CHECK(!folder.follow());
    CHECK(folder.follow());
    CHECK(density("goo") == 1500);
    put_file(disk / ".hidden.toml", "[");
    put_file(disk / "notes.txt", "[");
    CHECK(!(folder.follow() || folder.follow()));
    std::filesystem::remove(disk / "goo.toml");
    CHECK((folder.follow() || folder.follow()));
    CHECK(folder.own().empty());
}

TEST_CASE_METHOD(Shelved, "a material's name is never a path, nor another file's name") {
    put("a.b.toml", "broken, and the player's");
    for (const char* name : {"a:b", "a.b", "../../up", "...", "слизь {} %s"}) folder.save(powder(name));
    CHECK(files() == FileNames{"-..-up.toml", "Untitled.toml", "a.b 2.toml", "a.b 3.toml", "a.b.toml",
                               "слизь {} %s.toml"});
    CHECK(read_file(disk / "a.b.toml") == "broken, and the player's");
    CHECK(MaterialFolder(disk.path(), builtin_materials()).own().size() == 5);
}

TEST_CASE_METHOD(Shelved, "saving and deleting leave the rest of a hand-written material file alone") {
    const std::string before =
        "# Mine\n" + powder_text("one", 1, "repose=20  # slippery\n") + "\n# The second\n";
    const std::string after = "\n# The third\n" + powder_text("three", 3);
    put("mine.toml", before + powder_text("two", 2, "[two.burns]\nat = 90\n") + after);
    folder.save(powder("deux", 22), "two");
    CHECK(folder.own() == Catalogue{powder("deux", 22), powder("one", 1, "repose=20"), powder("three", 3)});
    CHECK(read_file(disk / "mine.toml").starts_with(before));
    CHECK(read_file(disk / "mine.toml").ends_with(after));
    folder.remove("deux");
    CHECK(read_file(disk / "mine.toml") == before + after);
    folder.remove("one");
    folder.remove("three");
    CHECK(files().empty());
}

TEST_CASE_METHOD(Shelved, "a material whose tables lie scattered is replaced without harm to its neighbour") {
    put("mine.toml", powder_text("one", 1) + powder_text("two", 2) + "[one.burns]\nat = 90\n");
    folder.save(powder("two", 22), "two");
    CHECK(folder.own() == Catalogue{powder("one", 1, "burns = { at = 90 }"), powder("two", 22)});
}

TEST_CASE_METHOD(Shelved,
                 "a renamed material takes its file along, and a half-edited file is not written over") {
    folder.save(powder("goo"));
    folder.save(powder("gunk"), "goo");
    CHECK(files() == FileNames{"gunk.toml"});
    put("gunk.toml", "[gunk]\nstate = ");
    CHECK_THROWS_WITH(folder.save(powder("gunk", 7), "gunk"), says("gunk.toml: line 2"));
    CHECK_THROWS_WITH(folder.remove("gunk"), says("gunk.toml: line 2"));
    CHECK(read_file(disk / "gunk.toml") == "[gunk]\nstate = ");
}

TEST_CASE("a player's own wet sand takes the built-in one's place, even in a full folder") {
    const TempFolder folder;
    const bool takes_the_name = GENERATE(true, false);
    std::string text = powder_text(takes_the_name ? "wet sand" : "mine", 1234);
    for (std::size_t count = 1; count < limits::own_materials; ++count)
        text += powder_text(fmt::format("mine {}", count));
    put_file(folder / "mine.toml", text);
    for (const Catalogue& materials : {with_material_folder(builtin_materials(), folder.path()),
                                       MaterialFolder(folder.path(), builtin_materials()).all()}) {
        Sandbox world({4, 4}, materials);
        CHECK(own_materials(world.materials()).size() == limits::own_materials);
        box(world, {0, 0}, {0, 0}, "wet sand");
        CHECK(world.material_at({0, 0}).density == (takes_the_name ? 1234 : 1900));
    }
}

}  // namespace scree::test
