#include <thread>

#include "actions/record_actions.hpp"
#include "disk.hpp"
#include "driven_app.hpp"
#include "playing.hpp"
#include "recordings.hpp"
#include "save/codecs.hpp"

namespace scree::test {
namespace {

template <class Condition>
bool comes_true(Condition condition) {
    for (int tries = 0; tries < 6000; ++tries) {
        if (condition()) return true;
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return false;
}

struct Filming : Playing {
    Filming() { game.display.view = View::Flat; }

    // Pours as it goes, and notes every second picture.
    void play(int ticks) {
        for (int tick = 1; tick <= ticks; ++tick) {
            game.tick();
            if (tick % 25 == 5) dab({tick % 60, 5});
            if (tick % 2 == 0) seen.push_back(draw(game.world.sandbox(), View::Flat).pixels);
            game.end_frame(0, {});
        }
    }
    void save_as(const std::string& name) {
        game.capture.choices.framing.scale = 1;
        accept_record_form(game);
        type_and_accept(folder / name);
    }
    void finish() {
        REQUIRE(comes_true([&] { return !game.capture.can_cancel(); }));
        game.end_frame(0, {});
    }
    bool gif_shows_the_last(std::ptrdiff_t frames) {
        return std::ranges::equal(DecodedGif(read_file(folder / "a.gif")).frames,
                                  std::span(seen.end() - frames, seen.end()), {}, &Picture::pixels);
    }

    std::vector<std::vector<Colour>> seen;
};

}  // namespace

TEST_CASE_METHOD(Filming, "the last seconds are saved as they were seen, while the game goes on") {
    run("record.last");
    CHECK(game.capture.obstacle() == "nothing has been played yet");
    CHECK(game.capture.choices.seconds == 10);
    game.dialogs.close();
    play(200);
    run("record.last");
    game.capture.choices.seconds = 2;
    save_as("a");
    CHECK(game.is_running());
    game.mode().clear();
    finish();
    CHECK(gif_shows_the_last(60));
    CHECK_THAT(game.notices.shown(), says("a.gif, " + file_size_text(file_size(folder / "a.gif"))));

    CHECK(game.capture.is_busy());
    game.end_frame(0, std::chrono::seconds(10));
    CHECK(!game.capture.is_busy());
}

TEST_CASE_METHOD(Filming, "the next seconds are played, with the player's edits, and then save themselves") {
    game.world.paused = true;
    run("record.next");
    game.capture.choices.seconds = 1;
    save_as("a.gif");
    play(58);
    CHECK(game.capture.jobs().empty());
    play(2);
    CHECK(!game.capture.is_taking());
    finish();
    CHECK(gif_shows_the_last(30));
}

TEST_CASE_METHOD(Filming, "a take runs from start to stop, and is saved at the chosen speed") {
    play(10);
    run("record.take");
    play(36);
    run("record.take");
    REQUIRE(shows<RecordForm>());
    game.capture.choices.speed_doublings = -1;
    save_as("slow.gif");
    run("record.last");
    game.capture.choices.span = RecordSpan::Take;
    game.capture.choices.speed_doublings = 0;
    save_as("a.gif");
    finish();
    CHECK(gif_shows_the_last(18));
    CHECK(DecodedGif(read_file(folder / "slow.gif")).hundredths() == 120);

    run("record.take");
    run("record.take");
    CHECK(!game.dialogs.is_open());
    CHECK_THAT(game.notices.shown(), says("Nothing was recorded"));
}

TEST_CASE_METHOD(Filming, "a screenshot shows the part of the selection that is in the world") {
    play(6);
    game.editor.selection.select({0, 0, 60, 10});
    run("record.screenshot");
    save_as("a");
    finish();
    const Picture picture = decode_png(read_file(folder / "a.png"), 10'000);
    CHECK(picture.size == Size{60, 10});
    CHECK(std::ranges::equal(picture.pixels, std::span(seen.back()).first(600)));

    game.editor.selection.move_to({50, -4});
    run("record.screenshot");
    CHECK(game.capture.choices.framing.crop == Rect{50, 0, 60, 6});
}

TEST_CASE("cancelling or quitting leaves no file and no ffmpeg") {
    const FakeFfmpeg hanging("echo part; exec sleep 600");
    std::optional<Filming> filming(std::in_place);
    const TempFolder folder;
    filming->play(10);
    filming->run("record.last");
    filming->game.capture.choices.format = RecordFormat::Mp4;
    filming->save_as(folder / "a.mp4");
    REQUIRE(comes_true(has_child_process));
    SECTION("cancelling") {
        filming->run("record.cancel");
        filming->finish();
        CHECK(filming->game.capture.jobs().empty());
    }
    SECTION("quitting") {
        filming.reset();
    }
    CHECK(folder.names().empty());
    CHECK(!has_child_process());
}

TEST_CASE_METHOD(Filming, "a file that cannot be made says why, until that is dismissed") {
    const FakeFfmpeg failing("echo 'out of film' >&2; exit 1");
    play(10);
    run("record.last");
    game.capture.choices.format = RecordFormat::Mp4;
    save_as("no/a.mp4");
    CHECK_THAT(std::get<FileChooser>(game.dialogs.current()).problem, says("cannot write"));
    type_and_accept(folder / "a.mp4");
    finish();
    game.end_frame(0, std::chrono::hours(1));
    REQUIRE(game.capture.jobs().size() == 1);
    CHECK_THAT(game.capture.jobs().front()->outcome, says("out of film"));
    game.capture.dismiss(*game.capture.jobs().front());
    CHECK(game.capture.jobs().empty());

    const FakeFfmpeg none("");
    run("record.last");
    CHECK_THAT(std::get<RecordForm>(game.dialogs.current()).no_mp4.value_or(""), says("ffmpeg"));
    CHECK(game.capture.choices.format == RecordFormat::Gif);
}

TEST_CASE_METHOD(Filming, "the preview and the size follow the choices") {
    play(20);
    run("record.screenshot");
    RecordPreview preview;
    for (const View view : {View::Flat, View::Heat}) {
        game.capture.choices.framing.look.view = view;
        const Recording recording = game.capture.recording();
        const Picture wanted = draw(game.world.sandbox(), view, 2);
        std::string file;
        recording.encode_into(file, {}).finish();
        const std::size_t bytes = file.size();
        CHECK(comes_true([&] {
            const auto showing = preview.show(recording, wanted.size);
            return showing.picture && showing.picture->pixels == wanted.pixels && showing.bytes == bytes;
        }));
    }
}

TEST_CASE("a crop is resized by its sides, moved by its inside and drawn anew outside, within the world") {
    const auto dragged = [](Point from, Point to, Rect crop = {20, 20, 60, 50}) {
        return CropDrag(crop, {100, 80}, from, 3).crop_at(to);
    };
    CHECK(dragged({61, 35}, {71, 0}) == Rect{20, 20, 70, 50});
    CHECK(dragged({19, 21}, {-50, 11}) == Rect{0, 10, 60, 50});
    CHECK(dragged({40, 49}, {40, 5}) == Rect{20, 5, 60, 21});
    CHECK(dragged({40, 35}, {500, 30}) == Rect{60, 15, 100, 45});
    CHECK(dragged({90, 70}, {80, 500}) == Rect{80, 70, 91, 80});
    CHECK(dragged({40, 35}, {50, 45}, {0, 0, 100, 80}) == Rect{40, 35, 51, 46});
}

TEST_CASE_METHOD(DrivenApp, "the window crops a recording with the mouse, and saves it", "[long]") {
    const TempFolder folder;
    game().files.new_world({160, 90});
    frames(12);
    key(SDLK_F8);
    frames(3);
    const Point middle = Rect::of(app->window().size()).middle();
    const Point from = middle - Point{300, 100};
    press(from);
    move(from + Point{160, 100}, SDL_BUTTON_LMASK);
    release(from + Point{160, 100});
    const Framing framing = game().capture.choices.framing;
    CHECK(framing.crop.width() == Approx(48).margin(4));
    CHECK(game().world.sandbox().counts().empty());

    key(SDLK_RETURN);
    std::get<FileChooser>(game().dialogs.current()).enter(folder.path());
    frames(3);
    key(SDLK_RETURN);
    REQUIRE(comes_true([&] { return !game().capture.can_cancel(); }));
    CHECK(DecodedGif(read_file(folder / "Untitled.gif")).frames.front().size == framing.size());
}

}  // namespace scree::test
