#pragma once

#include <string>

#include "actions/actions.hpp"

namespace scree {

// Gives a text such as "Ctrl+S", with the key's name on this keyboard. It is empty for no shortcut.
std::string describe(Shortcut shortcut);
// Gives the action's label and its shortcut.
std::string caption_of(const Action& action);
bool is_azerty();

}  // namespace scree
