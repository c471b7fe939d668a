#include "actions/actions.hpp"
#include "driven_app.hpp"
#include "testing.hpp"

namespace scree::test {
namespace {

// A paused, empty world, with loose wood in hand.
struct Yard : DrivenApp {
    Yard() {
        game().files.new_world({320, 240});
        game().world.paused = true;
        game().tools = {.material = "wood", .radius = 2};
        frames(1);
        key(SDLK_l, KMOD_LSHIFT);
    }

    void drag(Point from, Point to) {
        press(pixel_of(from));
        move(pixel_of(to), SDL_BUTTON_LMASK);
        release(pixel_of(to));
    }
    void add_block() {
        key(SDLK_u);
        drag({100, 100}, {119, 119});
    }
    void undo() { key(SDLK_z, KMOD_LCTRL); }
    const BodySet& body_set() { return game().world.sandbox().world().body_set; }
};

}  // namespace

TEST_CASE_METHOD(Yard, "a loose shape lands as one body, if it is of a solid") {
    key(GENERATE(SDLK_u, SDLK_o, SDLK_l));
    drag({100, 100}, {140, 120});
    CHECK(body_set().count() == 1);
    key(SDLK_1);
    drag({10, 10}, {40, 40});
    CHECK(body_set().count() == 1);
}

TEST_CASE_METHOD(Yard, "a ready-made body that is aimed into the ground lands on it, and takes none away") {
    const std::string ground = GENERATE("stone", "sand");
    game().world.edit("Paint", Paint{Box{{0, 200}, {319, 239}}, {.material = ground}});
    key(GENERATE(SDLK_3, SDLK_7), KMOD_LSHIFT);
    click(pixel_of({160, 198}));
    REQUIRE(body_set().count() == 1);
    CHECK(body_set()[0].bounds.bottom == 200);
    CHECK(std::abs(body_set()[0].bounds.middle().x - 160) <= 1);
    CHECK(game().world.sandbox().counts().at(ground) == 320 * 40);
}

TEST_CASE_METHOD(Yard, "a loose fill makes a body of what it fills") {
    game().world.edit("Paint", Paint{Box{{10, 10}, {21, 21}, 1}, {.material = "stone"}});
    key(SDLK_k);
    click(pixel_of({15, 15}));
    CHECK(body_set().cells() == 100);
}

TEST_CASE_METHOD(Yard, "a loose stroke is only shown until it ends, and is one body and one undo step") {
    game().world.paused = false;
    press(pixel_of({50, 50}));
    for (const Point cell : {Point{70, 50}, {90, 50}, {90, 90}, {50, 50}})
        move(pixel_of(cell), SDL_BUTTON_LMASK);
    frames(5);
    CHECK(game().world.sandbox().counts().empty());
    CHECK(game().editor.preview().body_stroke.size() == 3);
    SECTION("let go") {
        release(pixel_of({50, 50}));
        CHECK(body_set().count() == 1);
        undo();
    }
    SECTION("given up") {
        key(SDLK_ESCAPE);
        release(pixel_of({50, 50}));
    }
    CHECK(game().world.sandbox().counts().empty());
}

TEST_CASE_METHOD(Yard, "a selection is made fixed and loose") {
    add_block();
    key(SDLK_a, KMOD_LCTRL);
    key(SDLK_x, KMOD_LCTRL | KMOD_LSHIFT);
    CHECK(body_set().count() == 0);
    key(SDLK_l, KMOD_LCTRL | KMOD_LSHIFT);
    CHECK(body_set().cells() == 400);
    CHECK(game().world.history().undo_name() == "Make loose");
}

TEST_CASE_METHOD(Yard, "each ready-made thing is one body, with no cell left out") {
    key(GENERATE(SDLK_3, SDLK_4, SDLK_5, SDLK_6, SDLK_7), KMOD_LSHIFT);
    click(pixel_of({100, 100}));
    REQUIRE(body_set().count() == 1);
    std::int64_t cells = 0;
    for (const auto& [name, count] : game().world.sandbox().counts()) cells += count;
    CHECK(std::cmp_equal(body_set().cells(), cells));
}

TEST_CASE_METHOD(Yard, "the hand takes hold of a body near it, and lets go at once") {
    add_block();
    key(SDLK_a);
    press(pixel_of({98, 110}));
    move(pixel_of({60, 40}), SDL_BUTTON_LMASK);
    game().world.paused = false;
    frames(20);
    REQUIRE(game().editor.preview().grip);
    CHECK(body_set().mouse_joint->target == Point{60, 40});
    game().world.paused = true;
    release(pixel_of({60, 40}));
    CHECK(!body_set().mouse_joint);
    undo();
    CHECK(body_set()[0].bounds == Rect{100, 100, 120, 120});
}

TEST_CASE_METHOD(Yard, "a body that is let go on the move flies on") {
    add_block();
    key(SDLK_a);
    press(pixel_of({110, 110}));
    game().world.paused = false;
    Point mouse_joint{110, 110};
    for (; mouse_joint.x < 170; mouse_joint.x += 3) move(pixel_of(mouse_joint), SDL_BUTTON_LMASK);
    release(pixel_of(mouse_joint));
    frames(20);
    CHECK(body_set()[0].bounds.left > mouse_joint.x + 15);
}

TEST_CASE_METHOD(Yard, "a click pins a body, and the right button removes the pin and no cells") {
    add_block();
    key(SDLK_j, KMOD_LSHIFT);
    click(pixel_of({110, 110}));
    REQUIRE(body_set().joints.size() == 1);
    CHECK(game().world.history().undo_name() == "Add a pin");
    click(pixel_of({101, 101}), SDL_BUTTON_RIGHT);
    CHECK(game().world.history().undo_name() == "Add a pin");
    click(pixel_of({111, 110}), SDL_BUTTON_RIGHT);
    CHECK(body_set().joints.empty());
    CHECK(body_set().cells() == 400);
    key(SDLK_j, KMOD_LCTRL);
    click(pixel_of({110, 110}));
    CHECK(body_set().joints.at(0).kind == JointKind::Hinge);
}

TEST_CASE_METHOD(Yard, "a joint that misses says so, and is no undo step") {
    add_block();
    action(GENERATE("joint.pin", "joint.rope")).run(game());
    click(pixel_of({10, 10}));
    CHECK_THAT(game().notices.shown(), says("a body"));
    CHECK(game().world.history().undo_name() == "Paint a body");
}

TEST_CASE_METHOD(Yard, "a rope is dragged out, and removed where it hangs") {
    add_block();
    action("joint.rope").run(game());
    drag({110, 20}, {110, 100});
    CHECK(body_set().joints.at(0).length == 80);
    undo();
    game().world.edit("Rope", Join{JointKind::Rope, {100, 110}, Point{20, 110}, 120});
    click(pixel_of({60, 150}), SDL_BUTTON_RIGHT);
    CHECK(body_set().joints.empty());
}

TEST_CASE_METHOD(Yard, "a motor's lead snaps to a wire, and it turns the chosen way") {
    add_block();
    game().world.edit("Paint", Paint{Line{{150, 90}, {150, 130}}, {.material = "copper"}});
    action("joint.motor").run(game());
    key(SDLK_j, KMOD_LCTRL | KMOD_LSHIFT);
    drag({110, 110}, {148, 110});
    CHECK(body_set().joints.at(0).second.cell == Point{150, 110});
    CHECK(body_set().joints.at(0).spin < 0);
}

TEST_CASE_METHOD(Yard, "the world's notices reach the status line, but not again on a redo") {
    game().world.edit("Pin", Join{JointKind::Pin, {5, 5}});
    frames(1);
    CHECK_THAT(game().notices.shown(), says("A joint needs a body"));
    undo();
    key(SDLK_y, KMOD_LCTRL);
    CHECK(game().notices.shown() == "Redone: Pin");
}

TEST_CASE_METHOD(Yard, "the status line and the inspector tell a body from terrain") {
    const Rect canvas = game().camera.canvas();
    const bool inspecting = GENERATE(false, true);
    const Rect area = inspecting ? canvas : Rect::at({0, canvas.bottom}, {canvas.right, 20});
    game().display.show_inspector = inspecting;
    add_block();
    move(pixel_of({110, 110}));
    frames(2);
    const Picture loose = screenshot(area);
    game().world.edit("Fix", Paint{Box{{0, 0}, {319, 239}}, {.body = false}});
    frames(2);
    CHECK(screenshot(area).pixels != loose.pixels);
}

TEST_CASE_METHOD(Yard, "collapse is switched in the world's form, as one undo step") {
    action("world.climate").run(game());
    frames(3);
    const Rect canvas = game().camera.canvas();
    click({canvas.middle().x, canvas.middle().y - 14});
    frames(2);
    CHECK(game().world.sandbox().settings().collapse);
    key(SDLK_ESCAPE);
    undo();
    CHECK(!game().world.sandbox().settings().collapse);
}

}  // namespace scree::test
