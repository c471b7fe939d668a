#include "checkpoint.hpp"

#include "game.hpp"

namespace scree {

void Checkpoint::set() {
    moment_ = game_.world.now();
    game_.notices.reply("The checkpoint is set. F9 returns to it.");
}

void Checkpoint::return_to() {
    if (!moment_ || moment_->era->document != game_.documents.current_id())
        return game_.notices.reply("This scene has no checkpoint. F5 sets one.");
    game_.script_editor.flush();
    const auto arrive = [this](Sandbox then) {
        // The description stays as it is now, unless clearing has taken it away.
        if (game_.world.about() != About{}) then.about() = game_.world.about();
        bool has_kept_work = false;
        for (const Authored& work :
             {authored_since(then, game_.world.sandbox()), game_.world.history().authored_later()}) {
            for (const Command& command : work.commands()) {
                try {
                    then.apply(command);
                    has_kept_work = true;
                } catch (const Error& error) {
                    game_.notices.announce(capitalised(error.what()) + ". Undo brings your work back.");
                }
            }
        }
        game_.world.replace(std::move(then), "Return to the checkpoint");
        game_.notices.reply(has_kept_work ? "Back at the checkpoint, with your latest script and materials."
                                          : "Back at the checkpoint.");
    };
    game_.tasks.start(game_.files.queue(), [moment = *moment_] { return moment.rebuild(); }, arrive,
                      {"Returning to the checkpoint", game_.dialogs.failure("Cannot go there")});
}

}  // namespace scree
