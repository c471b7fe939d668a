#include "driven_app.hpp"
#include "own_materials.hpp"

namespace scree::test {
namespace {

struct UserFolder {
    TempFolder home;
};

// The real interface in the smallest window that it promises to fit, on a paused, empty world.
struct AtTheEditor : UserFolder, DrivenApp {
    AtTheEditor() : DrivenApp({.user_folder = home.path()}) {
        SDL_SetWindowSize(app->window().handle(), 1024, 600);
        game().files.new_world({160, 100});
        game().world.paused = true;
        frames(2);
    }

    MaterialForm& form() { return std::get<MaterialForm>(game().dialogs.current()); }
    Material& draft() { return game().material_editor.draft()->material; }
    Rect place(const std::string& name) {
        CAPTURE(name);
        REQUIRE(form().places.contains(name));
        const Rect area = form().places.at(name);
        REQUIRE(area.clipped({0, 0, 1024, 600}) == area);
        return area;
    }
    void click_at(Point pixel, Uint8 button = SDL_BUTTON_LEFT) {
        move(pixel);
        click(pixel, button);
        frames(1);
    }
    void use(const std::string& name, Uint8 button = SDL_BUTTON_LEFT) {
        click_at(place(name).middle(), button);
    }
    void enter(std::string_view text) {
        frames(2);
        type(text);
        key(SDLK_RETURN);
        frames(2);
    }
    // A field or a drop-down.
    void set(const std::string& name, std::string_view text) {
        use(name);
        enter(text);
    }
    void start_from(std::string_view material) {
        key(SDLK_n, KMOD_LCTRL | KMOD_LSHIFT);
        enter(material);
        REQUIRE(game().material_editor.draft() != nullptr);
        frames(2);
    }
    // Counted from the right.
    void answer(int button) {
        frames(2);
        click_at(place("last answer").middle() - Point{116 * button, 0});
    }
    Catalogue on_disk() { return MaterialFolder(home / "materials", builtin_materials()).own(); }
};

}  // namespace

TEST_CASE_METHOD(AtTheEditor,
                 "a material is invented, painted and saved, and opens for a player who lacks it", "[long]") {
    const Rect sidebar = app->interface().layout().sidebar;
    click_at({sidebar.middle().x, sidebar.bottom - 94});
    use("start/stone");
    enter("Riser ##%s");
    use("brick");
    use("matter");
    set("density", "1234");
    set("add tag", "lofty");
    use("reactions");
    use("add reaction");
    set("reaction 0/with", "oil");
    set("reaction 0/makes", "gold");
    set("reaction 0/chance", "100");
    use("movement");
    use("add rule");
    use("rule 0/after/1");
    use("pen empty");
    use("rule 0/before/1");
    use("rule 0/after/4");
    use("save");
    REQUIRE(!game().dialogs.is_open());

    const std::string name = "riser ##%s";
    const Material made = on_disk().at(0);
    CHECK(made.name == name);
    CHECK(made.grain == Grain::Brick);
    CHECK(made.density == 1234);
    CHECK(made.tags.back() == "lofty");
    CHECK(made.reactions == std::vector<Reaction>{{.with = "oil", .makes = "gold"}});
    CHECK(made.heated == find_material(builtin_materials(), "stone")->heated);

    game().tools.radius = 0;
    click_at(pixel_of({80, 60}) + Point{1, 1});
    REQUIRE(game().world.sandbox().counts() == Counts{{name, 1}});
    const TempFolder elsewhere;
    key(SDLK_s, KMOD_LCTRL);
    frames(3);
    key(SDLK_a, KMOD_LCTRL);
    key(SDLK_BACKSPACE);
    // An event holds only so much text.
    const std::string path = (elsewhere / "riser.scree").string();
    for (std::size_t from = 0, to = 0; from < path.size(); from = to) {
        to = std::min(from + 24, path.size());
        while ((path[to] & 0xc0) == 0x80) ++to;  // never within a letter
        type(path.substr(from, to - from));
    }
    key(SDLK_RETURN);
    REQUIRE(!game().documents.has_unsaved_edits());

    const TempFolder other_home;
    app.emplace(PlayOptions{.user_folder = other_home.path()});
    REQUIRE(find_material(game().world.sandbox().materials(), name) == nullptr);
    SDL_Event drop{};
    drop.drop.type = SDL_DROPFILE;
    drop.drop.file = SDL_strdup((elsewhere / "riser.scree").c_str());
    game().world.paused = true;
    send(drop);
    CHECK(game().world.sandbox().material_at({80, 60}) == made);
    game().world.paused = false;
    frames(20);
    CHECK(cells_of(game().world.sandbox(), name) == std::vector<Point>{{80, 40}});
    CHECK(!std::filesystem::exists(other_home / "materials"));
}

TEST_CASE_METHOD(AtTheEditor, "Escape closes a list, then asks, and never loses what was typed", "[long]") {
    start_from("sand");
    type("Grit");
    key(SDLK_ESCAPE);
    CHECK(game().material_editor.question() == MaterialEditor::Question::Unsaved);
    key(SDLK_ESCAPE);
    frames(2);
    CHECK(game().material_editor.question() == MaterialEditor::Question::None);
    CHECK(draft().name == "Grit");
    use("shelf");
    key(SDLK_ESCAPE);
    CHECK(game().material_editor.question() == MaterialEditor::Question::None);
    key(SDLK_ESCAPE);
    const bool saves = GENERATE(true, false);
    answer(saves ? 0 : 2);
    CHECK(!game().dialogs.is_open());
    CHECK(!Interface::has_open_menu());
    CHECK(on_disk().size() == (saves ? 1 : 0));
}

TEST_CASE_METHOD(AtTheEditor, "Save leads to the problem, and the editor has an undo of its own", "[long]") {
    start_from("wood");
    use("heat");
    use("cooled/on");
    use("look");
    use("save");
    CHECK(form().tab == MaterialForm::Tab::Heat);
    CHECK(on_disk().empty());
    key(SDLK_z, KMOD_LCTRL);
    CHECK(!draft().cooled);
    key(SDLK_y, KMOD_LCTRL);
    set("cooled/into", "ice");
    set("cooled/at", "-9999");
    use("save");
    CHECK(on_disk().at(0).cooled == PhaseChange{-273, "ice"});
}

TEST_CASE_METHOD(AtTheEditor, "rules come from an example, and are rearranged and redrawn", "[long]") {
    start_from("sand");
    use("movement");
    use("examples");
    use("list/Bouncer");
    const std::vector<MoveRule> rules = find_material(rule_examples(), "bouncer")->rules;
    CHECK(draft().rules == rules);
    CHECK(draft().state == State::Solid);
    use("rule 0/down");
    use("rule 0/copy");
    use("rule 1/remove");
    use("rule 1/up");
    CHECK(draft().rules == rules);
    use("rule 0/symmetry");
    use("list/Also mirrored");
    use("rule 0/before/1", SDL_BUTTON_RIGHT);
    set("pen name", "water");
    use("rule 0/after/8");
    MoveRule expected = rules[0];
    expected.symmetry = Symmetry::Mirror;
    expected.turn = Veer::None;
    expected.before[1] = "?";
    expected.after[8] = "water";
    CHECK(draft().rules[0] == expected);
}

TEST_CASE_METHOD(AtTheEditor, "the proving ground runs, takes the draft's colours, and can be drawn in",
                 "[long]") {
    start_from("stone");
    const std::uint64_t untouched = game().world.sandbox().hash();
    PreviewWorld& ground = game().material_editor.ground();
    const Point corner = place("ground").first();
    const Point spot = corner + Point{70, 10} * 3 + Point{1, 1};
    click_at(spot);
    CHECK(ground.sandbox()->material_at({70, 10}).name == "my stone");

    const std::vector<Colour> before = draft().colours;
    const Colour shown = screenshot(Rect::of(spot)).pixels[0];
    use("picker");
    CHECK(std::ranges::find_first_of(draft().colours, before) == draft().colours.end());
    CHECK(screenshot(Rect::of(spot)).pixels[0] != shown);

    use("matter");
    use("powder");
    frames(20);
    CHECK(ground.sandbox()->material_at({70, 10}).name == "empty");
    CHECK(!app->is_idle());
    use("pause");
    frames(5);
    CHECK(app->is_idle());
    CHECK(game().world.sandbox().hash() == untouched);
}

TEST_CASE_METHOD(AtTheEditor,
                 "the right button on the palette edits a material, and deleting it takes a question",
                 "[long]") {
    start_from("sand");
    use("save");
    game().tools.pick("water");
    const Rect sidebar = app->interface().layout().sidebar;
    const Point row{sidebar.left + 30, app->interface().layout().in_hand.bottom + 100};
    click_at(row, SDL_BUTTON_RIGHT);
    click_at(row + Point{30, 52});
    REQUIRE(game().material_editor.draft() != nullptr);
    CHECK(game().material_editor.draft()->origin() == Origin::Own);
    use("delete");
    answer(1);
    CHECK(on_disk().size() == 1);
    use("delete");
    answer(0);
    CHECK(on_disk().empty());
}

TEST_CASE_METHOD(AtTheEditor, "looking through every tab changes nothing of a material", "[long]") {
    for (const char* name : {"gunpowder", "tree seed", "fire", "molten metal", "creeper"}) {
        CAPTURE(name);
        start_from(name);
        for (const char* tab : {"look", "matter", "heat", "reactions", "movement"}) use(tab);
        key(SDLK_ESCAPE);
        REQUIRE(!game().dialogs.is_open());
    }
}

}  // namespace scree::test
