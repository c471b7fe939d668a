#include <hwy/targets.h>

#include "colour.hpp"
#include "painter.hpp"
#include "pictures.hpp"
#include "pixels.hpp"
#include "testing.hpp"

namespace scree::test {
namespace {

unsigned red(Colour colour) {
    return colour >> 16U & 255U;
}

unsigned blue(Colour colour) {
    return colour & 255U;
}

bool is_up_to_date(Painter& painter, Sandbox& world, const Look& look = {}) {
    painter.catch_up(world.world(), world.threads());
    const Size size = world.world().size();
    std::vector<Colour> kept;
    for (int y = 0; y < size.height; ++y)
        kept.insert(kept.end(), painter.pixel({0, y}), painter.pixel({size.width, y}));
    return kept == picture_of(world.world(), look).pixels;
}

}  // namespace

TEST_CASE("repainting only what changed gives the picture that painting afresh does", "[long]") {
    const auto seed = GENERATE(range(0U, 12U));
    const Look look{.view = seed < 6 ? View::Normal : static_cast<View>(seed - 5), .light = seed != 5};
    Sandbox world = random_soup(seed);
    world.apply(Resize{{333, 170}, {90, 40}});
    world.tune({.threads = 2});
    Random random(seed);
    Painter painter(world.world(), look);
    for (int round = 0; round < 12; ++round) {
        const Command edit = random.edit(world);
        if (!std::holds_alternative<Resize>(edit)) world.apply(edit);
        run_ticks(world, random.between(0, 9));
        CAPTURE(seed, round);
        REQUIRE(is_up_to_date(painter, world, look));
    }
}

TEST_CASE("a small change repaints all that its light, haze and shadow reach") {
    const std::string material = GENERATE("lava", "smoke", "fire", "stone");
    Sandbox world = blank({197, 150});
    box(world, {0, 90}, {196, 149}, "stone", 0.7);
    Painter painter(world.world(), {});
    REQUIRE(is_up_to_date(painter, world));
    // At the corners of the world, and on either side of those of tiles.
    for (const int x : {0, 60, 64, 76, 112, 193}) {
        for (const int y : {0, 44, 48, 56, 146}) {
            CAPTURE(material, x, y);
            box(world, {x, y}, {x + 3, y + 3}, material);
            REQUIRE(is_up_to_date(painter, world));
            box(world, {x, y}, {x + 3, y + 3}, "empty");
            REQUIRE(is_up_to_date(painter, world));
        }
    }
}

TEST_CASE("tiles that were woken but look the same are not reported") {
    Sandbox world = blank({200, 60});
    box(world, {0, 40}, {199, 59}, "stone");
    Painter painter(world.world(), {});
    CHECK(painter.catch_up(world.world(), world.threads()).share() == 1);
    world.world().activity.wake_motion(Rect::of(world.world().size()));
    CHECK(painter.catch_up(world.world(), world.threads()).empty());
}

TEST_CASE("every instruction set that this processor has gives the same picture") {
    const auto seed = GENERATE(range(0U, 4U));
    Sandbox world = random_soup(seed);
    world.apply(Resize{{333, 170}, {90, 40}});
    run_ticks(world, 20);
    const Picture expected = picture_of(world.world(), {});
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        CAPTURE(seed, hwy::TargetName(target));
        CHECK((picture_of(world.world(), {}).pixels == expected.pixels));
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("lava lights what is near it, and no further") {
    Sandbox world = blank({200, 60});
    box(world, {0, 40}, {199, 59}, "stone");
    const Picture dark = draw(world);
    box(world, {20, 20}, {40, 39}, "lava");
    const Picture lit = draw(world);
    CHECK(red(pixel_at(lit, {46, 41})) > red(pixel_at(dark, {46, 41})) + 30);
    CHECK(red(pixel_at(lit, {46, 30})) > red(pixel_at(dark, {46, 30})) + 15);
    CHECK(pixel_at(lit, {150, 41}) == pixel_at(dark, {150, 41}));
}

TEST_CASE("metal goes from red to white with heat") {
    const auto at = [](double celsius) {
        Sandbox world = blank({9, 9});
        world.apply(Paint{Disc{{4, 4}, 9}, {.material = "tungsten", .temperature = celsius}});
        return pixel_at(draw(world), {4, 4});
    };
    CHECK(red(at(800)) > 3 * blue(at(800)));
    CHECK(blue(at(3000)) > 220);
}

TEST_CASE("a live cell that glows or is decorated keeps its hue and brightens, and a plain wire turns blue") {
    const auto dark_and_live = [](const Ink& ink) {
        Sandbox world = blank({9, 9});
        world.apply(Paint{Disc{{4, 4}, 9}, ink});
        const Colour dark = pixel_at(draw(world), {4, 4});
        world.apply(Paint{Disc{{4, 4}, 9}, {.spark = true}});
        REQUIRE(world.world().is_live({4, 4}));
        return std::pair{dark, pixel_at(draw(world), {4, 4})};
    };
    for (const Ink& ink : {Ink{.material = "molten iron"}, Ink{.material = "tungsten", .temperature = 900},
                           Ink{.material = "copper", .colour = 0xffe03020}}) {
        CAPTURE(*ink.material);
        const auto [dark, live] = dark_and_live(ink);
        REQUIRE(red(dark) > blue(dark));
        CHECK(red(live) > blue(live) + (red(dark) - blue(dark)) / 2);
        CHECK(blue(live) > blue(dark) + 20);
    }
    const Colour wire = dark_and_live({.material = "copper"}).second;
    CHECK(blue(wire) > red(wire));
}

TEST_CASE("water has a bright surface and dark depths, and gas is soft") {
    Sandbox world = blank({100, 160});
    box(world, {0, 60}, {99, 159}, "water");
    const Picture clear = draw(world);
    CHECK(red(pixel_at(clear, {50, 60})) > red(pixel_at(clear, {50, 62})) + 30);
    CHECK(blue(pixel_at(clear, {50, 62})) > blue(pixel_at(clear, {50, 150})) + 50);
    box(world, {20, 8}, {27, 15}, "steam");
    const Picture misty = draw(world);
    CHECK(red(pixel_at(misty, {28, 12})) > red(pixel_at(clear, {28, 12})));
    CHECK(red(pixel_at(misty, {28, 12})) < red(pixel_at(misty, {24, 12})));
}

TEST_CASE("each view shows its own quantity, and Find one material") {
    Sandbox world = world_from({"#sw."});
    world.apply(Paint{Disc{{1, 0}}, {.velocity = Velocity{0, 4}}});
    CHECK(pixel_at(draw(world, View::Flat), {2, 0}) == flat_colour(world.material_at({2, 0})));
    CHECK(pixel_at(draw(world, View::Speed), {1, 0}) == speed_colour(4));
    CHECK(pixel_at(draw(world, View::Speed), {2, 0}) == speed_colour(0));
    CHECK(pixel_at(draw(world, View::State), {2, 0}) == state_colour(State::Liquid));
    const Picture found = picture_of(world.world(), {.found = world.world().material_at({0, 0})});
    CHECK(blue(pixel_at(found, {0, 0})) > 2 * blue(pixel_at(found, {2, 0})));
}

}  // namespace scree::test
