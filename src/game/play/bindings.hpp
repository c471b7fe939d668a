#pragma once

#include <array>

#include "actions/shortcut.hpp"
#include "enum_names.hpp"

namespace scree {

// The last four are in the order of Gear.
enum class Control : std::uint8_t { Left, Right, Jump, Down, Dig, Scoop, Pour, Bomb };
inline constexpr Names<Control, 8> control_names{
    {"left", "right", "jump", "down", "dig", "scoop", "pour", "bomb"}};

// Mouse buttons are bound as keys of negative number.
namespace key {
inline constexpr Key left_button = -1;
inline constexpr Key middle_button = -2;
inline constexpr Key right_button = -3;
}  // namespace key

// Lists the keys of each control.
using Bindings = std::array<std::array<Key, 3>, control_names.spellings.size()>;
inline constexpr Bindings usual_bindings{{{'a', key::left},
                                          {'d', key::right},
                                          {'w', key::up, ' '},
                                          {'s', key::down},
                                          {key::left_button},
                                          {key::right_button},
                                          {'e', key::middle_button},
                                          {'q'}}};

}  // namespace scree
