#pragma once

#include <string>
#include <string_view>

#include "parts.hpp"
#include "scree/material.hpp"

// The words that players read for the names that files use. All of them are printable.
namespace scree {

// Within a sentence: "sand", "TNT", "AND gate".
std::string material_word(std::string_view name);
// At the start of one.
std::string material_title(std::string_view name);

// Whatever has the tag: "anything frozen", "any creature".
std::string anything_tagged(std::string_view tag);
// A sentence that lists what a material's tags make it; empty if it has none.
std::string tags_sentence(const Material& material);
// What the tag does, as a sentence; empty if it is there only for reactions.
std::string_view meaning_of_tag(std::string_view tag);

// What follows "It": "pours a material".
std::string_view behaviour_phrase(Behaviour behaviour);
std::string_view facing_title(Facing facing);
// A value of the part's dial, with its unit.
std::string setting_text(const PartKind& kind, double value);

}  // namespace scree
