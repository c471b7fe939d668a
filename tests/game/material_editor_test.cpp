#include "actions/actions.hpp"
#include "own_materials.hpp"
#include "play.hpp"

namespace scree::test {
namespace {

namespace fs = std::filesystem;

// A game without a window, on an empty world, whose player has one material: goo.
struct Inventor {
    Inventor() {
        put_file(file("goo"), powder_text("goo", 100));
        game.emplace(PlayOptions{.user_folder = home.path()});
        game->files.new_world({40, 30});
    }

    [[nodiscard]] fs::path file(const std::string& name) const {
        return home / "materials" / (name + ".toml");
    }
    void wait_for_patrols() {
        for (int patrol = 0; patrol < 2; ++patrol) game->end_frame(0, MaterialEditor::patrol);
    }
    void put(const std::string& name, std::string_view text) {
        put_file(file(name), text);
        wait_for_patrols();
    }
    void open_scene_with(const std::string& definitions) {
        const Sandbox theirs({40, 30}, with_definitions(builtin_materials(), read_materials(definitions)));
        save(theirs, elsewhere / "theirs.scree");
        game->files.open(elsewhere / "theirs.scree");
        game->files.discard_edits();
    }
    Material& start(std::string_view action_name, std::string_view material) {
        game->tools.pick(material);
        action(action_name).run(*game);
        REQUIRE(game->material_editor.draft() != nullptr);
        return game->material_editor.draft()->material;
    }
    // What stops the save.
    std::string refusal() {
        game->material_editor.save();
        REQUIRE(game->material_editor.draft() != nullptr);
        const auto& problems = game->material_editor.draft()->problems();
        return problems.empty() ? game->material_editor.failure() : problems.front().text;
    }
    double density(std::string_view name) { return density_of(game->world.sandbox().materials(), name); }
    [[nodiscard]] Catalogue on_disk() const {
        return MaterialFolder(home / "materials", builtin_materials()).own();
    }

