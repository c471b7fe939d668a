#include "record_actions.hpp"

#include "action_list.hpp"

namespace scree {
namespace {

void open_record_form(Game& game) {
    std::optional<Rect> part = game.editor.selection.area();
    if (!part && game.camera.is_zoomed_in()) part = game.camera.cells_in_view();
    game.capture.set_up(part, game.look_for_files(), game.preferences.signs);
    RecordForm form;
    RecordFormat& format = game.capture.choices.format;
    if (format == RecordFormat::Mp4 && form.no_mp4) format = RecordFormat::Gif;
    game.dialogs.show(std::move(form));
}

void offer_span(Game& game, RecordSpan span) {
    RecordChoices& choices = game.capture.choices;
    choices.span = span;
    if (choices.format == RecordFormat::Png) choices.format = RecordFormat::Gif;
    open_record_form(game);
}

// Ends the take, and opens the Record dialog on it unless it already has a file.
void stop_recording(Game& game) {
    if (game.world.history().take().ticks() == 0U)
        game.notices.reply("Nothing was recorded, since no time has passed.");
    if (game.capture.end_take()) offer_span(game, RecordSpan::Take);
}

}  // namespace

void accept_record_form(Game& game) {
    const RecordChoices& choices = game.capture.choices;
    if (choices.format != RecordFormat::Png && choices.span == RecordSpan::Take && !game.capture.has_take())
        return start_recording(game);
    const FileChooser::Mode mode = choices.format == RecordFormat::Gif   ? FileChooser::Mode::Gif
                                   : choices.format == RecordFormat::Mp4 ? FileChooser::Mode::Video
                                                                         : FileChooser::Mode::Screenshot;
    game.files.choose_file_to_save(mode, extension_for(choices.format));
}

void start_recording(Game& game) {
    game.capture.begin_take();
    game.world.paused = false;
    game.dialogs.close();
}

void record_to(Game& game, const std::filesystem::path& file) {
    const bool was_taking = game.capture.is_taking();
    game.capture.save_as(file);
    if (game.capture.is_taking() && !was_taking) game.world.paused = false;
    game.dialogs.close();
}

void add_record_actions(ActionList& list) {
    list.add("record.screenshot", "Screenshot…", {key::f(12)}, [](Game& game) {
        game.capture.choices.format = RecordFormat::Png;
        open_record_form(game);
    });
    list.group();
    list.add("record.last", "GIF or video of the last seconds…", {key::f(8)},
             [](Game& game) { offer_span(game, RecordSpan::Last); });
    list.add(
        "record.next", "GIF or video of the next seconds…", shift(key::f(8)),
        [](Game& game) { offer_span(game, RecordSpan::Next); },
        [](const Game& game) { return !game.capture.is_taking(); });
    list.add("record.take", "Start or stop recording", {key::f(10)},
             [](Game& game) { game.capture.is_taking() ? stop_recording(game) : start_recording(game); })
        .on = [](const Game& game) { return game.capture.is_taking(); };
    list.add(
        "record.cancel", "Cancel recording", shift(key::f(10)), [](Game& game) { game.capture.cancel(); },
        [](const Game& game) { return game.capture.can_cancel(); });
}

}  // namespace scree
