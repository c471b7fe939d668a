#include "driven_app.hpp"
#include "testing.hpp"

namespace scree::test {
namespace {

Picture picture_of_sign(const std::string& text) {
    DrivenApp driven;
    driven.game().world.edit("Sign", Sign{.at = {200, 60}, .text = text});
    driven.game().world.paused = true;
    driven.frames(4);
    return driven.screenshot(Rect::of(driven.pixel_of({200, 60})).grown(40));
}

}  // namespace

#ifdef SCREE_HAS_FONTCONFIG
TEST_CASE("letters that the game's typeface lacks come from the system's") {
    const Picture marks = picture_of_sign("??");
    const Picture sand = picture_of_sign("砂利");
    CHECK(sand.pixels != marks.pixels);
    CHECK(sand.pixels != picture_of_sign("火山").pixels);
    CHECK(sand.pixels == picture_of_sign("砂利").pixels);
    // No font has a noncharacter.
    CHECK(picture_of_sign("\uFDD0\uFDD1").pixels == marks.pixels);
}

TEST_CASE("a screenshot's signs borrow letters as the window's do") {
    const auto exported = [](const std::string& text) {
        DrivenApp driven;
        Game& game = driven.game();
        game.world.edit("Sign", Sign{.at = {200, 60}, .text = text});
        game.capture.set_up({}, {}, true);
        Sandbox world = game.world.now().rebuild();
        return Framer(game.capture.choices.framing).draw(world).pixels;
    };
    CHECK((exported("砂利") != exported("火山")));
}
#endif

}  // namespace scree::test
