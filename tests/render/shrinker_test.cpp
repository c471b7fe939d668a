#include "shrinker.hpp"

#include "painter.hpp"
#include "testing.hpp"

namespace scree::test {

TEST_CASE(
    "a line one cell thick keeps at least half its contrast, wherever it lies and however far it is shrunk") {
    constexpr Size cells{67, 45};
    const Size pixels = GENERATE(Size{67, 45}, Size{60, 40}, Size{33, 22}, Size{7, 5}, Size{1, 1});
    const auto [back, line] = GENERATE(std::pair<Colour, Colour>{0xff000000, 0xffc8c8c8},
                                       std::pair<Colour, Colour>{0xffc8c8c8, 0xff000000});
    for (int x = 0; x < cells.width; ++x) {
        Picture picture = plain_picture(cells, back);
        for (int y = 0; y < cells.height; ++y)
            picture.pixels[static_cast<std::size_t>(y * cells.width + x)] = line;
        Shrinker shrinker(cells, pixels);
        shrinker.shrink_all(picture.pixels.data(), cells.width);
        const std::vector<Colour>& shown = shrinker.picture().pixels;
        CAPTURE(pixels.width, x);
        CHECK(std::ranges::count(shown, line) + std::ranges::count(shown, 0xff646464) == pixels.height);
        CHECK(std::ranges::count(shown, back) == pixels.area() - pixels.height);
    }
}

TEST_CASE(
    "shrinking only the changed tiles gives what shrinking afresh does, and reports each changed pixel") {
    constexpr Size cells{333, 170};
    const Size pixels = GENERATE(Size{300, 153}, Size{100, 51}, Size{4, 3});
    Sandbox world = blank(cells);
    Random random(5);
    Painter painter(world.world(), {.light = false});
    Shrinker kept(cells, pixels);
    Picture uploaded = plain_picture(pixels, 0);
    for (int round = 0; round < 20; ++round) {
        const TileSet& changed = painter.catch_up(world.world(), world.threads());
        for (const Rect area : kept.catch_up(painter, changed, world.threads())) {
            for (int y = area.top; y < area.bottom; ++y) {
                const int start = y * pixels.width + area.left;
                std::copy_n(kept.picture().pixels.begin() + start, area.width(),
                            uploaded.pixels.begin() + start);
            }
        }
        Shrinker fresh(cells, pixels);
        fresh.shrink_all(painter.pixel({0, 0}), painter.pitch());
        CAPTURE(pixels.width, round);
        REQUIRE((uploaded.pixels == fresh.picture().pixels));
        const Point at{random.between(0, cells.width - 1), random.between(0, cells.height - 1)};
        box(world, at, at + Point{2, 2}, round % 2 == 0 ? "sand" : "gold");
        run_ticks(world, 3);
    }
}

}  // namespace scree::test