    TempFolder home;
    TempFolder elsewhere;
    std::optional<Game> game;
};

}  // namespace

TEST_CASE("a copy of any material keeps every field, and can be saved and tried out", "[long]") {
    const MaterialFolder folder({}, builtin_materials());
    for (const Material& source : with_definitions(builtin_materials(), rule_examples())) {
        CAPTURE(source.name);
        const Draft draft(source, Origin::Copy, folder, builtin_materials());
        REQUIRE(draft.invention());
        const Material saved = read_materials(write_materials({draft.invention()->material})).front();
        Material back = with_name_changed(saved, saved.name, source.name);
        back.name = source.name;
        back.category = source.category;
        CHECK(back == source);
        PreviewWorld ground;
        ground.try_out(*draft.invention());
        ground.advance(std::chrono::milliseconds(20));
        CHECK(ground.sandbox()->tick() == 1);
    }
}

TEST_CASE_METHOD(Inventor, "a saved material is in hand at once, in new worlds and in the next game") {
    start("material.copy", "plant").name = " Blue-Moss ";
    game->material_editor.save();
    CHECK(!game->dialogs.is_open());
    CHECK(game->tools.material == "blue moss");
    // It spreads itself, and not the plant that it was copied from.
    CHECK(on_disk().at(0).reactions.at(0).makes == "blue moss");
    CHECK(density("blue moss") == 700);
    game->world.undo();
    CHECK(density("blue moss") == 0);
    game->files.new_world({20, 20});
    CHECK(density("blue moss") == 700);
    game.emplace(PlayOptions{.user_folder = home.path()});
    CHECK(density("blue moss") == 700);
    CHECK(density_of(materials_at_start({.user_folder = home.path()}), "blue moss") == 700);
}

TEST_CASE_METHOD(Inventor, "a draft with a problem is not saved, and says what to mend") {
    using Spoil = void (*)(Material&);
    const auto [spoil, cause] = GENERATE(table<Spoil, std::string>({
        {[](Material& m) { m.name = " "; }, "Give it a name"},
        {[](Material& m) { m.name = "SAND"; }, "already a material called \"sand\""},
        {[](Material& m) { m.name = "goo"; }, "already a material called \"goo\""},
        {[](Material& m) { m.name = "metal"; }, "already use \"metal\""},
        {[](Material& m) { m.name = "empty"; }, "already use \"empty\""},
        {[](Material& m) { m.name = std::string(65, 'x'); }, "64 characters"},
        {[](Material& m) { m.heated = {100}; }, "what heat turns it into"},
        {[](Material& m) {
             m.cooled = {9000, "ice"};
         },
         "freeze at a lower temperature"},
        {[](Material& m) { m.reactions = {{.above = 9, .below = 1}}; }, "lower temperature must come first"},
        {[](Material& m) { m.reactions = {{.with = "gone"}}; }, "the tag \"gone\""},
        {[](Material& m) { m.rules.emplace_back(); }, "changes nothing"},
        {[](Material& m) { m.rules.emplace_back().after[0] = "metal"; }, "comes from nowhere"},
    }));
    spoil(start("material.copy", "sand"));
    CHECK_THAT(refusal(), says(cause));
    CHECK(on_disk().size() == 1);
}

TEST_CASE_METHOD(Inventor, "a material past the limit is refused, and the others can still be edited") {
    std::string many;
    for (int number = 1; number < 255; ++number) many += powder_text(fmt::format("m{}", number));
    put("many", many);
    start("material.copy", "sand");
    CHECK_THAT(refusal(), says("255 materials of your own"));
    game->material_editor.leave();
    start("material.edit", "goo").density = 5;
    game->material_editor.save();
    CHECK(density("goo") == 5);
}

TEST_CASE_METHOD(Inventor, "a material that another relies on is neither renamed nor deleted") {
    put("needy", powder_text("needy", 9, "crushed = \"goo\""));
    start("material.edit", "goo").name = "gunk";
    CHECK_THAT(refusal(), says("\"needy\" relies on"));
    game->material_editor.remove();
    CHECK_THAT(game->material_editor.failure(), says("\"needy\" relies on"));
    CHECK(fs::exists(file("goo")));
}

TEST_CASE_METHOD(Inventor, "a save that the disk refuses keeps the draft") {
    fs::remove_all(home / "materials");
    home.write("materials", "in the way");
    start("material.copy", "sand").density = 77;
    CHECK_THAT(refusal(), says("Cannot save"));
    game->end_frame(0, {});
    CHECK_THAT(game->material_editor.failure(), says("cannot write"));
    fs::remove(home / "materials");
    game->material_editor.save();
    CHECK(density_of(on_disk(), "my sand") == 77);
}

TEST_CASE_METHOD(Inventor, "a changed material file reaches the open world, even after an undo") {
    put("goo", powder_text("goo", 200) + powder_text("gunk", 7));
    CHECK(density("goo") == 200);
    CHECK(density("gunk") == 7);
    game->world.undo();
    wait_for_patrols();
    CHECK(density("goo") == 100);
    put("goo", powder_text("goo", 300));
    CHECK(density("goo") == 300);

    put("goo", powder_text("goo", 400, "repose = 900"));
    CHECK_THAT(game->notices.shown(), says("goo.toml: line 5: \"repose\": expected a number from 10 to 80"));
    CHECK(density("goo") == 300);
    game.emplace(PlayOptions{.user_folder = home.path()});
    game->end_frame(0, {});
    CHECK_THAT(game->notices.shown(), says("goo.toml: line 5"));
}

TEST_CASE_METHOD(Inventor, "a changed material file waits while the player is in the past") {
    for (int tick = 0; tick < 10; ++tick) game->world.step();
    game->world.seek(3);
    put("goo", powder_text("goo", 200));
    CHECK(game->world.history().last_tick() == 10);
    game->world.seek(10);
    game->end_frame(0, {});
    CHECK(density("goo") == 200);
}

TEST_CASE_METHOD(Inventor, "a scene's own definition neither reaches the folder nor is replaced from it") {
    put("goo", powder_text("goo", 200));
    // The second is what the folder once said, but this scene did not get it from there.
    const int theirs = GENERATE(999, 100);
    open_scene_with(powder_text("goo", theirs) + powder_text("strange"));
    wait_for_patrols();
    CHECK(on_disk() == Catalogue{powder("goo", 200)});
    put("goo", powder_text("goo", 300));
    CHECK(density("goo") == theirs);
    game->tools.pick("goo");
    CHECK(!action("material.edit").is_possible(*game));

    start("material.keep", "goo");
    game->material_editor.save();
    CHECK(on_disk() == Catalogue{powder("goo", 300), powder("my goo", theirs)});
}

TEST_CASE_METHOD(Inventor, "keeping a scene's material also keeps those that it needs") {
    open_scene_with(powder_text("egg sac", 1, "crushed = \"grub\"\n") +
                    powder_text("grub", 2, "reactions = [{ with = \"tasty\", becomes = \"egg sac\" }]\n") +
                    powder_text("snack", 3, "tags = [\"tasty\"]\n") + powder_text("bystander"));
    start("material.keep", "egg sac");
    game->material_editor.save();
    const Catalogue kept = on_disk();
    CHECK(kept.size() == 4);
    CHECK(density_of(kept, "egg sac") + density_of(kept, "grub") + density_of(kept, "snack") == 6);
    CHECK(!game->documents.has_unsaved_edits());
}

TEST_CASE_METHOD(Inventor, "quitting asks about an unsaved draft, even one whose dialog was pushed aside") {
    start("material.edit", "goo").density = 5;
    game->dialogs.show(Message{});
    game->files.quit();
    CHECK(std::holds_alternative<MaterialForm>(game->dialogs.current()));
    CHECK(!game->files.wants_to_quit());
    SECTION("and stays if told to") {
        game->material_editor.ask(MaterialEditor::Question::None);
        game->material_editor.save();
        CHECK(!game->dialogs.is_open());
    }
    SECTION("and then about the world, which saving it has changed") {
        game->material_editor.save();
        CHECK(std::holds_alternative<UnsavedQuestion>(game->dialogs.current()));
        CHECK(density_of(on_disk(), "goo") == 5);
    }
    SECTION("and then about a recording") {
        action("record.take").run(*game);
        REQUIRE(game->capture.is_taking());
        game->files.quit();
        game->material_editor.discard();
        CHECK(game->dialogs.shows<RecordingQuestion>());
        CHECK(!game->files.wants_to_quit());
    }
    SECTION("and quits if it is given up") {
        game->material_editor.discard();
        CHECK(game->files.wants_to_quit());
        CHECK(density_of(on_disk(), "goo") == 100);
    }
}

TEST_CASE("without a user folder, an invention goes into the open world alone") {
    Game game{{}};
    action("material.copy").run(game);
    game.material_editor.save();
    CHECK(density_of(game.world.sandbox().materials(), "my sand") > 0);
    CHECK_THAT(game.notices.shown(), says("only this world"));
}

}  // namespace scree::test
