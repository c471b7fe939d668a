#pragma once

#include "game.hpp"

namespace scree {

class ActionList;

void add_record_actions(ActionList& list);

void start_recording(Game& game);
// Acts on the Record dialog's answer: asks for a file, or starts a take if there is none to save.
void accept_record_form(Game& game);
// Acts on the file dialog's answer. Throws Error if the file cannot be made.
void record_to(Game& game, const std::filesystem::path& file);

}  // namespace scree
