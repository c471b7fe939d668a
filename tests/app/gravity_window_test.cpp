#include <algorithm>
#include <numbers>

#include "driven_app.hpp"
#include "hourglass.hpp"
#include "testing.hpp"

namespace scree::test {
namespace {

using namespace std::chrono_literals;

struct Tipping : DrivenApp {
    Tipping() { game().files.new_world({64, 64}); }
    Gravity gravity() { return game().world.sandbox().settings().gravity; }

    void push_stick(SDL_GameControllerAxis axis, Sint16 value) {
        SDL_Event event{};
        event.caxis.type = SDL_CONTROLLERAXISMOTION;
        event.caxis.axis = static_cast<Uint8>(axis);
        event.caxis.value = value;
        send(event);
    }
};

struct Timing : Tipping {
    Timing() {
        SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
        HourglassMode::start(game(), 10);
    }
};

// The mean brightness of the pixels that are not the dark room, left and right of the glass's middle.
std::pair<double, double> brightness_of_sides(const Picture& picture) {
    std::array<double, 2> sums{};
    std::array<int, 2> counts{};
    for (int y = 20; y < 180; ++y) {
        for (int x = 50; x < 250; ++x) {
            const Colour red =
                picture.pixels.at(static_cast<std::size_t>(y * picture.size.width + x)) >> 16U & 255U;
            if (red < 80) continue;
            sums.at(x < HourglassPainter::pivot.x ? 0 : 1) += red;
            ++counts.at(x < HourglassPainter::pivot.x ? 0 : 1);
        }
    }
    return {sums[0] / counts[0], sums[1] / counts[1]};
}

}  // namespace

TEST_CASE_METHOD(Tipping, "the keyboard turns gravity and sets its strength") {
    for (int press = 0; press < 6; ++press) key(SDLK_RIGHT);
    CHECK(gravity() == Gravity{1, 0});
    for (int press = 0; press < 9; ++press) key(SDLK_DOWN);
    CHECK(gravity() == Gravity{4, 0});
    key(SDLK_f);
    CHECK(gravity() == Gravity{-4, 0});
    for (int press = 0; press < 9; ++press) key(SDLK_UP);
    CHECK(gravity() == Gravity{0, 0});
    key(SDLK_g);
    CHECK(gravity() == Gravity{});
}

TEST_CASE_METHOD(Tipping, "a controller's stick holds gravity while it is pushed") {
    push_stick(SDL_CONTROLLER_AXIS_LEFTX, 3000);
    CHECK(gravity() == Gravity{});
    push_stick(SDL_CONTROLLER_AXIS_LEFTX, -32768);
    CHECK(gravity() == Gravity{-1, 0});
    push_stick(SDL_CONTROLLER_AXIS_LEFTX, 0);
    CHECK(gravity() == Gravity{});
}

TEST_CASE_METHOD(Tipping, "a controller's tilt steers gravity once it is asked to") {
    game().follows_tilt_sensor = GENERATE(false, true);
    SDL_Event event{};
    event.csensor.type = SDL_CONTROLLERSENSORUPDATE;
    event.csensor.sensor = SDL_SENSOR_ACCEL;
    event.csensor.data[0] = -0.6F * SDL_STANDARD_GRAVITY;  // its right side is lower
    event.csensor.data[1] = 0.8F * SDL_STANDARD_GRAVITY;
    for (int reading = 0; reading < 60; ++reading) SDL_PushEvent(&event);
    frames(1);
    CHECK(gravity().x == Approx(game().follows_tilt_sensor ? 0.6 : 0).margin(0.03));
}

TEST_CASE_METHOD(Timing, "the hourglass keeps time through stalls, dialogs and being minimised") {
    app->frame(3s);
    CHECK(game().title() == "0:07 - Scree");
    game().dialogs.show(ControlsList{});
    app->frame(2s);
    window_event(SDL_WINDOWEVENT_MINIMIZED);
    CHECK(!app->is_idle());
    app->frame(4s);
    CHECK(game().world.sandbox().tick() == 9 * 60 + 1);
    CHECK(!app->chime().is_sounding());
    app->frame(2s);
    CHECK(game().title() == "Time is up - Scree");
    CHECK(app->chime().is_sounding());
    CHECK(!game().documents.has_unsaved_edits());
}

TEST_CASE_METHOD(Timing, "the hourglass flips with a key and turns with a drag") {
    app->frame(4s);
    key(SDLK_f);
    app->frame(1s);
    CHECK(gravity() == Gravity{0, -1});
    const Point pivot = pixel_of(HourglassPainter::pivot);
    press(pivot + Point{0, -100});
    move(pivot + Point{100, 0}, SDL_BUTTON_LMASK);
    release(pivot + Point{100, 0});
    app->frame(1s);
    CHECK(gravity() == Gravity{-1, 0});
    CHECK(!app->chime().is_sounding());
    CHECK(game().world.sandbox().counts() == hourglass::make(10, builtin_materials()).counts());
}

TEST_CASE_METHOD(Timing, "clearing starts the hourglass again") {
    app->frame(4s);
    key(SDLK_DELETE);
    CHECK(game().title() == "0:10 - Scree");
}

TEST_CASE("the glass is lit from the left either way up, and its shadow fades as it tips") {
    const Sandbox glass = hourglass::make(60, builtin_materials());
    HourglassPainter painter(glass.world());
    for (const double angle : {0.0, std::numbers::pi}) {
        const auto sides = brightness_of_sides(painter.paint(glass.world(), angle));
        CHECK(sides.first > sides.second + 5);
    }
    const auto floor_beside = [&](double angle) {
        return painter.paint(glass.world(), angle).pixels.at(207 * HourglassPainter::size.width + 230) & 255U;
    };
    CHECK(floor_beside(0) < floor_beside(0.5));
    CHECK(floor_beside(0.5) < floor_beside(1.5));
}

TEST_CASE("the chime is audible, never clips, and dies away") {
    const std::vector<float> samples = chime_samples();
    CHECK(std::ranges::max(samples) > 0.2F);
    CHECK(std::ranges::max(samples) < 1);
    CHECK(std::abs(samples.back()) < 0.002F);
}

}  // namespace scree::test
