#include "outing.hpp"

#include "game.hpp"

namespace scree {

bool Outing::is_under_way() const {
    return game_.documents.current().is_outing;
}

bool Outing::bars_undo() const {
    return is_under_way() && game_.world.history().undo_leaves_document();
}

std::shared_ptr<const HomeWorld> Outing::home_from_here() const {
    const Documents& documents = game_.documents;
    if (documents.current_id() == 0) return nullptr;  // Nothing has been opened yet.
    // A level becomes the player's own world once they have changed it outside its rules.
    const bool is_adopted =
        documents.is_testing_a_puzzle() ||
        (game_.mode().rules().is_free && (documents.has_unsaved_edits() || documents.has_file()));
    if (is_under_way() && !is_adopted) return documents.current().home;
    return std::make_shared<HomeWorld>(HomeWorld{documents.current_id(), game_.world.now(),
                                                 !documents.has_unsaved_edits(), game_.world.paused});
}

void Outing::begin(std::shared_ptr<const HomeWorld> home) {
    if (game_.mode().rules().is_free) return;
    game_.documents.current().is_outing = true;
    game_.documents.current().home = std::move(home);
}

void Outing::end() {
    game_.script_editor.flush();
    if (game_.mode().holds_only_an_attempt() && !game_.documents.has_file()) return go_home();
    game_.files.unless_edits_would_be_lost([this] { go_home(); });
}

void Outing::go_home() {
    const std::shared_ptr<const HomeWorld> home = game_.documents.current().home;
    LiveWorld& world = game_.world;
    game_.editor.put_away();
    game_.editor.selection.drop();
    world.paused = home && home->was_paused;
    if (!home) return game_.files.open_first_example();
    if (!world.return_to_document(home->document)) {
        world.replace(home->moment.rebuild(), "Back to my sandbox", home->document);
        if (home->was_saved) game_.documents.note_unedited();
    }
    game_.probes = {};
    game_.camera.fit();
    world.speed_doublings = 0;
    game_.frame_budget.start_afresh();
    const Toolbox tools = game_.tools;
    game_.pilot.after_opening();
    game_.tools = tools;
    game_.notices.reply("Your sandbox is as you left it.");
}

}  // namespace scree
