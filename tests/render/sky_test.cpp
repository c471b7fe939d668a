#include "blasts.hpp"
#include "names.hpp"
#include "painter.hpp"
#include "pictures.hpp"
#include "pixels.hpp"
#include "save/save_file.hpp"

namespace scree::test {
namespace {

constexpr std::array all_skies{Sky::Night, Sky::Day, Sky::Dusk, Sky::Cycle, Sky::Cave};

// Returns the sum of the three channels, from 0 to 765.
int lightness_at(const Picture& picture, Point at) {
    const Colour colour = pixel_at(picture, at);
    return static_cast<int>((colour & 255U) + (colour >> 8U & 255U) + (colour >> 16U & 255U));
}

int lightness_in(const Picture& picture, Rect area) {
    int sum = 0;
    for (Point at = area.first(); at.y < area.bottom; ++at.y) {
        for (at.x = area.left; at.x < area.right; ++at.x) sum += lightness_at(picture, at);
    }
    return sum / static_cast<int>(area.size().area());
}

Sandbox under(Sky sky, Size size, int tick = 0) {
    return scene(
        fmt::format(R"({{"width": {}, "height": {}, "settings": {{"sky": "{}", "flow": true, "debris": true}},
        "state": {{"tick": {}, "paintings": 0, "width": 1, "height": 1, "materials": ["empty"], "planes": {{}}}}}})",
                    size.width, size.height, sky_names.of(sky), tick));
}

}  // namespace

TEST_CASE("the skies go from day through dusk and night to the dark of a cave") {
    const auto lightness = [](Sky sky, int tick = 0) {
        return lightness_in(draw(under(sky, {160, 90}, tick)), {0, 0, 160, 90});
    };
    CHECK(lightness(Sky::Day) > lightness(Sky::Dusk) + 100);
    CHECK(lightness(Sky::Dusk) > lightness(Sky::Night) + 100);
    CHECK(lightness(Sky::Night) > lightness(Sky::Cave) + 50);
    CHECK(lightness(Sky::Cycle, 900) > lightness(Sky::Cycle, 4800) + 300);
    CHECK(lightness(Sky::Cycle, 900) == lightness(Sky::Cycle, 900 + ticks_a_day));
}

TEST_CASE("the sky is saved, and changes neither the hash nor the flat view") {
    const auto world_under = [](Sky sky) {
        Sandbox world = under(sky, {80, 50});
        box(world, {0, 40}, {79, 49}, "glass");
        set_off(world, {40, 30}, 3);
        return world;
    };
    const Sandbox usual = world_under(Sky::Night);
    for (const Sky sky : all_skies) {
        const Sandbox world = load_bytes(write_save(world_under(sky)), "save").sandbox;
        CHECK(world.settings().sky == sky);
        CHECK(load(share_code(world)).sandbox.settings().sky == sky);
        CHECK(world.hash() == usual.hash());
        CHECK(draw(world, View::Flat).pixels == draw(usual, View::Flat).pixels);
    }
}

TEST_CASE("in a cave, a solid casts a shadow and glass does not") {
    const auto behind = [](const std::string& screen) {
        Sandbox world = under(Sky::Cave, {200, 120});
        disc(world, {50, 60}, 6, "lava");
        box(world, {81, 35}, {81, 85}, screen);
        return lightness_in(draw(world), {96, 54, 112, 66});
    };
    CHECK(behind("empty") > 2 * behind("stone"));
    CHECK(behind("glass") == behind("empty"));
}

TEST_CASE("a lit lamp is brighter than an unlit one, whatever their colours and the light") {
    for (const Sky sky : all_skies) {
        Sandbox world = under(sky, {160, 90});
        box(world, {0, 20}, {79, 89}, "stone");
        world.apply(Paint{Box{{30, 70}, {33, 73}}, {.material = "lamp", .colour = 0xff000030}});
        box(world, {28, 70}, {29, 73}, "battery");
        box(world, {100, 40}, {159, 89}, "lava");
        world.apply(Paint{Box{{120, 70}, {123, 73}}, {.material = "lamp", .colour = 0xffffffff}});
        run_ticks(world, 6);
        const Picture picture = draw(world);
        CHECK(lightness_at(picture, {32, 72}) > lightness_at(picture, {122, 72}) + 100);
    }
}

TEST_CASE("lava has a dark crust with bright cracks") {
    Sandbox world = blank({80, 60});
    box(world, {0, 0}, {79, 59}, "lava");
    const Picture picture = draw(world);
    const auto share_that = [&](auto test) {
        return 100 * std::ranges::count_if(picture.pixels, test) / (80 * 60);
    };
    CHECK(share_that([](Colour colour) { return (colour >> 16U & 255U) < 110; }) > 30);
    CHECK(share_that([](Colour colour) { return (colour >> 16U & 255U) > 220; }) > 10);
}

TEST_CASE("thin smoke is drawn as one cloud, which does not show through a wall") {
    Sandbox world = blank({64, 48});
    box(world, {32, 0}, {32, 47}, "wall");
    const Picture clear = draw(world);
    box(world, {0, 0}, {31, 47}, "smoke", 0.3);
    const Picture smoky = draw(world);
    for (int y = 8; y < 40; ++y) {
        CHECK(lightness_at(smoky, {16, y}) > lightness_at(clear, {16, y}) + 60);
        CHECK(pixel_at(smoky, {33, y}) == pixel_at(clear, {33, y}));
    }
}

TEST_CASE("under every sky, a picture that is kept up to date equals a fresh one") {
    const Sky sky = GENERATE(from_range(all_skies));
    CAPTURE(sky_names.of(sky));
    Sandbox world = under(sky, {200, 100}, 2900);
    if (sky == Sky::Dusk) world.apply(SettingsChange{.gravity = Gravity{1, 0}});
    box(world, {0, 80}, {199, 99}, "stone");
    box(world, {150, 40}, {160, 79}, "wood");
    box(world, {5, 5}, {30, 20}, "steam", 0.4);
    Painter painter(world.world(), {});
    painter.catch_up(world.world(), world.threads());
    set_off(world, {110, 78}, 6);
    for (int round = 0; round < 10; ++round) {
        for (int tick = 0; tick <= round; ++tick) {
            world.step();
            painter.catch_up(world.world(), world.threads());
        }
        box(world, {15 * round, 0}, {15 * round, 30}, "glass");
        painter.catch_up(world.world(), world.threads());
        Picture kept;
        copy_cells(painter, Rect::of(world.size()), 1, kept);
        const bool is_the_same = kept.pixels == draw(world).pixels;
        REQUIRE(is_the_same);
    }
}

}  // namespace scree::test
