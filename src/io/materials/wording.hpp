#pragma once

#include <string>
#include <string_view>

#include "parts.hpp"
#include "scree/material.hpp"

// Turns the names that files use into the words that players read. All results are printable.
namespace scree {

// Returns the name as it stands within a sentence: "sand", "TNT", "AND gate".
std::string material_word(std::string_view name);
// Returns the name as it stands at the start of a sentence.
std::string material_title(std::string_view name);

// Returns a phrase for whatever has the tag: "anything frozen", "any creature".
std::string anything_tagged(std::string_view tag);
// Returns a sentence that lists what a material's tags make it, or nothing if it has no tags.
std::string tags_sentence(const Material& material);
// Returns a sentence on what the tag does, or nothing if the tag is there only for reactions.
std::string_view meaning_of_tag(std::string_view tag);

// Returns a phrase to follow "It", such as "pours a material".
std::string_view behaviour_phrase(Behaviour behaviour);
std::string_view facing_title(Facing facing);
// Formats a value of the part's dial, with its unit.
std::string setting_text(const PartKind& kind, double value);

}  // namespace scree
