#include "joint_marks.hpp"

#include "painter.hpp"
#include "pictures.hpp"
#include "testing.hpp"

namespace scree::test {
namespace {

Sandbox with_a_loose_block() {
    Sandbox world = blank({200, 120});
    world.apply(Paint{Box{{120, 30}, {139, 49}}, {.material = "wood", .body = true}});
    return world;
}

int lowest_mark(const Sandbox& world) {
    const std::vector<JointMark> marks = marks_of(world.world().body_set.joints.back(), world.world());
    return std::ranges::max(marks, {}, [](const JointMark& mark) { return mark.at.y; }).at.y;
}

}  // namespace

TEST_CASE("each kind of joint shows in the normal view alone") {
    const JointKind kind =
        GENERATE(JointKind::Pin, JointKind::Hinge, JointKind::Rope, JointKind::Motor, JointKind::Generator);
    Sandbox world = with_a_loose_block();
    const Picture normal = draw(world, View::Normal, 1);
    const Picture flat = draw(world, View::Flat, 1);
    world.apply(Join{kind, {130, 40}, Point{0, 0}});
    CHECK(draw(world, View::Normal, 1).pixels != normal.pixels);
    CHECK(draw(world, View::Flat, 1).pixels == flat.pixels);
}

TEST_CASE("a slack rope sags, and lies on the ground") {
    Sandbox world = with_a_loose_block();
    world.apply(Join{JointKind::Rope, {120, 40}, Point{40, 40}});
    CHECK(lowest_mark(world) == 41);
    world.apply(Join{JointKind::Rope, {120, 40}, Point{40, 40}, 120});
    CHECK(lowest_mark(world) > 70);
    box(world, {0, 60}, {199, 119}, "stone");
    CHECK(lowest_mark(world) == 59);
}

TEST_CASE("joints that come, move and go leave no trace in a kept picture") {
    const Look look{.light = GENERATE(true, false)};
    Sandbox world = with_a_loose_block();
    Painter painter(world.world(), look);
    std::vector<Colour> shown(static_cast<std::size_t>(world.size().area()));
    const auto is_fresh = [&] {
        // As the window does, from the tiles that are reported.
        painter.catch_up(world.world(), world.threads()).for_each([&](Tile tile) {
            const Rect cells = tile.cells().clipped(Rect::of(world.size()));
            for (int y = cells.top; y < cells.bottom; ++y)
                std::copy_n(painter.pixel({cells.left, y}), cells.width(),
                            shown.begin() + y * world.size().width + cells.left);
        });
        return shown == picture_of(world.world(), look).pixels;
    };
    REQUIRE(is_fresh());
    for (const Command& command : std::vector<Command>{
             Join{JointKind::Rope, {120, 30}, Point{60, 2}, 80},
             Paint{Box{{0, 20}, {100, 24}}, {.material = "stone"}},
             Join{JointKind::Rope, {139, 30}, Point{199, 0}, 500},
             Join{JointKind::None, {60, 2}},
             Join{JointKind::None, {199, 0}},
         }) {
        world.apply(command);
        for (int round = 0; round < 4; ++round) {
            REQUIRE(is_fresh());
            run_ticks(world, 5);
        }
    }
}

}  // namespace scree::test
