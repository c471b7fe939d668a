#pragma once

#include "action_list.hpp"

namespace scree {

void add_sound_actions(ActionList& list);
void add_view_actions(ActionList& list);
void add_help_actions(ActionList& list);

}  // namespace scree
