#pragma once

#include "action_list.hpp"

namespace scree {

// The ways into the material editor.
void add_material_actions(ActionList& list);

}  // namespace scree
