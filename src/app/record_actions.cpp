#include "record_actions.hpp"

#include "action_list.hpp"

namespace scree {
namespace {

void open_record_form(Game& game) {
    // With light even if the window has dropped it: a recording need not keep up.
    game.studio.set_up(game.editor.selection.area(), {game.view, game.preferences.light, game.look().found},
                       game.preferences.signs);
    RecordForm form;
    RecordFormat& format = game.studio.choices.format;
    if (format == RecordFormat::Mp4 && form.no_mp4) format = RecordFormat::Gif;
    game.show(std::move(form));
}

void offer_span(Game& game, RecordSpan span) {
    RecordChoices& choices = game.studio.choices;
    choices.span = span;
    if (choices.format == RecordFormat::Png) choices.format = RecordFormat::Gif;
    open_record_form(game);
}

}  // namespace

void stop_recording(Game& game) {
    if (game.history().ticks_taken() == 0U) game.notice = "Nothing was recorded, since no time has passed.";
    if (game.studio.end_take()) offer_span(game, RecordSpan::Take);
}

void accept_record_form(Game& game) {
    const RecordChoices& choices = game.studio.choices;
    if (choices.format != RecordFormat::Png && choices.span == RecordSpan::Take && !game.studio.has_take())
        return start_recording(game);
    const FileChooser::Mode mode = choices.format == RecordFormat::Gif   ? FileChooser::Mode::Gif
                                   : choices.format == RecordFormat::Mp4 ? FileChooser::Mode::Video
                                                                         : FileChooser::Mode::Screenshot;
    game.choose_file_to_save(mode, extension_for(choices.format));
}

void start_recording(Game& game) {
    game.studio.begin_take();
    game.paused = false;
    game.cancel();
}

void record_to(Game& game, const std::filesystem::path& file) {
    const bool was_taking = game.studio.is_taking();
    game.studio.save_as(file);
    if (game.studio.is_taking() && !was_taking) game.paused = false;
    game.cancel();
}

void add_record_actions(ActionList& list) {
    list.add("record.screenshot", "Screenshot…", {SDLK_F12}, [](Game& game) {
        game.studio.choices.format = RecordFormat::Png;
        open_record_form(game);
    });
    list.group();
    list.add("record.last", "Record the last seconds…", {SDLK_F8},
             [](Game& game) { offer_span(game, RecordSpan::Last); });
    list.add(
        "record.next", "Record the next seconds…", shift(SDLK_F8),
        [](Game& game) { offer_span(game, RecordSpan::Next); },
        [](const Game& game) { return !game.studio.is_taking(); });
    list.add("record.take", "Start or stop recording", {SDLK_F10},
             [](Game& game) { game.studio.is_taking() ? stop_recording(game) : start_recording(game); })
        .on = [](const Game& game) { return game.studio.is_taking(); };
    list.add(
        "record.cancel", "Cancel recording", shift(SDLK_F10), [](Game& game) { game.studio.cancel(); },
        [](const Game& game) { return game.studio.can_cancel(); });
}

}  // namespace scree
