#pragma once

#include "action_list.hpp"

namespace scree {

// Adds the actions that open the material editor.
void add_material_actions(ActionList& list);

}  // namespace scree
