#pragma once

#include "action_list.hpp"

namespace scree {

// Adds the actions that open, save and share scenes, and the rest of the File menu.
void add_file_actions(ActionList& list);

}  // namespace scree
