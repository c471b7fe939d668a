#pragma once

#include "action_list.hpp"

namespace scree {

void add_tool_actions(ActionList& list);
void add_ink_actions(ActionList& list);

}  // namespace scree
