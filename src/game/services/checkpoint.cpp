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
    const auto arrive = [this](Sandbox then) {
        // The description stays as it is now, unless clearing has taken it away.
        if (game_.world.about() != About{}) then.about() = game_.world.about();
        game_.world.replace(std::move(then), "Return to the checkpoint");
        game_.notices.reply("Back at the checkpoint.");
    };
    game_.tasks.start(game_.files.queue(), [moment = *moment_] { return moment.rebuild(); }, arrive,
                      {"Returning to the checkpoint", game_.dialogs.failure("Cannot go there")});
}

}  // namespace scree
