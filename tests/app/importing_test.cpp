#include "driven_app.hpp"
#include "foreign.hpp"
#include "photographs.hpp"
#include "playing.hpp"

namespace scree::test {
namespace {

constexpr Colour pink = 0xffff40c0;

std::string pink_png(Size size) {
    return png_of(plain_picture(size, pink));
}

std::string metal_stamp() {
    return ToySave{.particles = {{{1, 1}, 14, 2500}}}.bytes();
}

void drop_on(DrivenApp& app, const std::filesystem::path& file) {
    SDL_Event drop{};
    drop.drop.type = SDL_DROPFILE;
    drop.drop.file = SDL_strdup(file.c_str());
    app.send(drop);
    app.frames(3);
}

}  // namespace

TEST_CASE_METHOD(Playing, "the Open dialog lists other games' saves and pictures, and Save does not") {
    for (const char* name :
         {"a.cps", "b.STM", "c.sbxls", "d.png", "e.txt", "f.JPG", "g.jpeg", "h.webp", "i.bmp", "j.gif"})
        folder.write(name, "");
    CHECK(FileChooser(FileChooser::Mode::Open, folder.path(), "").entries().size() == 9);
    FileChooser saving(FileChooser::Mode::Save, folder.path(), "");
    CHECK(saving.entries().empty());
    saving.choose_type(".png");
    CHECK(saving.entries().size() == 1);
}

TEST_CASE_METHOD(Playing, "another game's save opens with its report, and is never saved over") {
    game.files.open(folder.write("gate.stm", metal_stamp()));
    CHECK(game.world.sandbox().counts() == Counts{{"steel", 1}});
    CHECK(std::get<ImportSummary>(game.dialogs.current()).report->game == "The Powder Toy");
    game.dialogs.close();
    game.files.save();
    CHECK(std::get<FileChooser>(game.dialogs.current()).name == "gate.scree");
}

TEST_CASE_METHOD(Playing, "a picture that holds a save opens as that, without a question") {
    const Sandbox original = load_bytes(metal_stamp(), "gate.stm").sandbox;
    save(original, folder / "gate.png");
    game.files.open(folder / "gate.png");
    CHECK_FALSE(game.dialogs.is_open());
    CHECK(game.world.sandbox().hash() == original.hash());
}

TEST_CASE_METHOD(Playing, "a damaged import leaves the world as it was") {
    game.files.adopt({world_from({"##", "##"}), {}});
    const std::uint64_t before = game.world.sandbox().hash();
    game.files.open(folder.write("cut", GENERATE(metal_stamp(), pink_png({9, 9})).substr(0, 50)));
    CHECK_THAT(std::get<Message>(game.dialogs.current()).lines.at(0), says("cut off"));
    CHECK(game.world.sandbox().hash() == before);
}

TEST_CASE_METHOD(Playing,
                 "a picture asks about unsaved edits only when it is to replace the world, and once") {
    const auto file = folder.write("rose.png", pink_png({20, 10}));
    dab({5, 5});
    SECTION("dropped") {
        game.files.open(file);
        REQUIRE(shows<PictureForm>());
        game.files.use_picture();
        REQUIRE(shows<UnsavedQuestion>());
        game.files.discard_edits();
    }
    SECTION("chosen") {
        game.files.choose_file_to_open();
        game.files.discard_edits();
        type_and_accept(file.string());
        game.files.use_picture();
    }
    CHECK(!game.dialogs.is_open());
    CHECK(game.world.sandbox().size() == Size{20, 10});
    CHECK(game.title() == "rose (paused) - Scree");
}

TEST_CASE_METHOD(Playing, "a photograph is offered by its content: dropped, chosen or named at the start") {
    const auto file = folder.write("download", jpeg_of(plain_picture({20, 10}, pink), {.exif = exif_of(6)}));
    const auto size_offered = [](Game& offering) {
        return std::get<PictureForm>(offering.dialogs.current()).picture_size();
    };
    game.files.open(file);
    CHECK(size_offered(game) == Size{10, 20});
    game.dialogs.close();
    game.files.choose_file_to_open();
    type_and_accept(file.string());
    CHECK(size_offered(game) == Size{10, 20});
    Game started({}, OpenedFile{file, load(file)});
    CHECK(size_offered(started) == Size{10, 20});
}

TEST_CASE_METHOD(Playing, "a picture becomes a stamp that fits the open world") {
    game.files.open(folder.write("rose.png", pink_png({200, 100})));
    auto& form = std::get<PictureForm>(game.dialogs.current());
    form.use_as(PictureForm::Use::AsStamp);
    form.recipe.matter = PictureForm::Matter::One;
    form.recipe.material = "snow";
    CHECK(form.size() == Size{45, 22});
    CHECK(form.longest_side() == 60);
    game.files.use_picture();
    dab({30, 20});
    CHECK(game.world.sandbox().counts() == Counts{{"snow", 45 * 22}});
    CHECK(decoration_at(game.world.sandbox(), {30, 20}) == pink);
}

TEST_CASE("a large photograph starts smaller, and its preview follows the choices") {
    const Picture photograph{{9000, 30}, std::vector<Colour>(270'000, 0xff2878dc)};
    PictureForm form("sea", photograph, builtin_materials(), {60, 40});
    CHECK(form.size() == Size{960, 3});
    CHECK(form.longest_side() == 8192);
    CHECK(form.preview().shares.at(0).material == "water");
    const auto first = form.preview().picture;
    CHECK(form.preview().picture == first);
    form.recipe = {PictureForm::Matter::One, "ash", 100};
    CHECK(form.preview().shares.at(0).material == "ash");
    CHECK(form.preview().picture->size == Size{100, 1});
}

TEST_CASE_METHOD(DrivenApp,
                 "the window shows an import's report and a picture's preview, and Enter answers each") {
    const TempFolder folder;
    drop_on(*this, folder.write("%s%n.stm", metal_stamp()));
    REQUIRE(std::holds_alternative<ImportSummary>(game().dialogs.current()));
    key(SDLK_RETURN);
    CHECK(!game().dialogs.is_open());

    drop_on(*this, folder.write("%s%n.png", pink_png({40, 30})));
    const auto shows_pink = [&] {
        frames(2);
        const Colour pixel = screenshot(Rect::at({300, 280}, {1, 1})).pixels.at(0);
        // The grain shades it.
        return (pixel >> 16U & 255U) > 160 && (pixel >> 8U & 255U) < 70 && (pixel & 255U) > 120;
    };
    CHECK(!shows_pink());
    std::get<PictureForm>(game().dialogs.current()).recipe.matter = PictureForm::Matter::One;
    CHECK(shows_pink());
    key(SDLK_RETURN);
    CHECK(game().world.sandbox().counts() == Counts{{"sand", 1200}});
}

}  // namespace scree::test
