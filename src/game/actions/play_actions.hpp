#pragma once

#include "action_list.hpp"

namespace scree {

// Adds the actions of games, scripts and the making of puzzles.
void add_play_actions(ActionList& list);

}  // namespace scree
